package dev.winnow.aggregate;

import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.BatchCoder;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.Schema;
import dev.winnow.dedupe.Dedupe;
import dev.winnow.keyed.CombiningFn;
import dev.winnow.keyed.Input;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.Selection;
import dev.winnow.keyed.Shuffle;
import dev.winnow.keyed.Stretch;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** An aggregate as DoFns. */
record AggregateGraph(Aggregate aggregate, Ledger ledger, int partitions) {
  PCollection<Batch> expand(Input input) {
    String step = aggregate.step();
    int shares = aggregate.by().isEmpty() ? 1 : partitions;
    PCollection<Batch> arguments =
        ledger
            .apply(
                step + "/Arguments",
                input.batches(),
                new ArgumentsFn(aggregate),
                BatchCoder.of(),
                List.of())
            .main();
    List<PCollection<KV<Long, Parcel>>> parcels = new ArrayList<>();
    parcels.add(
        Shuffle.pack(
            ledger, step + "/Combine", arguments, new CombineFn(aggregate, Partials.MAIN, shares)));
    for (int index : aggregate.distinctCounts()) {
      String name = step + "/Distinct " + aggregate.measures().get(index).name();
      PCollection<Batch> pairs =
          ledger
              .applyWithoutErrors(
                  name + "/Pairs", arguments, new PairsFn(aggregate, index), BatchCoder.of())
              .main();
      PCollection<Batch> distinct = Dedupe.wholeRows(name).expand(ledger, pairs, partitions);
      parcels.add(
          Shuffle.pack(ledger, name + "/Count", distinct, new CombineFn(aggregate, index, shares)));
    }
    if (aggregate.by().isEmpty()) {
      // The one group has a result even if no row comes.
      Parcel seed = Parcel.of(aggregate.measures().size(), Batch.empty(Schema.of()));
      parcels.add(ledger.create(step + "/Seed", List.of(KV.of(0L, seed)), Shuffle.coder()));
    }
    return ledger
        .apply(
            step + "/Aggregate",
            Shuffle.gather(step + "/Shuffle", parcels),
            new FinishFn(aggregate, input.shape()),
            BatchCoder.of(),
            input.shape().views())
        .main();
  }

  static final class ArgumentsFn extends AccountingFn<Batch, Batch> {
    private final Aggregate aggregate;
    private transient Arguments arguments;

    ArgumentsFn(Aggregate aggregate) {
      super(aggregate.step());
      this.aggregate = aggregate;
    }

    @Setup
    public void setUp() {
      arguments = new Arguments(aggregate);
    }

    @Override
    protected void process(Batch batch, Outputs<Batch> out) {
      if (batch.size() > 0) {
        out.emit(arguments.of(batch, out.tally(), out::errors));
      }
    }
  }

  private static final class PairsFn extends AccountingFn<Batch, Batch> {
    private final Aggregate aggregate;
    private final int index;

    PairsFn(Aggregate aggregate, int index) {
      super(aggregate.step());
      this.aggregate = aggregate;
      this.index = index;
    }

    @Override
    protected void process(Batch arguments, Outputs<Batch> out) {
      out.emit(Partials.pairs(aggregate, arguments, index));
    }
  }

  private static final class CombineFn extends CombiningFn {
    private final Aggregate aggregate;
    private final int tag;

    CombineFn(Aggregate aggregate, int tag, int partitions) {
      super(aggregate.step(), tag, partitions);
      this.aggregate = aggregate;
      this.tag = tag;
    }

    @Override
    protected Combined combine(Stretch stretch, int partitions, Outputs<?> out) {
      return tag == Partials.MAIN
          ? Partials.combine(aggregate, stretch, partitions)
          : Partials.countPairs(aggregate, stretch.rows(), partitions);
    }
  }

  private static final class FinishFn extends AccountingFn<KV<Long, List<Parcel>>, Batch> {
    private final Aggregate aggregate;
    private final Input.Shape input;

    FinishFn(Aggregate aggregate, Input.Shape input) {
      super(aggregate.step());
      this.aggregate = aggregate;
      this.input = input;
    }

    @Override
    protected void process(KV<Long, List<Parcel>> partition, Outputs<Batch> out) {
      Selection result =
          Partials.finish(
              aggregate, partition.getValue(), input.schema(out), out.tally(), out::errors);
      Shuffle.emit(result, partition.getKey(), out::emit);
    }
  }
}
