package dev.winnow.dedupe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.BatchCoder;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.keyed.Columns;
import dev.winnow.keyed.CombiningFn;
import dev.winnow.keyed.Groups;
import dev.winnow.keyed.Input;
import dev.winnow.keyed.KeyedTransform;
import dev.winnow.keyed.Keys;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.RowOrder;
import dev.winnow.keyed.Selection;
import dev.winnow.keyed.Shuffle;
import dev.winnow.keyed.Stamps;
import dev.winnow.keyed.Stretch;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Keeps one whole row for each key. Null equals null. The others count as filtered. */
public final class Dedupe implements KeyedTransform {
  /** Which of the rows with one key stays. */
  public enum Keep {
    FIRST,
    LAST,
    /** The one with the least value in a column; of equals, the first. Null loses. */
    MIN,
    MAX
  }

  private final String step;
  private final Schema input;
  private final ImmutableList<String> by;
  private final Keep keep;
  private final String column;

  /**
   * Binds it to its input.
   *
   * @param by the key's columns; none for all
   * @param column the one that {@link Keep#MIN} and {@link Keep#MAX} compare
   * @throws InvalidInputException if the input lacks a column
   */
  public Dedupe(String step, Schema input, List<String> by, Keep keep, String column) {
    this.step = step;
    this.input = input;
    this.by = ImmutableList.copyOf(by);
    this.keep = keep;
    this.column = column;
    by.forEach(name -> Columns.field(step, input, name));
    if (keep == Keep.MIN || keep == Keep.MAX) {
      var unused = Columns.field(step, input, column);
    }
  }

  /** Keeps the first of rows that are equal in all columns. */
  public static Dedupe wholeRows(String step) {
    return new Dedupe(step, Schema.OPEN, List.of(), Keep.FIRST, "");
  }

  @Override
  public String describe() {
    return by.isEmpty() ? "dedupe" : "dedupe by " + String.join(", ", by);
  }

  @Override
  public Schema output() {
    return input;
  }

  @Override
  public List<String> usedColumns(int index) {
    return input.names();
  }

  @Override
  public PCollection<Batch> expand(Ledger ledger, List<Input> inputs, int partitions) {
    return expand(ledger, inputs.get(0).batches(), partitions);
  }

  /** Adds it to a graph, for batches of one schema. */
  public PCollection<Batch> expand(Ledger ledger, PCollection<Batch> batches, int partitions) {
    var parcels = Shuffle.pack(ledger, step + "/Combine", batches, new CombineFn(this, partitions));
    var gathered = Shuffle.gather(step + "/Shuffle", List.of(parcels));
    return ledger
        .applyWithoutErrors(step + "/Dedupe", gathered, new FinishFn(this), BatchCoder.of())
        .main();
  }

  @Override
  public Batch evaluate(List<Batch> inputs, Tally tally, Consumer<Rejects> errors) {
    Batch rows = inputs.get(0);
    tally.add(Tally.Scope.of(step), Tally.IN, rows.size());
    return rows.size() == 0 ? rows : finish(new Stretch(inputs).stamped(), tally).toBatch();
  }

  private Keys keys(Batch rows) {
    return Keys.of(by.isEmpty() ? rows.columns() : Columns.columns(step, rows, by), rows.size());
  }

  private int[] kept(Batch rows, Groups groups, RowOrder inputOrder, Tally tally) {
    RowOrder order =
        switch (keep) {
          case FIRST -> inputOrder;
          case LAST -> inputOrder.reversed();
          case MIN -> RowOrder.ascending(Columns.column(step, rows, column)).then(inputOrder);
          case MAX -> RowOrder.descending(Columns.column(step, rows, column)).then(inputOrder);
        };
    int[] kept = groups.least(order);
    tally.add(Tally.Scope.of(step), Tally.FILTERED, rows.size() - kept.length);
    return kept;
  }

  private Selection finish(Batch stamped, Tally tally) {
    Batch rows = Stamps.strip(stamped);
    int[] kept = kept(rows, Groups.ofMany(keys(rows)), Stamps.of(stamped.columns()), tally);
    tally.add(Tally.Scope.of(step), Tally.OUT, kept.length);
    return Stamps.inInputOrder(stamped, kept);
  }

  private static final class CombineFn extends CombiningFn {
    private final Dedupe dedupe;

    CombineFn(Dedupe dedupe, int partitions) {
      super(dedupe.step, 0, partitions);
      this.dedupe = dedupe;
    }

    @Override
    protected Combined combine(Stretch stretch, int partitions, Outputs<?> out) {
      Batch rows = stretch.rows();
      out.tally().add(Tally.Scope.of(node()), Tally.IN, rows.size());
      Keys keys = dedupe.keys(rows);
      int[] kept =
          dedupe.kept(rows, Groups.ifWorthwhile(keys), RowOrder.AS_THEY_STAND, out.tally());
      return new Combined(stretch.stamped(kept), keys.partitions(kept, partitions));
    }
  }

  private static final class FinishFn extends AccountingFn<KV<Long, List<Parcel>>, Batch> {
    private final Dedupe dedupe;

    FinishFn(Dedupe dedupe) {
      super(dedupe.step);
      this.dedupe = dedupe;
    }

    @Override
    protected void process(KV<Long, List<Parcel>> partition, Outputs<Batch> out) {
      Batch stamped = requireNonNull(Parcel.open(partition.getValue(), 0));
      Shuffle.emit(dedupe.finish(stamped, out.tally()), partition.getKey(), out::emit);
    }
  }
}
