package dev.winnow.runners.fusion;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.io.Closer;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.util.UserCodeException;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Operators as one DoFn. */
final class StageFn extends DoFn<Object, Void> {
  private record Parts(
      ImmutableList<Operator> operators, ImmutableMap<PCollectionView<?>, PCollectionView<?>> views)
      implements Serializable {}

  /** As bytes, since Direct serializes a DoFn and reads it back twice for every bundle. */
  private final byte[] parts;

  private final @Nullable FirstFailure failure;
  private transient ImmutableList<Operator> operators;
  private transient ImmutableMap<PCollectionView<?>, PCollectionView<?>> views;
  private transient Current bundle;

  /**
   * Takes the operators with each before its receivers. The first gets the stage's input.
   *
   * @param views for each side input of the job's graph, that of the fused one
   * @param failure null for a runner that stops its other bundles itself, and may retry
   */
  StageFn(
      List<Operator> operators,
      Map<PCollectionView<?>, PCollectionView<?>> views,
      @Nullable FirstFailure failure) {
    parts =
        SerializableUtils.serializeToByteArray(
            new Parts(ImmutableList.copyOf(operators), ImmutableMap.copyOf(views)));
    this.failure = failure;
  }

  @Setup
  public void setUp(PipelineOptions options) {
    Parts own = (Parts) SerializableUtils.deserializeFromByteArray(parts, "a stage");
    operators = own.operators;
    views = own.views;
    bundle = new Current(options);
  }

  @ProcessElement
  public void processElement(ProcessContext context) {
    bundle.element = context;
    bundle.end = null;
    bundle.send(operators.subList(0, 1), context.element());
  }

  @FinishBundle
  public void finishBundle(FinishBundleContext context) {
    bundle.end = context;
    operators.forEach(operator -> attempt(() -> operator.finish(bundle)));
  }

  @Teardown
  public void tearDown() throws IOException {
    try (Closer all = Closer.create()) {
      operators.forEach(operator -> all.register(operator::tearDown));
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  private void attempt(Work work) {
    try {
      if (failure != null) {
        failure.throwIfAny();
      }
      work.run();
    } catch (IOException | RuntimeException | Error e) {
      throw UserCodeException.wrap(failure == null ? e : failure.note(e));
    }
  }

  private final class Current implements Operator.Bundle {
    private final PipelineOptions options;
    private @Nullable ProcessContext element;
    private @Nullable FinishBundleContext end;

    Current(PipelineOptions options) {
      this.options = options;
    }

    @Override
    public PipelineOptions options() {
      return options;
    }

    @Override
    public void send(Iterable<Operator> receivers, @Nullable Object value) {
      for (Operator receiver : receivers) {
        attempt(() -> receiver.accept(value, this));
      }
    }

    @Override
    public void output(TupleTag<Object> exit, @Nullable Object value) {
      if (end == null) {
        requireNonNull(element).output(exit, value);
      } else {
        end.output(exit, value, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
      }
    }

    @Override
    @SuppressWarnings("unchecked") // Both views come from one transform.
    public <T> T sideInput(PCollectionView<T> view) {
      return requireNonNull(element).sideInput((PCollectionView<T>) views.get(view));
    }
  }
}
