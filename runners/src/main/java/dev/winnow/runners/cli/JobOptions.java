package dev.winnow.runners.cli;

import dev.winnow.io.settings.RunTime;
import dev.winnow.pipeline.job.Job;
import dev.winnow.pipeline.job.JobBuilder;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.plan.JobPlanner;
import dev.winnow.text.InvalidInputException;
import dev.winnow.text.Problem;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that state a job and how to run it. */
final class JobOptions extends JobChoice {
  @Option(names = "--output", paramLabel = "URI", description = "The file or folder to write.")
  @Nullable String output;

  @Option(
      names = "--errors",
      paramLabel = "URI",
      description = "Where rejected rows go. Default: beside the output.")
  @Nullable String errors;

  @Option(
      names = "--lookup",
      paramLabel = "NAME=URI#KEY",
      description = "A table for table-lookup.")
  Map<String, String> lookups = new LinkedHashMap<>();

  @Option(
      names = "--date",
      paramLabel = "DATE",
      description = "The window, as 2013-12-01 or 2013-12-01T13. Default: the last that has ended.")
  @Nullable String date;

  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description = "Where run, replay or profile writes its summary as JSON.")
  @Nullable String summary;

  @Option(
      names = "--fuse",
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "BOOLEAN",
      description = "With false, each directive is a step of the runner's graph.")
  boolean fuse = true;

  @Option(
      names = "--split-bytes",
      paramLabel = "N",
      description = "About how much of a file one worker reads at a time.")
  @Nullable Long splitBytes;

  /** Plans the job, and shows its warnings. */
  JobPlan plan(PrintWriter err) {
    Job job = job().build();
    try {
      JobPlan plan = JobPlanner.plan(job, Instant.now());
      warn(plan.warnings(), err);
      return plan;
    } catch (InvalidInputException e) {
      if (job.settings().has("before")) {
        JobPlanner.checkText(job, Instant.now());
        err.println("Only a run does the before: actions, so what they create may be missing.");
      }
      throw e;
    }
  }

  static void warn(List<Problem> warnings, PrintWriter err) {
    warnings.forEach(warning -> warn(warning.toString(), err));
  }

  static void warn(String warning, PrintWriter err) {
    err.println("warning: " + Terminal.printable(warning));
  }

  @Override
  JobBuilder job() {
    if (splitBytes != null && splitBytes < 1) {
      throw usage("--split-bytes must be positive");
    }
    JobBuilder job = super.job();
    return date == null ? job : job.withParameters(Map.of(RunTime.LOGICAL_DATE, date));
  }

  @Override
  void complete(JobBuilder job) {
    if (file != null && (output != null || !lookups.isEmpty())) {
      throw shortFormOnly();
    }
    if (output != null) {
      job.withOutput(output);
    }
    lookups.forEach(job::withLookup);
    if (errors != null) {
      job.withErrors(errors);
    }
  }
}
