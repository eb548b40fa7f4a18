package dev.winnow.runners.fusion;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.winnow.beam.Ledger;
import dev.winnow.keyed.Shuffle;
import dev.winnow.location.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * Fuses a job's DoFns into stages, in which a batch goes from the reader to the writer in one call.
 * The graph must be in the global window, with no state outside {@link Shuffle}.
 */
public final class Fusion {
  // Odd, so that every bit of a key's hash has a say in its lane.
  private static final int FEWEST_LANES = 15;
  private static final int MOST_LANES = 63;

  private final Pipeline fused;
  private final Function<Step, Passage> passages;
  private final @Nullable FirstFailure failure;
  private final ListMultimap<PCollection<?>, Step> takers = ArrayListMultimap.create();

  /** By a step's name, what the stages so far output for it. */
  private final ListMultimap<String, PCollection<Object>> arrivals = ArrayListMultimap.create();

  /** By the collection behind a view of the job's graph. */
  private final Map<PCollection<?>, PCollectionView<?>> views = new HashMap<>();

  private Fusion(Pipeline graph, Function<Step, Passage> passages, @Nullable FirstFailure failure) {
    this.fused = Pipeline.create(graph.getOptions());
    this.passages = passages;
    this.failure = failure;
  }

  /**
   * Direct runs every transform apart, and keeps all that passes between them in memory. In this
   * pipeline, what must wait for a shuffle or a side input waits in the folder.
   */
  public static Pipeline forDirect(Pipeline graph, Path folder, int workers) {
    Location files = Location.of(folder.toString());
    int lanes = Math.min(MOST_LANES, Math.max(FEWEST_LANES, 2 * workers + 1));
    return new Fusion(graph, step -> onDisk(step, files, lanes), FirstFailure.ofNewRun())
        .fuse(graph);
  }

  /**
   * Flink chains DoFns by itself, but reserves network memory for each one's receipts and errors. A
   * stage needs that only once.
   */
  public static Pipeline forFlink(Pipeline graph) {
    return new Fusion(graph, Unchanged::new, null).fuse(graph);
  }

  /** Whether the graph deals work out by key, without which each step has one bundle. */
  public static boolean fansOut(Pipeline graph) {
    return Step.of(graph).stream()
        .anyMatch(step -> step.deals() || (step.groups() && !step.name().equals(Ledger.GATHER)));
  }

  private static Passage onDisk(Step step, Location folder, int lanes) {
    if (step.groups()) {
      return new Grouping((KvCoder<?, ?>) step.inputCoder(), folder, lanes);
    }
    return step.deals() ? new Dealing(step.inputCoder()) : new Waiting(step.inputCoder(), folder);
  }

  private Pipeline fuse(Pipeline graph) {
    List<Step> steps = Step.of(graph);
    steps.forEach(step -> step.inputs().forEach(input -> takers.put(input, step)));
    steps.forEach(this::add);
    return fused;
  }

  /** Adds the stage that starts at the step, if one does. */
  @SuppressWarnings("unchecked") // The job's own graph has matched the types.
  private void add(Step step) {
    String name = step.name();
    if (step.transform() instanceof Impulse) {
      new Stage(step).add(fused.apply(name, Impulse.create()), Operator.Fork::new);
    } else if (step.makesView()) {
      var view = (PTransform<PCollection<Object>, PCollectionView<?>>) step.transform();
      views.put(
          step.output(), Shuffle.flatten(name + " all", arrivals.get(name)).apply(name, view));
    } else if (step.waits()) {
      Passage passage = passages.apply(step);
      new Stage(step).add(passage.cross(name, arrivals.get(name)), passage::outlet);
    }
  }

  /** A step and all that follows it without waiting. What follows a union is in several stages. */
  private final class Stage {
    private final Step first;

    /** By their steps' names, each after its receivers. */
    private final Map<String, Operator> operators = new LinkedHashMap<>();

    private final Map<TupleTag<Object>, Coder<?>> exits = new LinkedHashMap<>();

    Stage(Step first) {
      this.first = first;
    }

    @SuppressWarnings("unchecked") // An exit has the coder of the operator that outputs to it.
    void add(PCollection<?> input, Function<ImmutableList<Operator>, Operator> outlet) {
      Map<PCollectionView<?>, PCollectionView<?>> sideInputs = new HashMap<>();
      first.sideInputs().forEach(view -> sideInputs.put(view, views.get(view.getPCollection())));
      ImmutableList<Operator> receivers;
      if (sideInputs.isEmpty()) {
        receivers = receivers(first.output());
      } else {
        operators.put(first.name(), running(first));
        receivers = ImmutableList.of(operators.get(first.name()));
      }
      List<Operator> all = new ArrayList<>(operators.values());
      all.add(outlet.apply(receivers));
      TupleTag<Void> none = new TupleTag<>();
      PCollectionTuple outputs =
          input.apply(
              name(),
              ParDo.of(new StageFn(Lists.reverse(all), sideInputs, failure))
                  .withSideInputs(sideInputs.values())
                  .withOutputTags(none, TupleTagList.of(List.copyOf(exits.keySet()))));
      outputs.get(none).setCoder(VoidCoder.of());
      exits.forEach(
          (exit, coder) ->
              arrivals.put(exit.getId(), outputs.get(exit).setCoder((Coder<Object>) coder)));
    }

    /** The sources, steps and sinks that have a part in it, for the runner's display. */
    private String name() {
      return Stream.concat(
              Stream.of(first.name()),
              Lists.reverse(List.copyOf(operators.keySet())).stream()
                  .map(step -> Splitter.on('/').split(step).iterator().next()))
          .distinct()
          .collect(joining(" + ", "", " (stage)"));
    }

    private ImmutableList<Operator> receivers(PCollection<?> collection) {
      ImmutableList.Builder<Operator> receivers = ImmutableList.builder();
      for (Step step : takers.get(collection)) {
        if (!operators.containsKey(step.name())) {
          operators.put(step.name(), taking(step));
        }
        receivers.add(operators.get(step.name()));
      }
      return receivers.build();
    }

    private Operator taking(Step step) {
      TupleTag<Object> exit = new TupleTag<>(step.name());
      if (step.waits()) {
        Passage passage = passages.apply(step);
        exits.put(exit, passage.coder());
        return passage.entrance(exit);
      }
      if (step.makesView()) {
        exits.put(exit, step.inputCoder());
        return new Operator.Exit(exit);
      }
      return step.transform() instanceof Flatten.PCollections
          ? new Operator.Fork(receivers(step.output()))
          : running(step);
    }

    private Operator running(Step step) {
      if (!(step.transform() instanceof ParDo.MultiOutput<?, ?> parDo)) {
        throw new IllegalStateException("Cannot fuse " + step.name());
      }
      ListMultimap<TupleTag<?>, Operator> byTag = ArrayListMultimap.create();
      step.outputs().forEach((tag, output) -> byTag.putAll(tag, receivers(output)));
      return new DoFnOperator(parDo, byTag);
    }
  }
}
