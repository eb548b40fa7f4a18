package dev.winnow.runners.fusion;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.io.Serializable;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** A part of a stage. It hands its results straight to the operators that follow it. */
interface Operator extends Serializable {
  /** What operators have of the stage's current bundle. */
  interface Bundle {
    PipelineOptions options();

    void send(Iterable<Operator> receivers, @Nullable Object element);

    /** Hands an element to the runner. */
    void output(TupleTag<Object> exit, @Nullable Object element);

    <T> T sideInput(PCollectionView<T> view);
  }

  void accept(@Nullable Object element, Bundle bundle) throws IOException;

  /** Ends a bundle, after all operators before it have. It may have had no element. */
  default void finish(Bundle bundle) throws IOException {}

  default void tearDown() throws IOException {}

  /** Sends each element on as it is. */
  record Fork(ImmutableList<Operator> receivers) implements Operator {
    @Override
    public void accept(@Nullable Object element, Bundle bundle) {
      bundle.send(receivers, element);
    }
  }

  /** Hands each element to the runner. */
  record Exit(TupleTag<Object> tag) implements Operator {
    @Override
    public void accept(@Nullable Object element, Bundle bundle) {
      bundle.output(tag, element);
    }
  }
}
