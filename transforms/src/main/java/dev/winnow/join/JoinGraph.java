package dev.winnow.join;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.BatchCoder;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.keyed.BufferingFn;
import dev.winnow.keyed.Groups;
import dev.winnow.keyed.Input;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.Shuffle;
import dev.winnow.keyed.Stamps;
import dev.winnow.keyed.Stretch;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.BooleanCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** A join as DoFns. */
record JoinGraph(Join join, Ledger ledger, List<Input> inputs) {
  PCollection<Batch> shuffled(int partitions) {
    List<PCollection<KV<Long, Parcel>>> parcels = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      parcels.add(pack(input, new PackFn(join, input, partitions, Join.SHUFFLE)));
    }
    return match(
        partitions <= Skew.OVERFILL
            ? parcels
            : List.of(
                Skew.spread(join, ledger, Shuffle.flatten(name("Inputs"), parcels), partitions)));
  }

  /** The streamed input's rows keep their place, and only the keys that matched are shuffled. */
  PCollection<Batch> broadcast(int streamed) {
    List<PCollection<KV<Long, Parcel>>> parcels = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      if (input != streamed) {
        parcels.add(pack(input, new PackFn(join, input, 1, streamed)));
      }
    }
    PCollectionView<Iterable<KV<Long, Parcel>>> small =
        Shuffle.flatten(name("Small inputs"), parcels).apply(name("Broadcast"), View.asIterable());
    PCollection<KV<Boolean, Batch>> probed =
        inputs
            .get(streamed)
            .feed()
            .into(
                ledger,
                name("Probe"),
                new ProbeFn(join, shapes(), streamed, small),
                KvCoder.of(BooleanCoder.of(), BatchCoder.of()),
                ImmutableList.<PCollectionView<?>>builder().add(small).addAll(views()).build())
            .main();
    parcels.add(
        probed
            .apply(name("Matched keys"), ParDo.of(new KeysFn(streamed)))
            .setCoder(Shuffle.coder()));
    PCollection<Batch> joined =
        probed.apply(name("Rows"), ParDo.of(new RowsFn())).setCoder(BatchCoder.of());
    PCollection<Batch> unmatched = match(parcels);
    return join.sides().get(streamed).required()
        ? joined
        : Shuffle.flatten(name("All rows"), List.of(joined, unmatched));
  }

  private PCollection<KV<Long, Parcel>> pack(int input, PackFn fn) {
    String name = name("Pack " + join.sides().get(input).name());
    return Shuffle.pack(ledger, name, inputs.get(input).batches(), fn);
  }

  private PCollection<Batch> match(List<PCollection<KV<Long, Parcel>>> parcels) {
    var gathered = Shuffle.gather(name("Shuffle"), parcels);
    return ledger
        .apply(name("Join"), gathered, new MatchFn(join, shapes()), BatchCoder.of(), views())
        .main();
  }

  private String name(String part) {
    return join.step() + "/" + part;
  }

  private ImmutableList<Input.Shape> shapes() {
    return ImmutableList.copyOf(Lists.transform(inputs, Input::shape));
  }

  private List<PCollectionView<Schema>> views() {
    return shapes().stream().flatMap(shape -> shape.views().stream()).toList();
  }

  private static Layout layout(Join join, List<Input.Shape> shapes, Outputs<?> out) {
    return join.layout(shapes.stream().map(shape -> shape.schema(out)).toList());
  }

  private static @Nullable Batch inInputOrder(Iterable<Parcel> parcels, int input) {
    Batch stamped = Parcel.open(parcels, input);
    return stamped == null
        ? null
        : Stamps.inInputOrder(stamped, RowNumbers.all(stamped.size())).toBatch();
  }

  private static final class PackFn extends BufferingFn<KV<Long, Parcel>> {
    private final Join join;
    private final int input;
    private final int partitions;
    private final int streamed;

    PackFn(Join join, int input, int partitions, int streamed) {
      super(join.step());
      this.join = join;
      this.input = input;
      this.partitions = partitions;
      this.streamed = streamed;
    }

    @Override
    protected Batch admit(Batch batch, Outputs<KV<Long, Parcel>> out) {
      out.tally().add(Tally.Scope.of(node()), Tally.IN, batch.size());
      return join.narrow(input, batch);
    }

    @Override
    protected void flush(Stretch stretch, Outputs<KV<Long, Parcel>> out) {
      if (streamed != Join.SHUFFLE) {
        out.emit(new Address(0, streamed, Address.REST).send(Parcel.of(input, stretch.stamped())));
        return;
      }
      Batch rows = stretch.rows();
      int[] shares = join.keys(input, rows).partitions(RowNumbers.all(rows.size()), partitions);
      // Null keys are often hot in every input, so each input's get a partition of their own.
      join.markUnmatchable(input, rows, shares, partitions + input);
      Shuffle.scatter(
          input, stretch.stamped(), new Groups(shares, partitions + input + 1), out::emit);
    }
  }

  private static final class MatchFn extends AccountingFn<KV<Long, List<Parcel>>, Batch> {
    private final Join join;
    private final ImmutableList<Input.Shape> shapes;

    MatchFn(Join join, ImmutableList<Input.Shape> shapes) {
      super(join.step());
      this.join = join;
      this.shapes = shapes;
    }

    @Override
    protected void process(KV<Long, List<Parcel>> element, Outputs<Batch> out) {
      Address address = Address.of(element.getKey());
      List<Parcel> parcels = element.getValue();
      Matches matches =
          new Matches(
              join,
              layout(join, shapes, out),
              address.driver(),
              input -> inInputOrder(parcels, input));
      if (address.slice() == Address.REST) {
        parcels.stream()
            .filter(parcel -> parcel.tag() == address.driver())
            .forEach(parcel -> matches.see(parcel.open()));
      } else {
        Batch rows = inInputOrder(parcels, address.driver());
        if (rows != null) {
          matches.probe(
              rows.at(join.position(address.partition(), address.slice())), out.tally(), out::emit);
        }
      }
      if (address.slice() < Address.FIRST_SLICE) {
        matches.finish(address.partition(), out.tally(), out::emit);
      }
    }
  }

  /** Emits joined rows under true, and keys that have matched under false. */
  private static final class ProbeFn extends AccountingFn<Batch, KV<Boolean, Batch>> {
    private final Join join;
    private final ImmutableList<Input.Shape> shapes;
    private final int streamed;
    private final PCollectionView<Iterable<KV<Long, Parcel>>> small;
    private transient @Nullable Matches matches;

    ProbeFn(
        Join join,
        ImmutableList<Input.Shape> shapes,
        int streamed,
        PCollectionView<Iterable<KV<Long, Parcel>>> small) {
      super(join.step());
      this.join = join;
      this.shapes = shapes;
      this.streamed = streamed;
      this.small = small;
    }

    @Override
    protected void process(Batch batch, Outputs<KV<Boolean, Batch>> out) {
      if (matches == null) {
        Iterable<Parcel> parcels = Iterables.transform(out.sideInput(small), KV::getValue);
        matches =
            new Matches(
                join, layout(join, shapes, out), streamed, input -> inInputOrder(parcels, input));
      }
      out.tally().add(Tally.Scope.of(node()), Tally.IN, batch.size());
      int[] first = matches.probe(batch, out.tally(), rows -> out.emit(KV.of(true, rows)));
      if (first.length > 0) {
        out.emit(KV.of(false, join.keysOnly(streamed, batch).select(first)));
      }
    }

    /** A runner may discard a finished bundle's output, so the next one must not rely on it. */
    @Override
    protected void finish(Outputs<KV<Boolean, Batch>> out) {
      if (matches != null) {
        matches.forget();
      }
    }
  }

  private static final class RowsFn extends DoFn<KV<Boolean, Batch>, Batch> {
    @ProcessElement
    public void processElement(ProcessContext context) {
      if (context.element().getKey()) {
        context.output(context.element().getValue());
      }
    }
  }

  private static final class KeysFn extends DoFn<KV<Boolean, Batch>, KV<Long, Parcel>> {
    private final int streamed;

    KeysFn(int streamed) {
      this.streamed = streamed;
    }

    @ProcessElement
    public void processElement(ProcessContext context) {
      if (!context.element().getKey()) {
        Parcel keys = Parcel.of(streamed, context.element().getValue());
        context.output(new Address(0, streamed, Address.REST).send(keys));
      }
    }
  }
}
