package dev.winnow.runners.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import dev.winnow.io.sink.RunId;
import dev.winnow.location.Location;
import dev.winnow.pipeline.graph.Destinations;
import dev.winnow.pipeline.graph.JobGraph;
import dev.winnow.pipeline.graph.Recorder;
import dev.winnow.pipeline.history.RunRecord;
import dev.winnow.pipeline.node.GraphContext;
import dev.winnow.pipeline.node.Node;
import dev.winnow.pipeline.node.SourceNode;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.plan.Quality;
import dev.winnow.pipeline.summary.RunSummary;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.math.RoundingMode;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** One run of a plan, from claiming its outputs to reading its summary. */
public final class Launch {
  private static final long SMALLEST_SPLIT = 8 << 20;
  private static final long LARGEST_SPLIT = 64 << 20;

  /** Direct spends some 60 ms on each split, and never retries one. */
  private static final int MOST_DIRECT_ROUNDS = 4;

  private final JobPlan plan;
  private final BeamArguments arguments;
  private final long inputBytes;
  private final GraphFit fit;
  private final Runner runner;
  private @Nullable RunRecord record;

  public Launch(JobPlan plan, BeamArguments arguments) {
    this.plan = plan;
    this.arguments = arguments;
    this.inputBytes = SourceNode.estimatedBytes(plan.sources());
    this.fit = new GraphFit(plan, arguments);
    this.runner = Runner.choose(arguments, inputBytes, fit.canFuse());
    if (runner == Runner.REMOTE) {
      plan.refuseLiteralSecrets();
    }
  }

  public Runner runner() {
    return runner;
  }

  /** The largest input for which Direct would be this job's default. */
  public long directLimit() {
    return Runner.directLimit(fit.canFuse());
  }

  /** {@link Long#MAX_VALUE} if unknown. */
  public long inputBytes() {
    return inputBytes;
  }

  /** All that is known of the run, also of one that broke; null if none has started. */
  public @Nullable RunRecord record() {
    return record;
  }

  /**
   * Runs the job and waits for it. If it cannot finish, earlier output is as it was.
   *
   * @param splitBytes null to derive it from the input's size
   * @param summaryFile gets the summary, also of a run that fails; may be null
   * @throws InvalidInputException if it is refused before it starts
   */
  public RunSummary run(boolean fuse, @Nullable Long splitBytes, @Nullable Location summaryFile)
      throws IOException {
    RunId run = RunId.startingAt(plan.startTime());
    try (Cleanup cleanup = new Cleanup()) {
      Path scratch = cleanup.scratch();
      Map<String, String> defaults =
          RunnerDefaults.of(
              runner, arguments, scratch, SourceNode.estimatedBytes(SourceNode.feeding(held())));
      FlinkCluster cluster = FlinkCluster.of(runner, arguments);
      if (cluster != null) {
        defaults.putAll(cluster.defaults(plan.name() + "-" + run));
        cluster.configure(scratch.resolve("config.yaml"));
      }
      PipelineOptions options = arguments.toOptions(defaults);
      Location.useFileSystems(options);
      plan.quality().requireHistory();
      cleanup.add(plan.claim());
      Location result = resultFile(scratch, run);
      cleanup.add(() -> Location.delete(List.of(result)));
      Pipeline pipeline = Pipeline.create(options);
      // A remote worker's disk is not the one on which the user looks for the summary.
      boolean relayed = summaryFile != null && summaryFile.isLocal() && runner == Runner.REMOTE;
      List<Location> summaries = summaryFile == null || relayed ? List.of() : List.of(summaryFile);
      Location lookups =
          runner != Runner.REMOTE
              ? Location.of(scratch.resolve("lookups").toString())
              : cluster == null ? null : lookupFolder(cleanup, result.parent(), run);
      GraphContext.Tuning tuning = tuning(fuse, splitBytes, defaults.get("parallelism"), lookups);
      JobGraph graph =
          JobGraph.build(pipeline, plan, run, tuning, new Destinations(summaries, result, null));
      cleanup.add(graph::cleanUp);
      if (cluster != null) {
        cleanup.add(cluster::cancel);
      }
      Pipeline runnable = fit.apply(pipeline, runner, tuning, scratch);
      try {
        runnable.run().waitUntilFinish();
        return keep(readResult(result), relayed ? summaryFile : null).summary();
      } catch (RuntimeException e) {
        String causes = plan.ending().after().run(RunFailedException.explain(e));
        var unused = keep(Recorder.of(plan, run).broken(requireNonNull(causes)), summaryFile);
        throw new RunFailedException(causes, e);
      }
    }
  }

  private List<Node> held() {
    return plan.nodes().stream().flatMap(node -> node.held().stream()).toList();
  }

  /** Adds the run to the job's history, which workers may not be able to reach. */
  private RunRecord keep(RunRecord run, @Nullable Location summaryFile) throws IOException {
    Quality.Keeping keeping = plan.quality().history();
    record = keeping == null ? run : keeping.history().tryToAdd(run);
    if (summaryFile != null) {
      summaryFile.replace(record.summaryJson().getBytes(UTF_8));
    }
    return record;
  }

  /** Where the last step leaves the summary for this process: a place that both can reach. */
  private Location resultFile(Path scratch, RunId run) {
    if (runner != Runner.REMOTE) {
      return Location.of(scratch.resolve("summary.json").toString());
    }
    String name = ".summary-" + run + ".json";
    Location errors = plan.errors().location();
    String temporary = arguments.get("tempLocation");
    if (errors != null) {
      return errors.parent().child(name);
    }
    if (temporary != null) {
      return Location.of(temporary).child(name);
    }
    throw new InvalidInputException(
        "INVALID_OPTION",
        "The workers have no place in which to leave the summary",
        "Pass --tempLocation with a folder that they and this process can reach.");
  }

  /** A hidden folder in one that the workers can reach, if the job has lookups. */
  private @Nullable Location lookupFolder(Cleanup cleanup, Location shared, RunId run) {
    if (plan.nodes().stream().allMatch(node -> node.lookups().isEmpty())) {
      return null;
    }
    Location folder = shared.child(".lookups-" + run);
    cleanup.add(
        () -> {
          Location.delete(folder.listWithin().stream().map(Location.Entry::location).toList());
          if (folder.isLocal()) {
            Files.deleteIfExists(Path.of(folder.path()));
          }
        });
    return folder;
  }

  private static RunRecord readResult(Location result) throws IOException {
    if (!result.isFile()) {
      throw new IOException(
          "The job ended, but its summary is not at "
              + result
              + ". On a cluster, a local path must lie on a file system that all machines share");
    }
    try (InputStream in = Channels.newInputStream(result.open())) {
      return RunRecord.fromJson(new String(in.readAllBytes(), UTF_8));
    }
  }

  private GraphContext.Tuning tuning(
      boolean fuse,
      @Nullable Long splitBytes,
      @Nullable String usualParallelism,
      @Nullable Location lookups) {
    String given = arguments.get("parallelism");
    String stated = given == null ? usualParallelism : given;
    int workers =
        stated == null
            ? Runtime.getRuntime().availableProcessors()
            : Math.max(1, Integer.parseInt(stated));
    if (splitBytes != null) {
      return new GraphContext.Tuning(fuse, splitBytes, workers, lookups);
    }
    // Workers take splits in turn, so each should get the same number.
    long rounds = LongMath.divide(inputBytes, workers * LARGEST_SPLIT, RoundingMode.UP);
    if (runner == Runner.DIRECT && fit.canFuse() && inputBytes != Long.MAX_VALUE) {
      rounds = Math.min(rounds, MOST_DIRECT_ROUNDS);
    }
    long even = inputBytes / (Math.max(1, rounds) * workers) + 1;
    return new GraphContext.Tuning(fuse, Math.max(SMALLEST_SPLIT, even), workers, lookups);
  }
}
