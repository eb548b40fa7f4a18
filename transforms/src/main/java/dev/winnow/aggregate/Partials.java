package dev.winnow.aggregate;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.keyed.CombiningFn.Combined;
import dev.winnow.keyed.Groups;
import dev.winnow.keyed.KeyTable;
import dev.winnow.keyed.Keys;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.RowOrder;
import dev.winnow.keyed.Selection;
import dev.winnow.keyed.Stamps;
import dev.winnow.keyed.Stretch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work of an aggregate on both sides of its shuffle. A distinct count takes a way of its own:
 * pairs of key and value lose their repeats first, so that no worker holds one group's values.
 */
final class Partials {
  /** The tag of parcels with all other measures. A distinct count's tag is its index. */
  static final int MAIN = -1;

  private Partials() {}

  /** A stamped row of partial results for each key among the {@link Arguments}. */
  static Combined combine(Aggregate aggregate, Stretch stretch, int partitions) {
    Batch arguments = stretch.rows();
    Keys keys = keys(aggregate, arguments);
    Groups groups = Groups.ifWorthwhile(keys);
    int[] first = groups.first();
    List<Column> columns = keyColumns(aggregate, arguments, first);
    for (int index = 0; index < aggregate.measures().size(); index++) {
      Measure measure = aggregate.measures().get(index);
      if (measure.function() != Summary.COUNT_DISTINCT) {
        Arguments.Picked picked = Arguments.pick(aggregate, arguments, groups, index);
        columns.addAll(measure.fold().partial(picked.groups(), picked.values(), stretch));
      }
    }
    columns.addAll(stretch.stamps(first).columns());
    return new Combined(
        aggregate.unnamed(columns, first.length, arguments.position()),
        keys.partitions(first, partitions));
  }

  /** The key and value of each row that counts for the measure with that index. */
  static Batch pairs(Aggregate aggregate, Batch arguments, int index) {
    Groups all = new Groups(new int[arguments.size()], 1);
    Arguments.Picked picked = Arguments.pick(aggregate, arguments, all, index);
    int[] rows = picked.groups().having(picked.values()).members().rows();
    List<Column> columns = keyColumns(aggregate, arguments, rows);
    columns.add(picked.values().select(rows));
    return aggregate.unnamed(columns, rows.length, arguments.position());
  }

  /** The number of those distinct {@link #pairs} for each key. */
  static Combined countPairs(Aggregate aggregate, Batch pairs, int partitions) {
    Keys keys = keys(aggregate, pairs);
    Groups groups = Groups.of(keys);
    int[] first = groups.first();
    List<Column> columns = keyColumns(aggregate, pairs, first);
    columns.add(LongColumn.of(Type.LONG, groups.sizes()));
    return new Combined(
        aggregate.unnamed(columns, first.length, pairs.position()),
        keys.partitions(first, partitions));
  }

  /** The results of a partition, in the order in which their keys first came. */
  static Selection finish(
      Aggregate aggregate,
      List<Parcel> parcels,
      Schema input,
      Tally tally,
      Consumer<Rejects> errors) {
    Tally.Scope scope = Tally.Scope.of(aggregate.step());
    Batch partials = Parcel.open(parcels, MAIN);
    if (partials == null) {
      Batch result = ofNothing(aggregate, aggregate.output(new Schema(input.fields(), true)));
      tally.add(scope, Tally.OUT, result.size());
      return Selection.all(result);
    }
    Schema output = aggregate.output(input);
    Keys keys = keys(aggregate, partials);
    KeyTable table = KeyTable.forMany(keys);
    int[] ofRow = table.add(keys);
    Groups groups = new Groups(ofRow, table.size());
    Stamps stamps = Stamps.of(partials.columns());
    int[] first = groups.least(stamps);
    List<Column> columns = keyColumns(aggregate, partials, first);
    int keyWidth = columns.size();
    Origins origins = Origins.of(aggregate.step(), new long[first.length]);
    Position start = stamps.position(first[0]);
    Rejects rejects =
        new Rejects(
            new Batch(
                Schema.of(output.fields().subList(0, keyWidth)),
                columns,
                origins,
                new Position(start.source(), start.input(), start.offset())));
    int at = keyWidth;
    for (int index = 0; index < aggregate.measures().size(); index++) {
      Measure measure = aggregate.measures().get(index);
      if (measure.function() == Summary.COUNT_DISTINCT) {
        columns.add(distinctCounts(aggregate, table, Parcel.open(parcels, index)));
        continue;
      }
      Fold fold = measure.fold();
      columns.add(
          fold.result(
              groups,
              partials.columns().subList(at, at + fold.width()),
              output.field(keyWidth + index).type(),
              (group, cause) -> rejects.add(group, measure.name(), failure(measure, cause))));
      at += fold.width();
    }
    errors.accept(rejects);
    tally.add(scope, Tally.ERRORS, rejects.size());
    tally.add(scope, Tally.OUT, first.length - rejects.size());
    RowOrder byFirstRow = (a, b) -> stamps.compare(first[a], first[b]);
    int[] good = RowNumbers.all(first.length);
    if (rejects.size() > 0) {
      good = Arrays.stream(good).filter(group -> !rejects.contains(group)).toArray();
    }
    return new Selection(
        new Batch(output, columns, origins, Position.FIRST), byFirstRow.sorted(good));
  }

  private static RowException failure(Measure measure, RowException cause) {
    return new RowException(
        cause.code(),
        "The %s of %s in this group: %s"
            .formatted(measure.function(), measure.column(), cause.reason()));
  }

  private static Column distinctCounts(
      Aggregate aggregate, KeyTable table, @Nullable Batch counts) {
    if (counts == null) {
      return LongColumn.of(Type.LONG, new long[table.size()]);
    }
    Groups groups = new Groups(table.find(keys(aggregate, counts)), table.size());
    return LongColumn.of(Type.LONG, Counting.totals(groups, counts.column(aggregate.by().size())));
  }

  private static Batch ofNothing(Aggregate aggregate, Schema output) {
    if (!aggregate.by().isEmpty()) {
      return Batch.empty(output);
    }
    List<Column> columns = new ArrayList<>();
    for (Measure measure : aggregate.measures()) {
      Type type = output.field(columns.size()).type();
      columns.add(Column.constant(type, measure.function().ofNothing(), 1));
    }
    return new Batch(output, columns, Origins.of(aggregate.step(), new long[1]), Position.FIRST);
  }

  private static Keys keys(Aggregate aggregate, Batch batch) {
    return Keys.of(batch.columns().subList(0, aggregate.by().size()), batch.size());
  }

  private static List<Column> keyColumns(Aggregate aggregate, Batch batch, int[] rows) {
    List<Column> columns = new ArrayList<>();
    batch.columns().subList(0, aggregate.by().size()).forEach(key -> columns.add(key.select(rows)));
    return columns;
  }
}
