package dev.winnow.runners.cli;

import static java.util.Objects.requireNonNull;

import dev.winnow.pipeline.graph.Preparation;
import dev.winnow.pipeline.history.History;
import dev.winnow.pipeline.history.RunRecord;
import dev.winnow.pipeline.job.Job;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.summary.RunSummary;
import dev.winnow.runners.launch.Launch;
import dev.winnow.runners.launch.RunFailedException;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code winnow run}. */
@Command(
    name = "run",
    description = "Runs a job. Other options go to Beam, as --runner=FlinkRunner.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  winnow run examples/housing/job.yaml",
      "  winnow run --input=sales.csv --recipe=clean.recipe --output=clean.avro"
    })
final class RunCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin JobOptions job;

  @Option(
      names = "--report",
      paramLabel = "FILE.html",
      description = "Where to write the run's report, as one page.")
  @Nullable String report;

  @Override
  public Integer call() throws IOException {
    PrintWriter err = spec.commandLine().getErr();
    Job stated = job.job().build();
    RunFiles files = RunFiles.of(job.summary, report);
    JobPlan plan =
        Preparation.prepare(
            stated, Instant.now(), run -> files.writeUnplanned(run, History.of(stated), err));
    JobOptions.warn(plan.warnings(), err);
    if (plan.results().isEmpty()) {
      return runActions(plan, err);
    }
    if (plan.sinks().isEmpty() && plan.quality().isEmpty()) {
      throw JobOptions.usage("The job writes nothing: give it sinks, or --output");
    }
    return launch(plan, job, files, spec.commandLine());
  }

  /** Runs the plan, prints its summary and gives the exit code. */
  static int launch(JobPlan plan, JobOptions job, CommandLine command) throws IOException {
    return launch(plan, job, RunFiles.of(job.summary, null), command);
  }

  private static int launch(JobPlan plan, JobOptions job, RunFiles files, CommandLine command)
      throws IOException {
    RunRecord run = execute(plan, job, files, command);
    run.profiles().forEach((name, profile) -> ProfileTable.print(name, profile, command.getOut()));
    return report(run.summary(), command);
  }

  /** Runs the plan, and writes the summary and the report. */
  static RunRecord execute(JobPlan plan, JobOptions job, RunFiles files, CommandLine command)
      throws IOException {
    PrintWriter err = command.getErr();
    files.refuseOverwriting(plan);
    Launch launch = new Launch(plan, job.beamArguments());
    err.println("Running " + plan.name() + " on " + choice(launch, job) + ".");
    try (ProgressLine unusedLine = ProgressLine.start(err, launch.inputBytes())) {
      var unused = launch.run(job.fuse, job.splitBytes, files.summary());
    } catch (RunFailedException e) {
      // An older report must not pass for this run's.
      files.writeReport(plan, requireNonNull(launch.record()), err);
      throw e;
    }
    RunRecord run = requireNonNull(launch.record());
    files.writeReport(plan, run, err);
    return run;
  }

  /** Prints the summary, and returns the exit code. */
  static int report(RunSummary summary, CommandLine line) {
    SummaryTable.print(summary, line.getOut());
    return exitCode(summary, line.getErr());
  }

  /** Gives the run's warnings, and says why it failed, if it did. */
  static int exitCode(RunSummary summary, PrintWriter err) {
    summary.warnings().forEach(warning -> JobOptions.warn(warning, err));
    if (summary.status() == RunSummary.Status.SUCCEEDED) {
      return 0;
    }
    err.println("Failed: " + Terminal.printable(String.valueOf(summary.message())));
    return summary.status() == RunSummary.Status.CHECK_FAILED ? Main.CHECK_FAILED : Main.FAILED;
  }

  /** A job without sources is only its actions, which need no runner. */
  private int runActions(JobPlan plan, PrintWriter err) {
    if (job.summary != null || report != null) {
      throw JobOptions.usage("A job without sources has no summary or report");
    }
    String failure = plan.ending().after().run(plan.before().run(null));
    if (failure != null) {
      err.println("Failed: " + Terminal.printable(failure));
      return Main.FAILED;
    }
    spec.commandLine()
        .getOut()
        .println("Ran the actions of " + Terminal.printable(plan.name()) + ".");
    return 0;
  }

  private static String choice(Launch launch, JobOptions job) {
    String named = job.beamArguments().get("runner");
    return switch (launch.runner()) {
      case DIRECT -> "the Direct runner";
      case EMBEDDED_FLINK ->
          named != null || launch.inputBytes() == Long.MAX_VALUE
              ? "embedded Flink"
              : "embedded Flink, as its input exceeds " + Terminal.bytes(launch.directLimit());
      case REMOTE -> named == null ? "FlinkRunner" : named;
    };
  }
}
