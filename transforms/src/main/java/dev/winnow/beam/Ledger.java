package dev.winnow.beam;

import dev.winnow.data.Batch;
import dev.winnow.data.Rejects;
import dev.winnow.data.SchemaEvidence;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/** Gathers the error outputs and receipts of all steps while a job's graph is built. */
public final class Ledger {
  /** The name of the step that puts all receipts under one key. */
  public static final String GATHER = "Gather receipts";

  /**
   * The outputs of an {@link AccountingFn}, but for its errors. The ledger keeps the receipts too.
   */
  public record Applied<T>(
      PCollection<T> main,
      PCollection<SchemaEvidence> evidence,
      PCollection<KV<String, Receipt>> receipts) {
    private static <T> Applied<T> of(AccountingFn<?, T> fn, PCollectionTuple outputs) {
      return new Applied<>(
          outputs.get(fn.mainTag()),
          outputs.get(AccountingFn.EVIDENCE),
          outputs.get(AccountingFn.RECEIPTS));
    }
  }

  private final PCollection<byte[]> start;
  private final Map<String, List<PCollection<Batch>>> errors = new LinkedHashMap<>();
  private final List<PCollection<KV<String, Receipt>>> receipts = new ArrayList<>();
  private final Map<String, List<PCollection<Batch>>> routed = new HashMap<>();
  private final Map<String, OnError> modes = new HashMap<>();
  private final Set<String> keepingRows = new HashSet<>();
  private @Nullable ErrorDigest digest;
  private boolean startTaken;

  public Ledger(Pipeline pipeline) {
    start = pipeline.apply("Start", Impulse.create());
  }

  public Pipeline pipeline() {
    return start.getPipeline();
  }

  /** Says what becomes of the failing rows of a source or step that is yet to be added. */
  public void onError(String node, OnError mode) {
    modes.put(node, mode);
  }

  /** Has all that is yet to be added end its bundles with such a digest of its errors. */
  public void digestErrors(ErrorDigest kind) {
    digest = kind;
  }

  /** Makes {@link #errorsOf} a node that is yet to be added give {@link Rejects#withRows}. */
  public void keepRejectedRows(String node) {
    keepingRows.add(node);
  }

  /** The node's error outputs so far. */
  public List<PCollection<Batch>> errorsOf(String node) {
    return List.copyOf(routed.getOrDefault(node, List.of()));
  }

  /** Adds a DoFn that may reject rows. */
  public <I, O> Applied<O> apply(
      String name,
      PCollection<I> input,
      AccountingFn<I, O> fn,
      Coder<O> coder,
      List<? extends PCollectionView<?>> sideInputs) {
    prepare(fn);
    PCollectionTuple outputs = parDo(name, input, fn, coder, sideInputs);
    route(name, fn.node(), outputs.get(AccountingFn.ERRORS));
    return Applied.of(fn, outputs);
  }

  /** The outputs of a step, and the rows of the read that it took in. */
  record Chained<T>(Applied<T> step, PCollection<Batch> read) {}

  /** Adds a read and a step that takes its rows as one {@link ChainedFn}. */
  <I, O> Chained<O> chain(
      String name,
      PCollection<I> input,
      AccountingFn<I, Batch> read,
      AccountingFn<Batch, O> step,
      Coder<O> coder,
      List<? extends PCollectionView<?>> sideInputs) {
    prepare(read);
    prepare(step);
    ChainedFn<I, O> both = new ChainedFn<>(read, step);
    PCollectionTuple outputs = parDo(name, input, both, coder, sideInputs);
    route(
        name + "/Read", read.node(), outputs.get(ChainedFn.READ_ERRORS).setCoder(BatchCoder.of()));
    route(name, step.node(), outputs.get(AccountingFn.ERRORS));
    return new Chained<>(
        Applied.of(both, outputs), outputs.get(ChainedFn.READ_ROWS).setCoder(BatchCoder.of()));
  }

  private void prepare(AccountingFn<?, ?> fn) {
    fn.digestErrors(modes.getOrDefault(fn.node(), OnError.ROUTE), digest);
    if (keepingRows.contains(fn.node())) {
      fn.keepRejectedRows();
    }
  }

  private void route(String name, String node, PCollection<Batch> rejected) {
    PCollection<Batch> records = rejected;
    OnError mode = modes.getOrDefault(node, OnError.ROUTE);
    if (mode != OnError.ROUTE) {
      OnError.ApplyFn onError = new OnError.ApplyFn(node, mode);
      records = applyWithoutErrors(name + "/On error", records, onError, BatchCoder.of()).main();
    }
    routed.computeIfAbsent(node, unused -> new ArrayList<>()).add(records);
    if (keepingRows.contains(node)) {
      records =
          records.apply(name + "/Records", ParDo.of(new RecordsFn())).setCoder(BatchCoder.of());
    }
    errors.computeIfAbsent(node, unused -> new ArrayList<>()).add(records);
  }

  /** Adds a DoFn that rejects no row, and so needs no branch to the error sink. */
  public <I, O> Applied<O> applyWithoutErrors(
      String name, PCollection<I> input, AccountingFn<I, O> fn, Coder<O> coder) {
    return applyWithoutErrors(name, input, fn, coder, List.of());
  }

  /** The same with side inputs. */
  public <I, O> Applied<O> applyWithoutErrors(
      String name,
      PCollection<I> input,
      AccountingFn<I, O> fn,
      Coder<O> coder,
      List<? extends PCollectionView<?>> sideInputs) {
    return Applied.of(fn, parDo(name, input, fn, coder, sideInputs));
  }

  /** The elements as a collection, all on one worker until they are {@link #spread}. */
  public <T> PCollection<T> create(String name, List<T> elements, Coder<T> coder) {
    // Flink chains all that follows one start, and a long chain needs much network memory.
    PCollection<byte[]> own =
        startTaken ? pipeline().apply(name + " start", Impulse.create()) : start;
    startTaken = true;
    return emit(name, own, elements, coder);
  }

  private <T> PCollection<T> emit(
      String name, PCollection<byte[]> once, List<T> elements, Coder<T> coder) {
    return applyWithoutErrors(name, once, new Emit<>(name, elements, coder), coder).main();
  }

  /** Deals the elements out to all workers. */
  public static <T> PCollection<T> spread(String name, PCollection<T> elements) {
    return elements.apply(name, Reshuffle.viaRandomKey());
  }

  /** Removes and returns the error outputs added so far, by source, step or sink. */
  public Map<String, List<PCollection<Batch>>> takeErrors() {
    Map<String, List<PCollection<Batch>>> taken = new LinkedHashMap<>(errors);
    errors.clear();
    return taken;
  }

  /** One element with all receipts, which exists only once every step has finished. */
  public PCollection<KV<String, Iterable<Receipt>>> gatherReceipts() {
    // Without one receipt for certain, a run over no rows would never end in a commit.
    Coder<KV<String, Receipt>> coder = receiptCoder();
    KV<String, Receipt> seed = KV.of("", new Receipt("", ""));
    receipts.add(emit("Seed receipt", start, List.of(seed), coder));
    return PCollectionList.of(receipts)
        .apply("Receipts", Flatten.pCollections())
        .apply(GATHER, GroupByKey.create());
  }

  private <I, O> PCollectionTuple parDo(
      String name,
      PCollection<I> input,
      AccountingFn<I, O> fn,
      Coder<O> coder,
      List<? extends PCollectionView<?>> sideInputs) {
    TupleTagList others =
        TupleTagList.of(List.of(AccountingFn.ERRORS, AccountingFn.RECEIPTS, AccountingFn.EVIDENCE));
    if (fn instanceof ChainedFn) {
      others = others.and(ChainedFn.READ_ROWS).and(ChainedFn.READ_ERRORS);
    }
    PCollectionTuple outputs =
        input.apply(
            name, ParDo.of(fn).withSideInputs(sideInputs).withOutputTags(fn.mainTag(), others));
    outputs.get(fn.mainTag()).setCoder(coder);
    outputs.get(AccountingFn.ERRORS).setCoder(BatchCoder.of());
    outputs.get(AccountingFn.EVIDENCE).setCoder(SerializableCoder.of(SchemaEvidence.class));
    outputs.get(AccountingFn.RECEIPTS).setCoder(receiptCoder());
    if (!(fn instanceof Emit)) {
      receipts.add(outputs.get(AccountingFn.RECEIPTS));
    }
    return outputs;
  }

  private static Coder<KV<String, Receipt>> receiptCoder() {
    return KvCoder.of(StringUtf8Coder.of(), Receipt.coder());
  }

  private static final class RecordsFn extends DoFn<Batch, Batch> {
    @ProcessElement
    public void processElement(ProcessContext context) {
      context.output(context.element().columnRange(0, Rejects.SCHEMA.size()));
    }
  }

  private static final class Emit<T> extends AccountingFn<byte[], T> {
    private final Coder<List<T>> coder;
    private final byte[] encoded;

    Emit(String node, List<T> elements, Coder<T> elementCoder) {
      super(node);
      coder = ListCoder.of(elementCoder);
      try {
        encoded = CoderUtils.encodeToByteArray(coder, elements);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    protected void process(byte[] start, Outputs<T> out) throws IOException {
      CoderUtils.decodeFromByteArray(coder, encoded).forEach(out::emit);
    }
  }
}
