package dev.winnow.pipeline.graph;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.OnError;
import dev.winnow.beam.Receipt;
import dev.winnow.data.Rejects;
import dev.winnow.io.sink.Committer;
import dev.winnow.io.sink.RunId;
import dev.winnow.io.sink.StageRequest;
import dev.winnow.keyed.Shuffle;
import dev.winnow.pipeline.check.Judge;
import dev.winnow.pipeline.history.ErrorGroups;
import dev.winnow.pipeline.node.ErrorsNode;
import dev.winnow.pipeline.node.GraphContext;
import dev.winnow.pipeline.node.Node;
import dev.winnow.pipeline.node.SourceNode;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.plan.PlannedSink;
import dev.winnow.pipeline.plan.Quality;
import dev.winnow.profile.Profiles;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * A job as a Beam pipeline. Sinks stage their rows, and one last step, which waits for all of them,
 * decides from the exact counts whether to publish.
 */
public final class JobGraph {
  private final Publication publication;
  private final PCollection<String> failure;

  private JobGraph(Publication publication, PCollection<String> failure) {
    this.publication = publication;
    this.failure = failure;
  }

  /**
   * Adds the job to the pipeline.
   *
   * @throws IOException if a check needs the history, and that cannot be read
   */
  public static JobGraph build(
      Pipeline pipeline,
      JobPlan plan,
      RunId run,
      GraphContext.Tuning tuning,
      Destinations destinations)
      throws IOException {
    Ledger ledger = new Ledger(pipeline);
    ledger.digestErrors(new ErrorGroups(plan.quality().errorSamples()));
    plan.onError().forEach(ledger::onError);
    for (Node node : plan.nodes()) {
      if (node instanceof ErrorsNode taken && taken.needsRowsOf() != null) {
        ledger.keepRejectedRows(taken.needsRowsOf().name());
      }
    }
    GraphContext graph = new GraphContext(ledger, tuning);
    Map<String, Committer> sinks = new LinkedHashMap<>();
    for (PlannedSink sink : plan.sinks()) {
      Flow rows = graph.flow(sink.from());
      sinks.put(sink.counted(), sink.sink().stage(ledger, sink.counted(), run, rows));
    }
    Quality quality = plan.quality();
    observe(graph, plan);
    List<Flow.Settled> rejected =
        ledger.takeErrors().values().stream()
            .flatMap(List::stream)
            .map(records -> new Flow.Settled(records, null))
            .toList();
    Committer errors =
        plan.errors()
            .stage(ledger, new StageRequest(JobPlan.ERRORS, run, rejected, Rejects.SCHEMA));
    Judge judge =
        new Judge(
            quality.checks().stream().map(Quality.PlannedCheck::probe).toList(),
            quality.baseline(),
            quality.errorSamples(),
            plan.ending().replay());
    Publication publication =
        new Publication(Recorder.of(plan, run), judge, errors, sinks, destinations, plan.ending());
    return new JobGraph(
        publication,
        ledger.gatherReceipts().apply("Publish", ParDo.of(new PublishFn(publication))));
  }

  private static void observe(GraphContext graph, JobPlan plan) {
    Quality quality = plan.quality();
    Ledger ledger = graph.ledger();
    for (Quality.PlannedCheck check : quality.checks()) {
      Node node = check.node();
      if (node != null && check.probe().check().columns().isEmpty()) {
        // It only has to run.
        var unused = graph.flow(node);
      } else if (node != null) {
        long bytes = SourceNode.estimatedBytes(SourceNode.feeding(List.of(node)));
        check
            .probe()
            .measure(ledger, graph.observed(node), node.schema(), Shuffle.partitionsFor(bytes));
      }
    }
    for (Node node : quality.profiled()) {
      Flow rows = graph.flow(node);
      if (node instanceof SourceNode && !plan.results().contains(node)) {
        // A recipe takes a source's values in their own types, so one that does not fit the
        // column's type is left out of the profile alone, and is no error of the job.
        String copy = "profile: " + node.name();
        ledger.onError(copy, OnError.SKIP);
        rows = new Flow(copy, rows.unsettled(), rows.schema(), null);
      }
      Profiles.add(ledger, node.name(), rows);
    }
    quality.charts().forEach(chart -> chart.chart().collect(ledger, graph.observed(chart.node())));
  }

  /**
   * Makes the graph remove its staging, and end in failure if it published nothing. This is for
   * runners whose launcher does not wait for them; one that waits calls {@link #cleanUp}.
   */
  public void finishInGraph() {
    // The shuffle keeps a retry of the clean-up from publishing again, without the staged rows.
    var unused =
        Ledger.spread("Published", failure).apply("Clean up", ParDo.of(new CleanUpFn(publication)));
  }

  /** Removes what is still staged, once the pipeline has ended in any way. */
  public void cleanUp() throws IOException {
    publication.cleanUp();
  }

  private static final class PublishFn extends DoFn<KV<String, Iterable<Receipt>>, String> {
    private final Publication publication;

    PublishFn(Publication publication) {
      this.publication = publication;
    }

    @ProcessElement
    public void processElement(ProcessContext context) throws IOException {
      String failure = publication.publish(ImmutableList.copyOf(context.element().getValue()));
      context.output(Objects.toString(failure, ""));
    }
  }

  private static final class CleanUpFn extends DoFn<String, Void> {
    private final Publication publication;

    CleanUpFn(Publication publication) {
      this.publication = publication;
    }

    @ProcessElement
    public void processElement(ProcessContext context) throws IOException {
      publication.cleanUp();
      if (!context.element().isEmpty()) {
        throw new IOException(context.element());
      }
    }
  }
}
