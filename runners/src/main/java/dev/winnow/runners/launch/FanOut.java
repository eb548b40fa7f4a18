package dev.winnow.runners.launch;

import dev.winnow.beam.Ledger;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;

/** Finds whether a graph deals work out by key, without which each step has one bundle. */
final class FanOut extends Pipeline.PipelineVisitor.Defaults {
  private boolean found;

  private FanOut() {}

  static boolean isIn(Pipeline pipeline) {
    FanOut search = new FanOut();
    pipeline.traverseTopologically(search);
    return search.found;
  }

  @Override
  public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
    return node.getTransform() instanceof Combine.GloballyAsSingletonView
        ? CompositeBehavior.DO_NOT_ENTER_TRANSFORM
        : CompositeBehavior.ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(TransformHierarchy.Node node) {
    found |=
        node.getTransform() instanceof ParDo.MultiOutput<?, ?> parDo
            ? DoFnSignatures.usesState(parDo.getFn())
            : node.getTransform() instanceof GroupByKey
                && !node.getFullName().equals(Ledger.GATHER);
  }
}
