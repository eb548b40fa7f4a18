package dev.winnow.pipeline.graph;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.winnow.beam.Receipt;
import dev.winnow.data.Tally;
import dev.winnow.io.sink.RunId;
import dev.winnow.pipeline.chart.Chart;
import dev.winnow.pipeline.chart.ChartPlan;
import dev.winnow.pipeline.history.ErrorGroup;
import dev.winnow.pipeline.history.ErrorGroups;
import dev.winnow.pipeline.history.RunOverview;
import dev.winnow.pipeline.history.RunRecord;
import dev.winnow.pipeline.job.Job;
import dev.winnow.pipeline.node.Node;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.plan.Quality;
import dev.winnow.pipeline.summary.CheckResult;
import dev.winnow.pipeline.summary.RunSummary;
import dev.winnow.profile.Profile;
import dev.winnow.profile.Profiles;
import dev.winnow.text.Hints;
import dev.winnow.text.Problem;
import java.io.Serializable;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the record of a run from what its graph collected.
 *
 * @param profiled the names of the sources and steps
 * @param foreseen the warnings that planning gave
 */
public record Recorder(
    JobOutline outline,
    List<String> profiled,
    List<ChartPlan> charts,
    Set<String> foreseen,
    @Nullable String window)
    implements Serializable {
  private static final int UNMATCHED_KEYS_SHOWN = 5;

  public static Recorder of(JobPlan plan, RunId run) {
    Quality quality = plan.quality();
    return new Recorder(
        JobOutline.of(plan, run),
        quality.profiled().stream().map(Node::name).toList(),
        quality.charts().stream().map(Quality.PlannedChart::chart).toList(),
        plan.warnings().stream().map(Problem::message).collect(Collectors.toSet()),
        quality.windowStart());
  }

  /** That of a run that ended before it had a plan. */
  static Recorder unplanned(Job job, Instant startTime) {
    RunId run = RunId.startingAt(startTime);
    JobOutline outline =
        new JobOutline(
            job.name(), run, startTime, List.of(), "", false, false, Quality.keepsSamples(job));
    String window = job.windowed() ? Quality.start(job.time().window()) : null;
    return new Recorder(outline, List.of(), List.of(), Set.of(), window);
  }

  /** The record of a run that ended early, so that nothing was counted. */
  public RunRecord broken(String cause) {
    RunSummary summary =
        outline.summarize(
            RunSummary.Status.FAILED,
            outline.quoting(cause, "The run ended early."),
            new Tally(),
            Map.of(),
            List.of());
    return record(summary, Map.of(), List.of(), List.of());
  }

  RunRecord finished(RunSummary summary, List<CheckResult> checks, List<Receipt> receipts) {
    Map<String, Profile> profiles = new LinkedHashMap<>();
    profiled.forEach(
        name ->
            profiles.put(
                name, requireNonNullElse(Profiles.of(receipts, name), new Profile(0, List.of()))));
    List<Chart> drawn = charts.stream().map(chart -> chart.draw(receipts)).toList();
    List<String> warnings =
        Streams.concat(
                summary.warnings().stream(),
                receipts.stream()
                    .map(Receipt::content)
                    .filter(
                        content ->
                            content instanceof Problem problem
                                && !foreseen.contains(problem.message()))
                    .map(Object::toString),
                drawn.stream().flatMap(Recorder::warnings))
            .distinct()
            .toList();
    return record(
        summary.with(summary.message(), warnings, checks),
        profiles,
        ErrorGroups.of(receipts),
        drawn);
  }

  private RunRecord record(
      RunSummary summary,
      Map<String, Profile> profiles,
      List<ErrorGroup> errors,
      List<Chart> drawn) {
    RunOverview overview = RunOverview.of(summary, window, outline.replay(), profiles);
    return new RunRecord(
        RunRecord.VERSION, overview, profiles, errors, outline.errorSamples(), drawn);
  }

  private static Stream<String> warnings(Chart chart) {
    String name = Hints.quote(chart.declaration().name());
    List<String> keys = chart.unmatched();
    String shown =
        keys.stream().limit(UNMATCHED_KEYS_SHOWN).map(Hints::quote).collect(joining(", "));
    return keys.isEmpty()
        ? Stream.empty()
        : Stream.of(
            "The map %s has no feature for %s of its keys: %s%s"
                .formatted(
                    name, keys.size(), shown, keys.size() > UNMATCHED_KEYS_SHOWN ? ", ..." : ""));
  }
}
