package dev.winnow.runners.direct;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.winnow.keyed.Shuffle;
import dev.winnow.location.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * Fuses a job's DoFns into stages, as other runners do by themselves. Direct runs every transform
 * apart, and keeps all that passes between them in memory. Here a batch goes from the reader to the
 * writer in one call, and what must wait for a shuffle or a side input waits on disk.
 */
public final class Fusion {
  private static final int FEWEST_LANES = 8;
  private static final int MOST_LANES = 64;

  private final Pipeline fused;
  private final Location folder;
  private final int lanes;
  private final FirstFailure failure = FirstFailure.ofNewRun();
  private final ListMultimap<PCollection<?>, Step> takers = ArrayListMultimap.create();

  /** By a step's name, what the stages so far output for it. */
  private final ListMultimap<String, PCollection<Object>> arrivals = ArrayListMultimap.create();

  /** By the collection behind a view of the job's graph. */
  private final Map<PCollection<?>, PCollectionView<?>> views = new HashMap<>();

  private Fusion(Pipeline fused, Location folder, int workers) {
    this.fused = fused;
    this.folder = folder;
    this.lanes = Math.min(MOST_LANES, Math.max(FEWEST_LANES, 2 * workers));
  }

  /**
   * A pipeline that does what the graph does. It is for one process, which must not retry bundles.
   *
   * @param graph in the global window, with no state outside {@link Shuffle}
   * @param folder for temporary files
   */
  public static Pipeline of(Pipeline graph, Path folder, int workers) {
    Fusion fusion =
        new Fusion(Pipeline.create(graph.getOptions()), Location.of(folder.toString()), workers);
    List<Step> steps = Step.of(graph);
    steps.forEach(step -> step.inputs().forEach(input -> fusion.takers.put(input, step)));
    steps.forEach(fusion::add);
    return fusion.fused;
  }

  /** Adds the stage that starts at the step, if one does. */
  @SuppressWarnings("unchecked") // The job's own graph has matched the types.
  private void add(Step step) {
    Passage passage = passage(step);
    if (step.transform() instanceof Impulse) {
      new Stage(step).add(fused.apply(step.name(), Impulse.create()), Fork::new);
    } else if (step.makesView()) {
      var view = (PTransform<PCollection<Object>, PCollectionView<?>>) step.transform();
      views.put(step.output(), arrived(step).apply(step.name(), view));
    } else if (passage != null) {
      PCollection<?> notes = arrived(step);
      if (passage.groups()) {
        notes = ((PCollection<KV<Object, Object>>) notes).apply(step.name(), GroupByKey.create());
      }
      new Stage(step).add(notes, passage::outlet);
    }
  }

  private @Nullable Passage passage(Step step) {
    if (step.groups()) {
      return new Grouping((KvCoder<?, ?>) step.inputCoder(), folder, lanes);
    }
    if (step.deals()) {
      return new Dealing(step.inputCoder());
    }
    return step.sideInputs().isEmpty() ? null : new Waiting(step.inputCoder(), folder);
  }

  private PCollection<Object> arrived(Step step) {
    return Shuffle.flatten(step.name() + " all", arrivals.get(step.name()));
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
              first.name() + " stage",
              ParDo.of(new StageFn(Lists.reverse(all), sideInputs, failure))
                  .withSideInputs(sideInputs.values())
                  .withOutputTags(none, TupleTagList.of(List.copyOf(exits.keySet()))));
      outputs.get(none).setCoder(VoidCoder.of());
      exits.forEach(
          (exit, coder) ->
              arrivals.put(exit.getId(), outputs.get(exit).setCoder((Coder<Object>) coder)));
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
      Passage passage = passage(step);
      if (passage != null) {
        exits.put(exit, passage.coder());
        return passage.entrance(exit);
      }
      if (step.makesView()) {
        exits.put(exit, step.inputCoder());
        return new Exit(exit);
      }
      return step.transform() instanceof Flatten.PCollections
          ? new Fork(receivers(step.output()))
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

  private record Fork(ImmutableList<Operator> receivers) implements Operator {
    @Override
    public void accept(@Nullable Object element, Bundle bundle) {
      bundle.send(receivers, element);
    }
  }

  private record Exit(TupleTag<Object> tag) implements Operator {
    @Override
    public void accept(@Nullable Object element, Bundle bundle) {
      bundle.output(tag, element);
    }
  }
}
