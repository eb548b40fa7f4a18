package dev.winnow.templates;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.winnow.io.sink.RunId;
import dev.winnow.location.Location;
import dev.winnow.pipeline.graph.Destinations;
import dev.winnow.pipeline.graph.JobGraph;
import dev.winnow.pipeline.graph.Preparation;
import dev.winnow.pipeline.history.History;
import dev.winnow.pipeline.node.GraphContext;
import dev.winnow.pipeline.node.SourceNode;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.plan.Quality;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.beam.runners.dataflow.DataflowRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The entry point that Dataflow's launcher starts. It hands over a job graph and exits, so
 * publishing, the summary and the clean-up are steps of that graph.
 */
public final class FlexTemplate {
  private static final long SMALLEST_SPLIT = 64 << 20;

  /** Each split is listed in the job graph, whose size is limited. */
  private static final long MOST_SPLITS = 2000;

  private FlexTemplate() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    try {
      launch(arguments);
    } catch (InvalidInputException e) {
      e.problems().forEach(System.err::println);
      System.exit(2);
    }
    // The launcher waits for this process, which a driver's thread could keep alive.
    System.exit(0);
  }

  /**
   * Plans the job and hands it to the runner, without waiting for it.
   *
   * @throws InvalidInputException if the job is refused
   */
  public static void launch(String... arguments) throws IOException, InterruptedException {
    TemplateOptions options = options(arguments);
    Location.useFileSystems(options);
    JobPlan plan = planInTime(options);
    plan.warnings()
        .forEach(warning -> LoggerFactory.getLogger(FlexTemplate.class).warn("{}", warning));
    List<Location> summaries = Stream.ofNullable(options.getSummary()).map(Location::of).toList();
    if (plan.sinks().isEmpty() && plan.quality().isEmpty()) {
      throw TemplateJob.usage("The job writes nothing: give it sinks");
    }
    plan.refuseLiteralSecrets();
    summaries.forEach(plan::refuseOverwriting);
    refuseLocalFiles(plan, summaries);
    plan.quality().requireHistory();
    Destinations destinations = new Destinations(summaries, null, history(plan));
    Pipeline pipeline = Pipeline.create(options);
    JobGraph.build(
            pipeline, plan, RunId.startingAt(plan.startTime()), tuning(plan, options), destinations)
        .finishInGraph();
    var unused = pipeline.run();
  }

  private static TemplateOptions options(String[] arguments) {
    // Dataflow's form sends a field that was left blank as an empty value.
    String[] given =
        Stream.of(arguments)
            .filter(argument -> !argument.matches("--\\w+="))
            .toArray(String[]::new);
    TemplateOptions options;
    try {
      options = PipelineOptionsFactory.fromArgs(given).as(TemplateOptions.class);
    } catch (IllegalArgumentException e) {
      throw TemplateJob.usage(String.valueOf(e.getMessage()));
    }
    if (Stream.of(given).noneMatch(argument -> argument.startsWith("--runner="))) {
      options.setRunner(DataflowRunner.class);
    }
    if (options.getGcsUploadBufferSizeBytes() == null) {
      // Each open file takes this much of a worker's memory, and 64 MB otherwise.
      options.setGcsUploadBufferSizeBytes(8 << 20);
    }
    return options;
  }

  /** Dataflow ends a launch after 12 minutes without saying what it was waiting for. */
  private static JobPlan planInTime(TemplateOptions options)
      throws IOException, InterruptedException {
    ExecutorService thread =
        Executors.newSingleThreadExecutor(new ThreadFactoryBuilder().setDaemon(true).build());
    try {
      return thread
          .submit(() -> Preparation.prepare(TemplateJob.of(options), Instant.now()))
          .get(options.getPlanningSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IOException(e.getCause().getMessage(), e);
    } catch (TimeoutException e) {
      throw new InvalidInputException(
          "LIMIT_EXCEEDED",
          "Planning took more than " + options.getPlanningSeconds() + " seconds",
          "Check that the launcher can reach every source and sink, read fewer files in one job, or raise planningSeconds.");
    } finally {
      thread.shutdownNow();
    }
  }

  /** A worker would write to its own disk, and the job would succeed with its rows lost. */
  private static void refuseLocalFiles(JobPlan plan, List<Location> summaries) {
    List<@Nullable Location> files = new ArrayList<>();
    plan.sources().forEach(source -> files.addAll(source.source().files()));
    plan.sinks().forEach(sink -> files.add(sink.sink().location()));
    files.add(plan.errors().location());
    files.addAll(summaries);
    Quality.Keeping keeping = plan.quality().history();
    if (keeping != null && keeping.required()) {
      files.add(keeping.history().folder());
    }
    for (Location file : files) {
      if (file != null && file.isLocal()) {
        throw new InvalidInputException(
            "LOCAL_FILE",
            "Dataflow's workers cannot reach the local path " + file,
            file.equals(plan.errors().location())
                ? "Say where rejected rows go with the parameter errors."
                : "Use a gs:// URI.");
      }
    }
  }

  /** A job file inside the image has no place beside it that outlasts a worker. */
  private static @Nullable History history(JobPlan plan) {
    Quality.Keeping keeping = plan.quality().history();
    return keeping == null || keeping.history().folder().isLocal() ? null : keeping.history();
  }

  private static GraphContext.Tuning tuning(JobPlan plan, TemplateOptions options) {
    long known =
        plan.sources().stream()
            .mapToLong(node -> node.source().estimatedBytes())
            .filter(bytes -> bytes != Long.MAX_VALUE)
            .sum();
    long splitBytes = Math.max(SMALLEST_SPLIT, known / MOST_SPLITS);
    long splits = SourceNode.estimatedBytes(plan.sources()) / splitBytes;
    return new GraphContext.Tuning(
        options.getFuse(), splitBytes, (int) Longs.constrainToRange(splits, 4, 256), null);
  }
}
