package dev.winnow.join;

import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.Position;
import dev.winnow.keyed.Groups;
import dev.winnow.keyed.Parcel;
import dev.winnow.keyed.Shuffle;
import dev.winnow.keyed.Stamps;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * Cuts up the partitions that one input has overfilled, as a hot key does. Slices are ranges of
 * input order, so the result's order does not depend on where the cuts fall.
 */
final class Skew {
  /** A partition is cut if one input has this many times an even share of all rows in it. */
  static final int OVERFILL = 4;

  /** A smaller parcel is no sign of a hot key, and there may be too many to list. */
  private static final int LARGE_PARCEL_BYTES = 64 << 10;

  private static final long LEAST_SHARE = 2048;

  private Skew() {}

  /** The parcels, with new addresses for those of overfilled partitions. */
  static PCollection<KV<Long, Parcel>> spread(
      Join join, Ledger ledger, PCollection<KV<Long, Parcel>> parcels, int partitions) {
    String step = join.step();
    PCollectionView<Iterable<Load>> loads =
        ledger
            .applyWithoutErrors(
                step + "/Weigh", parcels, new WeighFn(step), SerializableCoder.of(Load.class))
            .main()
            .apply(step + "/Loads", View.asIterable());
    RouteFn route = new RouteFn(join, loads, partitions);
    return ledger.apply(step + "/Route", parcels, route, Shuffle.coder(), List.of(loads)).main();
  }

  private record Share(int partition, int input) implements Serializable {}

  private record Sample(Share share, Position position, int rows) implements Serializable {}

  /** The rows of every share, and where its large parcels start. */
  private record Load(Map<Share, Long> rows, List<Sample> samples) implements Serializable {
    Load() {
      this(new HashMap<>(), new ArrayList<>());
    }
  }

  /** Where each slice of a partition's driver but the first starts. */
  private record Cuts(int driver, List<Position> starts) {
    int slice(Position row) {
      int found = Collections.binarySearch(starts, row);
      return Address.FIRST_SLICE + (found < 0 ? -found - 1 : found + 1);
    }
  }

  private static Map<Integer, Cuts> plan(Iterable<Load> loads, int partitions) {
    Map<Share, Long> rows =
        new TreeMap<>(Comparator.comparingInt(Share::partition).thenComparingInt(Share::input));
    List<Sample> samples = new ArrayList<>();
    for (Load load : loads) {
      load.rows.forEach((share, count) -> rows.merge(share, count, Long::sum));
      samples.addAll(load.samples);
    }
    long even = Math.max(LEAST_SHARE, rows.values().stream().mapToLong(n -> n).sum() / partitions);
    Map<Integer, Cuts> cuts = new HashMap<>();
    Map<Integer, Long> most = new HashMap<>();
    rows.forEach(
        (share, count) -> {
          if (count > most.getOrDefault(share.partition, OVERFILL * even)) {
            most.put(share.partition, count);
            cuts.put(share.partition, new Cuts(share.input, new ArrayList<>()));
          }
        });
    samples.sort(Comparator.comparing(Sample::position));
    Map<Share, Long> sinceCut = new HashMap<>();
    for (Sample sample : samples) {
      Cuts cut = cuts.get(sample.share.partition);
      if (cut != null && cut.driver == sample.share.input) {
        if (sinceCut.getOrDefault(sample.share, 0L) >= even) {
          cut.starts.add(sample.position);
          sinceCut.remove(sample.share);
        }
        sinceCut.merge(sample.share, (long) sample.rows, Long::sum);
      }
    }
    return cuts;
  }

  private static final class WeighFn extends AccountingFn<KV<Long, Parcel>, Load> {
    private Load load = new Load();

    WeighFn(String step) {
      super(step);
    }

    @Override
    protected void process(KV<Long, Parcel> element, Outputs<Load> out) {
      Parcel parcel = element.getValue();
      Share share = new Share(Address.of(element.getKey()).partition(), parcel.tag());
      load.rows.merge(share, (long) parcel.rows(), Long::sum);
      if (parcel.bytes().length >= LARGE_PARCEL_BYTES) {
        load.samples.add(new Sample(share, parcel.position(), parcel.rows()));
      }
    }

    @Override
    protected void finish(Outputs<Load> out) {
      out.emit(load);
      load = new Load();
    }
  }

  private static final class RouteFn extends AccountingFn<KV<Long, Parcel>, KV<Long, Parcel>> {
    private final Join join;
    private final PCollectionView<Iterable<Load>> loads;
    private final int partitions;
    private transient @Nullable Map<Integer, Cuts> plan;

    RouteFn(Join join, PCollectionView<Iterable<Load>> loads, int partitions) {
      super(join.step());
      this.join = join;
      this.loads = loads;
      this.partitions = partitions;
    }

    @Override
    protected void process(KV<Long, Parcel> element, Outputs<KV<Long, Parcel>> out) {
      if (plan == null) {
        plan = plan(out.sideInput(loads), partitions);
      }
      int partition = Address.of(element.getKey()).partition();
      Parcel parcel = element.getValue();
      Cuts cuts = plan.get(partition);
      if (cuts == null) {
        out.emit(element);
      } else if (parcel.tag() == cuts.driver) {
        cut(partition, cuts, parcel, out);
      } else {
        for (int slice = Address.REST; slice <= Address.FIRST_SLICE + cuts.starts.size(); slice++) {
          out.emit(new Address(partition, cuts.driver, slice).send(parcel));
        }
      }
    }

    private void cut(int partition, Cuts cuts, Parcel parcel, Outputs<KV<Long, Parcel>> out) {
      Batch stamped = parcel.open();
      Stamps stamps = Stamps.of(stamped.columns());
      // A parcel's rows are in input order.
      int first = cuts.slice(stamps.position(0));
      if (first == cuts.slice(stamps.position(stamped.size() - 1))) {
        out.emit(new Address(partition, cuts.driver, first).send(parcel));
      } else {
        int[] slices = new int[stamped.size()];
        Arrays.setAll(slices, row -> cuts.slice(stamps.position(row)));
        Shuffle.scatter(
            cuts.driver,
            stamped,
            new Groups(slices, Address.FIRST_SLICE + cuts.starts.size() + 1),
            slice ->
                out.emit(
                    new Address(partition, cuts.driver, slice.getKey().intValue())
                        .send(slice.getValue())));
      }
      int[] distinct = Groups.of(join.keys(cuts.driver, stamped)).first();
      Batch keys = join.keysOnly(cuts.driver, stamped).select(distinct);
      out.emit(
          new Address(partition, cuts.driver, Address.REST).send(Parcel.of(cuts.driver, keys)));
    }
  }
}
