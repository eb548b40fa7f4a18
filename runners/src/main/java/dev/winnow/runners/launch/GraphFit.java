package dev.winnow.runners.launch;

import dev.winnow.pipeline.node.GraphContext;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.runners.fusion.Fusion;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;

/** Fits a job's graph to its runner. */
record GraphFit(JobPlan plan, BeamArguments arguments) {
  /** Beam's connectors use state and windows, and Direct's checks would not see into a stage. */
  boolean canFuse() {
    return Stream.of("enforceImmutability", "enforceEncodability")
            .map(arguments::get)
            .noneMatch("true"::equals)
        && !plan.errors().usesBeamConnector()
        && plan.sinks().stream().noneMatch(planned -> planned.sink().usesBeamConnector());
  }

  Pipeline apply(Pipeline graph, Runner runner, GraphContext.Tuning tuning, Path scratch) {
    if (runner == Runner.DIRECT) {
      spareIdleThreads(graph);
      return canFuse() ? Fusion.forDirect(graph, scratch, tuning.parallelism()) : graph;
    }
    return runner.isFlink(arguments) && tuning.fuse() && canFuse() ? Fusion.forFlink(graph) : graph;
  }

  /** A thread of Direct's that has no bundle polls for one, which costs a core and much garbage. */
  private void spareIdleThreads(Pipeline graph) {
    if (arguments.get("targetParallelism") == null
        && plan.sources().size() == 1
        && plan.sinks().size() == 1
        && !Fusion.fansOut(graph)) {
      graph.getOptions().as(DirectOptions.class).setTargetParallelism(1);
    }
  }
}
