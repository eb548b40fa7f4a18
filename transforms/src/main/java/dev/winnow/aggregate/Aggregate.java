package dev.winnow.aggregate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.dedupe.Dedupe;
import dev.winnow.keyed.Columns;
import dev.winnow.keyed.Input;
import dev.winnow.keyed.KeyedTransform;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.Stretch;
import dev.winnow.recipe.RecipeContext;
import dev.winnow.text.InvalidInputException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.PCollection;

/**
 * Gives a row for each key: the key's columns and then the measures. Without a key it gives one
 * row, also of no input. A group whose result does not fit its type goes to the error output.
 */
public final class Aggregate implements KeyedTransform {
  private final String step;
  private final Schema input;
  private final ImmutableList<String> by;
  private final ImmutableList<Measure> measures;
  private final ImmutableMap<String, Condition> conditions;

  /**
   * Binds it to its input.
   *
   * @throws InvalidInputException if a column is missing or of the wrong type
   */
  public Aggregate(RecipeContext context, Schema input, List<String> by, List<Measure> measures) {
    this.step = context.stepName();
    this.input = input;
    this.by = ImmutableList.copyOf(by);
    this.measures = ImmutableList.copyOf(measures);
    Map<String, Condition> bound = new LinkedHashMap<>();
    for (Measure measure : measures) {
      requireNumbers(measure, argument(step, measure, input));
      if (measure.condition() != null) {
        bound.computeIfAbsent(measure.condition(), text -> Condition.of(context, input, text));
      }
    }
    conditions = ImmutableMap.copyOf(bound);
    Columns.requireDistinct(output().fields(), "Give the computed column another name.");
  }

  @Override
  public String describe() {
    return by.isEmpty() ? "aggregate" : "aggregate by " + String.join(", ", by);
  }

  @Override
  public Schema output() {
    return output(input);
  }

  @Override
  public List<String> usedColumns(int index) {
    List<String> used = new ArrayList<>(by);
    measures.stream().map(Measure::column).filter(Objects::nonNull).forEach(used::add);
    conditions.values().forEach(condition -> used.addAll(condition.plan().usedColumns()));
    return used.stream().map(name -> Columns.field(step, input, name).name()).toList();
  }

  @Override
  public PCollection<Batch> expand(Ledger ledger, List<Input> inputs, int partitions) {
    return new AggregateGraph(this, ledger, partitions).expand(inputs.get(0));
  }

  @Override
  public Batch evaluate(List<Batch> inputs, Tally tally, Consumer<Rejects> errors) {
    Batch rows = inputs.get(0);
    List<Parcel> parcels = new ArrayList<>();
    Batch arguments = rows.size() == 0 ? rows : new Arguments(this).of(rows, tally, errors);
    if (arguments.size() > 0) {
      parcels.add(
          Parcel.of(
              Partials.MAIN, Partials.combine(this, new Stretch(List.of(arguments)), 1).rows()));
      for (int index : distinctCounts()) {
        List<Batch> pairs = List.of(Partials.pairs(this, arguments, index));
        Batch distinct = Dedupe.wholeRows(step).evaluate(pairs, new Tally(), errors);
        parcels.add(Parcel.of(index, Partials.countPairs(this, distinct, 1).rows()));
      }
    }
    return Partials.finish(
            this, parcels, input.isDetermined() ? input : rows.schema(), tally, errors)
        .toBatch();
  }

  String step() {
    return step;
  }

  List<String> by() {
    return by;
  }

  List<Measure> measures() {
    return measures;
  }

  Map<String, Condition> conditions() {
    return conditions;
  }

  /** The indexes of the measures that count distinct values. */
  int[] distinctCounts() {
    return IntStream.range(0, measures.size())
        .filter(index -> measures.get(index).function() == Summary.COUNT_DISTINCT)
        .toArray();
  }

  /** Columns that are found by their index, of rows that come from this step and no line. */
  Batch unnamed(List<Column> columns, int size, Position position) {
    return Batch.of(
        Collections.nCopies(columns.size(), ""),
        columns,
        Origins.of(step, new long[size]),
        position);
  }

  /** The output for input of that schema. */
  Schema output(Schema rows) {
    List<Field> fields = new ArrayList<>();
    by.forEach(name -> fields.add(Columns.field(step, rows, name)));
    for (Measure measure : measures) {
      fields.add(
          new Field(measure.name(), measure.function().resultType(argument(step, measure, rows))));
    }
    return Schema.of(fields);
  }

  private static Type argument(String step, Measure measure, Schema rows) {
    return measure.column() == null
        ? Type.LONG
        : Columns.field(step, rows, measure.column()).type();
  }

  private static void requireNumbers(Measure measure, Type type) {
    if (measure.function().takesNumbers() && !type.kind().isNumber() && type.kind() != Kind.ANY) {
      throw new InvalidInputException(
          "WRONG_TYPE",
          "Cannot compute the %s of '%s', which is of type %s"
              .formatted(measure.function(), measure.column(), type),
          "Make it a number in a recipe first, as in: set-type :%s double"
              .formatted(measure.column()));
    }
  }
}
