package dev.winnow.runners.fusion;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.winnow.keyed.Shuffle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;

/**
 * A transform of a job's graph that fusion does not look into.
 *
 * @param inputs without its side inputs
 */
record Step(
    String name,
    PTransform<?, ?> transform,
    List<PCollection<?>> inputs,
    Map<TupleTag<?>, PCollection<?>> outputs) {

  /** The steps of the graph, each after those that it depends on. */
  static List<Step> of(Pipeline graph) {
    List<Step> steps = new ArrayList<>();
    graph.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
            if (node.isRootNode() || !of(node).isWhole()) {
              return CompositeBehavior.ENTER_TRANSFORM;
            }
            steps.add(of(node));
            return CompositeBehavior.DO_NOT_ENTER_TRANSFORM;
          }

          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            steps.add(of(node));
          }
        });
    return steps;
  }

  private static Step of(TransformHierarchy.Node node) {
    PTransform<?, ?> transform = requireNonNull(node.getTransform());
    Map<TupleTag<?>, PCollection<?>> inputs = new LinkedHashMap<>(node.getInputs());
    inputs.keySet().removeAll(transform.getAdditionalInputs().keySet());
    return new Step(node.getFullName(), transform, List.copyOf(inputs.values()), node.getOutputs());
  }

  Coder<?> inputCoder() {
    return inputs.get(0).getCoder();
  }

  PCollection<?> output() {
    return Iterables.getOnlyElement(outputs.values());
  }

  List<PCollectionView<?>> sideInputs() {
    return transform instanceof ParDo.MultiOutput<?, ?> parDo
        ? List.copyOf(parDo.getSideInputs().values())
        : List.of();
  }

  boolean groups() {
    return transform instanceof GroupByKey || transform instanceof Shuffle.Gather;
  }

  boolean deals() {
    return transform instanceof Reshuffle.ViaRandomKey;
  }

  /** Whether its input has to leave the stage that makes it. */
  boolean waits() {
    return groups() || deals() || !sideInputs().isEmpty();
  }

  boolean makesView() {
    return transform instanceof View.AsIterable
        || transform instanceof View.AsList
        || transform instanceof Combine.GloballyAsSingletonView;
  }

  private boolean isWhole() {
    return groups() || deals() || makesView();
  }
}
