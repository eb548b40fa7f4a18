package dev.winnow.keyed;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Batch;
import dev.winnow.data.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.state.BagState;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** Brings parcels with one address together. A worker holds one address's parcels at a time. */
public final class Shuffle {
  private static final long BYTES_PER_PARTITION = 4 << 20;
  private static final int PARTITIONS_OF_UNKNOWN_SIZE = 1024;
  private static final int MOST_PARTITIONS = 8192;

  private Shuffle() {}

  /**
   * How many partitions suit an input of that size; {@link Long#MAX_VALUE} if it is unknown. They
   * decide the order of a result, so the number of workers has no say.
   */
  public static int partitionsFor(long bytes) {
    return bytes == Long.MAX_VALUE
        ? PARTITIONS_OF_UNKNOWN_SIZE
        : (int) Math.min(MOST_PARTITIONS, bytes / BYTES_PER_PARTITION + 1);
  }

  public static Coder<KV<Long, Parcel>> coder() {
    return KvCoder.of(VarLongCoder.of(), new Parcel.ParcelCoder());
  }

  /** Sends each partition its rows, with its number as the address. */
  public static void scatter(
      int tag, Batch batch, Groups partitions, Consumer<KV<Long, Parcel>> out) {
    Groups.Members members = partitions.members();
    int[] filled =
        IntStream.range(0, partitions.count()).filter(p -> members.size(p) > 0).toArray();
    int[][] rows = Arrays.stream(filled).mapToObj(members::of).toArray(int[][]::new);
    List<Parcel> parcels = Parcel.ofShares(tag, batch, rows);
    for (int i = 0; i < filled.length; i++) {
      out.accept(KV.of((long) filled[i], parcels.get(i)));
    }
  }

  /** Adds a DoFn that makes parcels and rejects no row. */
  public static <T> PCollection<KV<Long, Parcel>> pack(
      Ledger ledger, String name, PCollection<T> input, AccountingFn<T, KV<Long, Parcel>> fn) {
    return ledger.applyWithoutErrors(name, input, fn, coder()).main();
  }

  public static <T> PCollection<T> flatten(String name, List<PCollection<T>> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : PCollectionList.of(parts).apply(name, Flatten.pCollections());
  }

  /** Each address with all of its parcels, in any order. */
  public static PCollection<KV<Long, List<Parcel>>> gather(
      String name, List<PCollection<KV<Long, Parcel>>> parcels) {
    return PCollectionList.of(parcels).apply(name, new Gather());
  }

  /** Emits a partition's result in batches of the usual size, placed by the partition's number. */
  public static void emit(Selection result, long partition, Consumer<Batch> out) {
    int[] all = result.rows();
    for (int start = 0; start < all.length; start += Batch.USUAL_ROWS) {
      int[] rows = Arrays.copyOfRange(all, start, Math.min(all.length, start + Batch.USUAL_ROWS));
      out.accept(result.batch().select(rows).at(new Position(0, (int) partition, start)));
    }
  }

  /** As {@code GroupByKey}, for elements of any size and in bounded memory. */
  public static final class Gather
      extends PTransform<PCollectionList<KV<Long, Parcel>>, PCollection<KV<Long, List<Parcel>>>> {
    private Gather() {}

    @Override
    public PCollection<KV<Long, List<Parcel>>> expand(PCollectionList<KV<Long, Parcel>> parcels) {
      List<PCollection<KV<Long, Fragment>>> fragments = new ArrayList<>();
      for (PCollection<KV<Long, Parcel>> some : parcels.getAll()) {
        fragments.add(
            some.apply("Cut " + (fragments.size() + 1), ParDo.of(new CutFn()))
                .setCoder(KvCoder.of(VarLongCoder.of(), new Fragment.FragmentCoder())));
      }
      return flatten("All", fragments)
          .apply("Gather", ParDo.of(new GatherFn()))
          .setCoder(KvCoder.of(VarLongCoder.of(), ListCoder.of(new Parcel.ParcelCoder())));
    }
  }

  private static final class CutFn extends DoFn<KV<Long, Parcel>, KV<Long, Fragment>> {
    @ProcessElement
    public void processElement(ProcessContext context) {
      long address = context.element().getKey();
      Fragment.cut(address, context.element().getValue())
          .forEach(fragment -> context.output(KV.of(address, fragment)));
    }
  }

  /**
   * Groups by state and not with GroupByKey, before which Flink's batch mode holds up to a million
   * elements in memory. For a stateful DoFn it sorts them on disk.
   */
  static final class GatherFn extends DoFn<KV<Long, Fragment>, KV<Long, List<Parcel>>> {
    @StateId("fragments")
    @SuppressWarnings("unused") // Beam finds it by its annotation.
    private final StateSpec<BagState<Fragment>> fragmentsSpec =
        StateSpecs.bag(new Fragment.FragmentCoder());

    @TimerId("end")
    @SuppressWarnings("unused") // Beam finds it by its annotation.
    private final TimerSpec endSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    @ProcessElement
    public void processElement(
        @Element KV<Long, Fragment> fragment,
        @StateId("fragments") BagState<Fragment> fragments,
        @TimerId("end") Timer end) {
      fragments.add(fragment.getValue());
      end.set(GlobalWindow.INSTANCE.maxTimestamp());
    }

    @OnTimer("end")
    public void onEnd(
        @StateId("fragments") BagState<Fragment> fragments,
        OutputReceiver<KV<Long, List<Parcel>>> out) {
      List<Fragment> all = ImmutableList.copyOf(fragments.read());
      fragments.clear();
      if (!all.isEmpty()) {
        out.output(KV.of(all.get(0).address(), Fragment.mend(all)));
      }
    }
  }
}
