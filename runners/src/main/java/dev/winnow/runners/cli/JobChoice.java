package dev.winnow.runners.cli;

import dev.winnow.location.Location;
import dev.winnow.pipeline.cdap.ImportedJob;
import dev.winnow.pipeline.job.JobBuilder;
import dev.winnow.text.InvalidInputException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The arguments that tell which job is meant, as a file or in the short form. */
class JobChoice extends BeamOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Parameters(
      arity = "0..1",
      paramLabel = "JOB",
      description = "A job file, or a Data Fusion export. Without one, give --input.")
  @Nullable String file;

  @Option(names = "--input", paramLabel = "URI", description = "A file, glob or folder to read.")
  @Nullable String input;

  @Option(names = "--recipe", paramLabel = "FILE", description = "The recipe for --input.")
  @Nullable String recipe;

  @Option(names = "--param", paramLabel = "NAME=VALUE", description = "The value of a macro.")
  Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--set",
      paramLabel = "PATH=VALUE",
      description = "Changes the job, as sources.input.format=tsv.")
  Map<String, String> overrides = new LinkedHashMap<>();

  /** Checks the options, and gives the job that they state. */
  JobBuilder job() {
    checkBeamArguments();
    JobBuilder job = file != null ? fromFile(file) : shortForm();
    complete(job);
    overrides.forEach(job::set);
    return job.withParameters(parameters);
  }

  /** Adds what further options state, which {@code --set} may then change. */
  void complete(JobBuilder job) {}

  private JobBuilder fromFile(String jobFile) {
    if (input != null || recipe != null) {
      throw shortFormOnly();
    }
    Location location = Location.of(jobFile);
    if (!ImportedJob.isExport(location)) {
      return JobBuilder.fromFile(location);
    }
    ImportedJob imported = ImportedJob.of(location.name(), location.readText(), parameters);
    ImportCommand.showNotes(imported, command.commandLine().getErr());
    return imported.toJob(location);
  }

  private JobBuilder shortForm() {
    if (input == null) {
      throw usage("Give a job file or --input");
    }
    JobBuilder job = JobBuilder.reading(input);
    return recipe == null ? job : job.withRecipe(recipe);
  }

  static InvalidInputException shortFormOnly() {
    return usage("--input, --recipe, --output and --lookup do not go with a job file; use --set");
  }

  static InvalidInputException usage(String message) {
    return new InvalidInputException("INVALID_OPTION", message, "--help lists the options.");
  }
}
