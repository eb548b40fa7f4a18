package dev.winnow.runners.fusion;

import com.google.common.collect.ImmutableList;
import dev.winnow.keyed.Shuffle;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TupleTag;

/** Leaves the step to the runner: its shuffle, or its wait for side inputs. */
record Unchanged(Step step) implements Passage {
  @Override
  public Operator entrance(TupleTag<Object> exit) {
    return new Operator.Exit(exit);
  }

  @Override
  public Coder<?> coder() {
    return step.inputCoder();
  }

  @Override
  @SuppressWarnings("unchecked") // The job's own graph has matched the types.
  public PCollection<?> cross(String name, List<PCollection<Object>> elements) {
    if (step.transform() instanceof Shuffle.Gather) {
      var gather = (PTransform<PCollectionList<Object>, PCollection<?>>) step.transform();
      return PCollectionList.of(elements).apply(name, gather);
    }
    PCollection<Object> all = Shuffle.flatten(name + " all", elements);
    return step.sideInputs().isEmpty()
        ? all.apply(name, (PTransform<PCollection<Object>, PCollection<?>>) step.transform())
        : all;
  }

  @Override
  public Operator outlet(ImmutableList<Operator> receivers) {
    return new Operator.Fork(receivers);
  }
}
