package dev.winnow.runners.launch;

import com.google.common.math.LongMath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.extensions.gcp.options.GcsOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** The Beam options with which a job runs well, unless the user gives others. */
final class RunnerDefaults {
  /** Flink would judge by the size of the splits, which is tiny, that one worker is enough. */
  private static final String FLINK_CONFIGURATION =
      "execution.batch.adaptive.auto-parallelism.enabled: false\n";

  /** Everything of the embedded cluster stays on loopback and in the run's own scratch folder. */
  private static final String EMBEDDED_FLINK_CONFIGURATION =
      """
      jobmanager.bind-host: localhost
      jobmanager.rpc.address: localhost
      taskmanager.bind-host: localhost
      taskmanager.host: localhost
      rest.bind-address: localhost
      rest.address: localhost
      rest.bind-port: '0'
      taskmanager.memory.managed.size: %2$sm
      taskmanager.network.compression.codec: NONE
      taskmanager.memory.network.min: %3$sm
      taskmanager.memory.network.max: %3$sm
      taskmanager.network.sort-shuffle.min-parallelism: 9
      io.tmp.dirs: '%1$s'
      web.tmpdir: '%1$s'
      """;

  /** Each output of a chain takes a few buffers; with few slots fewer, as it is then not sorted. */
  private static final int NETWORK_MEGABYTES_PER_SLOT = 24;

  /** All shuffles of a job share a slot's memory for sorting, which lies outside the heap. */
  private static final int SORT_MEGABYTES_PER_SLOT = 32;

  /**
   * Beam passes a side input through Flink's sorter as one record, which must fit the sorter's
   * share. This allows for compressed sources and for other shuffles. Memory that is not filled
   * costs nothing.
   */
  private static final int SORT_BYTES_PER_HELD_BYTE = 64;

  private RunnerDefaults() {}

  /** {@code heldBytes} is the size of the sources of lookups and of broadcast inputs. */
  static Map<String, String> of(
      Runner runner, BeamArguments arguments, Path scratch, long heldBytes) throws IOException {
    OptionTypes.awaitStart();
    String cores = Integer.toString(Runtime.getRuntime().availableProcessors());
    Map<String, String> defaults = new LinkedHashMap<>();
    PipelineOptionsFactory.register(GcsOptions.class);
    // Each open gs:// file takes this much memory, and 64 MB otherwise.
    defaults.put("gcsUploadBufferSizeBytes", Integer.toString(8 << 20));
    if (runner == Runner.DIRECT) {
      PipelineOptionsFactory.register(DirectOptions.class);
      defaults.put("runner", "org.apache.beam.runners.direct.DirectRunner");
      // These checks copy every batch. The tests keep them on.
      defaults.put("enforceImmutability", "false");
      defaults.put("enforceEncodability", "false");
      defaults.put("targetParallelism", cores);
      return defaults;
    }
    if (runner.isFlink(arguments)) {
      PipelineOptionsFactory.register(FlinkPipelineOptions.class);
      defaults.put("runner", "org.apache.beam.runners.flink.FlinkRunner");
      defaults.put("parallelism", cores);
      // Batches are immutable, so operators can share them.
      defaults.put("fasterCopy", "true");
      defaults.put("objectReuse", "true");
      // Only the DataStream translation chains a DoFn that has several outputs.
      defaults.put("useDataStreamForBatch", "true");
      // A bundle becomes a part of a folder.
      defaults.put("maxBundleTimeMills", "600000");
      String folder = scratch.toString().replace("'", "''");
      long slots =
          Math.max(
              2, Long.parseLong(Objects.requireNonNullElse(arguments.get("parallelism"), cores)));
      String embedded =
          runner == Runner.REMOTE
              ? ""
              : EMBEDDED_FLINK_CONFIGURATION.formatted(
                  folder, slots * sortMegabytes(heldBytes), slots * NETWORK_MEGABYTES_PER_SLOT);
      Files.writeString(scratch.resolve("config.yaml"), FLINK_CONFIGURATION + embedded);
      defaults.put("flinkConfDir", scratch.toString());
    }
    if (runner == Runner.EMBEDDED_FLINK) {
      defaults.put("flinkMaster", "[local]");
      defaults.put("disableMetrics", "true");
      // Nothing is shipped, and an empty list would make Beam scan the class path.
      defaults.put("filesToStage", scratch.resolve("config.yaml").toString());
    }
    return defaults;
  }

  private static long sortMegabytes(long heldBytes) {
    long forSideInputs =
        Math.min(
            LongMath.saturatedMultiply(heldBytes, SORT_BYTES_PER_HELD_BYTE),
            Runtime.getRuntime().maxMemory());
    return SORT_MEGABYTES_PER_SLOT + (forSideInputs >> 20);
  }
}
