package dev.winnow.runners.cli;

import dev.winnow.location.Location;
import dev.winnow.pipeline.history.History;
import dev.winnow.pipeline.history.RunOverview;
import dev.winnow.pipeline.history.RunRecord;
import dev.winnow.pipeline.plan.Writable;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import dev.winnow.workbench.report.Report;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code winnow report}. */
@Command(
    name = "report",
    description = "Writes a job's latest run and its history as one HTML page.",
    footerHeading = "%nExample:%n",
    footer = "  winnow report examples/housing/job.yaml --report=housing.html")
final class ReportCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin JobChoice job;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "The page to write. Default: winnow-report.html.")
  String report = "winnow-report.html";

  @Option(names = "--run", paramLabel = "ID", description = "An earlier run to show instead.")
  @Nullable String runId;

  @Override
  public Integer call() throws IOException {
    History history = History.of(job.job().build());
    Location page = Report.target(report);
    if (history == null) {
      throw noRun("The job keeps no history", "Set its history: to true or to a folder.");
    }
    RunRecord run = runId == null ? history.latest() : find(history, runId);
    if (run == null) {
      throw runId == null
          ? noRun("There are no runs in " + history.folder(), "Run the job first.")
          : noRun(
              "There is no run " + Hints.quote(runId) + " in " + history.folder(),
              "A run's id is in its summary and at the top of its report.");
    }
    Writable.require(page, "the report");
    Report.of(run, history.list(Report.MOST_RUNS)).writeTo(page);
    String done = "Run " + run.summary().run() + " is in " + page.shortName();
    spec.commandLine().getOut().println(Terminal.printable(done));
    return 0;
  }

  private static @Nullable RunRecord find(History history, String id) throws IOException {
    RunOverview found = history.newest(run -> run.summary().run().equals(id));
    return found == null ? null : history.read(found);
  }

  private static InvalidInputException noRun(String message, String remedy) {
    return new InvalidInputException("NO_HISTORY", message, remedy);
  }
}
