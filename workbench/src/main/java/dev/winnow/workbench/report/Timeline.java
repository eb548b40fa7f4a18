package dev.winnow.workbench.report;

import com.google.common.collect.Lists;
import dev.winnow.pipeline.history.RunOverview;
import dev.winnow.pipeline.history.RunOverview.ColumnFigures;
import dev.winnow.pipeline.summary.CheckResult;
import dev.winnow.pipeline.summary.ErrorRate;
import dev.winnow.pipeline.summary.RunSummary;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The figures that the page draws across runs, without the rest of their records.
 *
 * @param runs in the order of their windows if all have one, or else of their starts
 * @param current the place of the reported run among them
 * @param checks by the check's label, its value at each place
 * @param columns by the column's label, its share missing, distinct count and mean at each place
 * @param columnRuns how many of the last runs the columns cover
 */
record Timeline(
    List<Run> runs,
    int current,
    Map<String, Map<Integer, Double>> checks,
    Map<String, Map<Integer, @Nullable Number[]>> columns,
    int columnRuns) {
  /** Wide tables would otherwise make the page too large to mail. */
  private static final int MOST_COLUMN_POINTS = 40_000;

  record Run(
      String started,
      @Nullable String window,
      RunSummary.Status status,
      long read,
      long written,
      long filtered,
      long errors,
      long skipped,
      double errorRate) {
    static Run of(RunOverview run) {
      RunSummary summary = run.summary();
      return new Run(
          summary.started(),
          run.window(),
          summary.status(),
          summary.read(),
          summary.written(),
          summary.filtered(),
          summary.errors(),
          summary.skipped(),
          ErrorRate.of(summary).share());
    }
  }

  static Timeline of(RunOverview reported, List<RunOverview> all) {
    List<RunOverview> runs = shown(reported, all);
    Map<String, Map<Integer, Double>> checks = new LinkedHashMap<>();
    Map<String, Map<Integer, @Nullable Number[]>> columns = new LinkedHashMap<>();
    int points = 0;
    int columnRuns = 0;
    for (int place = runs.size() - 1; place >= 0; place--) {
      RunOverview run = runs.get(place);
      for (CheckResult check : run.summary().checks()) {
        if (check.value() != null) {
          line(checks, check.step(), check.check()).put(place, check.value());
        }
      }
      points += run.columns().size();
      if (points <= MOST_COLUMN_POINTS) {
        columnRuns++;
        for (ColumnFigures column : run.columns()) {
          line(columns, column.step(), column.column()).put(place, figures(column));
        }
      }
    }
    return new Timeline(
        List.copyOf(Lists.transform(runs, Run::of)),
        runs.indexOf(reported),
        checks,
        columns,
        columnRuns);
  }

  /** A replay reads only rejected rows, so its counts compare with no other run's. */
  private static List<RunOverview> shown(RunOverview reported, List<RunOverview> all) {
    List<RunOverview> others =
        all.stream()
            .filter(run -> !run.replay() && !run.summary().run().equals(reported.summary().run()))
            .toList();
    int from = Math.max(0, others.size() - (Report.MOST_RUNS - 1));
    List<RunOverview> runs = new ArrayList<>(others.subList(from, others.size()));
    runs.add(reported);
    runs.sort(Comparator.comparing(run -> Instant.parse(run.summary().started())));
    if (runs.stream().allMatch(run -> run.window() != null)) {
      runs.sort(Comparator.comparing(run -> OffsetDateTime.parse(run.window()).toInstant()));
    }
    return runs;
  }

  private static <T> Map<Integer, T> line(
      Map<String, Map<Integer, T>> lines, @Nullable String step, String name) {
    return lines.computeIfAbsent(step == null ? name : step + ": " + name, k -> new TreeMap<>());
  }

  private static @Nullable Number[] figures(ColumnFigures column) {
    Float missing = column.rows() == 0 ? null : (float) column.missing() / column.rows();
    return new Number[] {missing, column.distinct(), column.mean()};
  }
}
