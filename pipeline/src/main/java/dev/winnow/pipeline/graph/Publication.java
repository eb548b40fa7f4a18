package dev.winnow.pipeline.graph;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import dev.winnow.beam.Receipt;
import dev.winnow.data.Tally;
import dev.winnow.io.sink.Committer;
import dev.winnow.pipeline.action.Ending;
import dev.winnow.pipeline.action.Hook;
import dev.winnow.pipeline.check.Judge;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.summary.CheckResult;
import dev.winnow.pipeline.summary.RunSummary;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The end of a run: errors first, then the main sinks if all is well and the checks pass, then the
 * actions and the summary.
 */
record Publication(
    Recorder recorder,
    Judge judge,
    Committer errors,
    Map<String, Committer> sinks,
    Destinations destinations,
    Ending ending)
    implements Serializable {

  /** Gives why the run did not succeed, or null. */
  @Nullable String publish(List<Receipt> receipts) throws IOException {
    JobOutline outline = recorder.outline();
    Tally tally = Receipt.tally(receipts);
    long unwritten = tally.get(Tally.Scope.of(JobPlan.ERRORS), Tally.ERRORS);
    if (unwritten > 0) {
      throw new IOException("The error output cannot hold " + unwritten + " error records");
    }
    for (Hook hook : ending.hooks()) {
      hook.beforeCommits(receipts);
    }
    errors.commit(receipts);
    RunSummary staged =
        outline.summarize(
            RunSummary.Status.SUCCEEDED,
            null,
            tally,
            Maps.transformValues(sinks, sink -> 0L),
            List.of());
    List<CheckResult> checks =
        Stream.concat(
                judge.decide(staged, tally, receipts).stream(),
                recorder.charts().stream()
                    .map(chart -> chart.refusal(receipts))
                    .filter(Objects::nonNull))
            .toList();
    String failedChecks = Judge.failure(checks);
    String failure =
        Strings.emptyToNull(
            Joiner.on('\n').skipNulls().join(outline.failure(tally, receipts), failedChecks));
    Map<String, Long> published = new HashMap<>();
    if (failure == null) {
      for (Map.Entry<String, Committer> sink : sinks.entrySet()) {
        published.put(sink.getKey(), sink.getValue().commit(receipts));
      }
      for (Hook hook : ending.hooks()) {
        hook.afterCommits(receipts);
      }
    }
    String withActions = ending.after().run(failure);
    if (withActions != null && !withActions.equals(failure)) {
      String told =
          outline.quoting(
              withActions, (failure == null ? "" : failure + "\n") + "An action failed.");
      failure = told + (failure == null ? "\nThe output had been published by then." : "");
    }
    RunSummary.Status status =
        failedChecks != null
            ? RunSummary.Status.CHECK_FAILED
            : failure != null ? RunSummary.Status.FAILED : RunSummary.Status.SUCCEEDED;
    RunSummary summary =
        outline.summarize(status, failure, tally, published, outline.warnings(tally));
    destinations.write(recorder.finished(summary, checks, receipts));
    return failure;
  }

  void cleanUp() throws IOException {
    errors.cleanUp();
    for (Committer sink : sinks.values()) {
      sink.cleanUp();
    }
  }
}
