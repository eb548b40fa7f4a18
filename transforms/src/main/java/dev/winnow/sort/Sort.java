package dev.winnow.sort;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.BatchCoder;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.keyed.BufferingFn;
import dev.winnow.keyed.Columns;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.RowOrder;
import dev.winnow.keyed.Selection;
import dev.winnow.keyed.Shuffle;
import dev.winnow.keyed.Stamps;
import dev.winnow.keyed.Stretch;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * Orders a step's result by columns, with ties in input order, and keeps its first rows. The rows
 * that it drops count as filtered by that step.
 */
public final class Sort implements Serializable {
  /** The rows of a limit meet on one worker. */
  public static final long LARGEST_LIMIT = 1_000_000;

  public static final long NO_LIMIT = Long.MAX_VALUE;

  /** A column to order by. Nulls come last in both directions. */
  public record Key(String column, boolean descending) implements Serializable {}

  private final String step;
  private final ImmutableList<Key> keys;
  private final long limit;

  /**
   * Binds it to the step's result.
   *
   * @throws InvalidInputException if that lacks a column
   */
  public Sort(String step, Schema rows, List<Key> keys, long limit) {
    this.step = step;
    this.keys = ImmutableList.copyOf(keys);
    this.limit = limit;
    keys.forEach(key -> Columns.field(step, rows, key.column));
  }

  /** Adds it to a graph, for batches of one schema. */
  public PCollection<Batch> expand(Ledger ledger, PCollection<Batch> batches, int partitions) {
    var parcels =
        limit == NO_LIMIT && partitions > 1
            ? Ranges.scatter(ledger, step, this, batches, partitions)
            : Shuffle.pack(ledger, step + "/Lead", batches, new LeadFn(this));
    var gathered = Shuffle.gather(step + "/Ranges", List.of(parcels));
    return ledger
        .applyWithoutErrors(step + "/Sort", gathered, new FinishFn(this), BatchCoder.of())
        .main();
  }

  /** Its result, computed in this process. */
  public Batch evaluate(Batch rows, Tally tally) {
    return rows.size() == 0
        ? rows
        : Stamps.strip(lead(new Stretch(List.of(rows)).stamped(), tally));
  }

  RowOrder order(Batch stamped) {
    RowOrder order = Stamps.of(stamped.columns());
    for (Key key : keys.reverse()) {
      Column column = Columns.column(step, stamped, key.column);
      order =
          (key.descending ? RowOrder.descending(column) : RowOrder.ascending(column)).then(order);
    }
    return order;
  }

  /** The rows within the limit, in order. */
  private Batch lead(Batch stamped, Tally tally) {
    return stamped.select(leadRows(stamped, tally));
  }

  private int[] leadRows(Batch stamped, Tally tally) {
    int[] sorted = order(stamped).sorted(RowNumbers.all(stamped.size()));
    int kept = (int) Math.min(limit, sorted.length);
    tally.add(Tally.Scope.of(step), Tally.FILTERED, sorted.length - kept);
    tally.add(Tally.Scope.of(step), Tally.OUT, kept - sorted.length);
    return Arrays.copyOf(sorted, kept);
  }

  /** Sends the rows of a bundle that can be within the limit to one address. */
  private static final class LeadFn extends BufferingFn<KV<Long, Parcel>> {
    private final Sort sort;
    private transient @Nullable Batch lead;

    LeadFn(Sort sort) {
      super(sort.step);
      this.sort = sort;
    }

    @Override
    protected void flush(Stretch stretch, Outputs<KV<Long, Parcel>> out) {
      Batch all = lead == null ? stretch.stamped() : Batch.concat(List.of(lead, stretch.stamped()));
      lead = all.size() > sort.limit ? sort.lead(all, out.tally()) : all;
    }

    @Override
    protected void finish(Outputs<KV<Long, Parcel>> out) {
      super.finish(out);
      if (lead != null) {
        out.emit(KV.of(0L, Parcel.of(0, lead)));
        lead = null;
      }
    }
  }

  private static final class FinishFn extends AccountingFn<KV<Long, List<Parcel>>, Batch> {
    private final Sort sort;

    FinishFn(Sort sort) {
      super(sort.step);
      this.sort = sort;
    }

    @Override
    protected void process(KV<Long, List<Parcel>> range, Outputs<Batch> out) {
      Batch stamped = requireNonNull(Parcel.open(range.getValue(), 0));
      int[] lead = sort.leadRows(stamped, out.tally());
      Shuffle.emit(new Selection(Stamps.strip(stamped), lead), range.getKey(), out::emit);
    }
  }
}
