package dev.winnow.pipeline.node;

import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Batch;
import dev.winnow.location.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The graph that nodes add themselves to, each once. */
public final class GraphContext {
  private final Ledger ledger;
  private final Tuning tuning;
  private final Map<String, Flow> flows = new HashMap<>();
  private final Map<String, List<PCollection<Batch>>> errors = new HashMap<>();

  /**
   * Choices that change a graph's shape and not its result.
   *
   * @param fuse whether a recipe is one DoFn, and not one for each directive
   * @param splitBytes about how much of a file one worker reads at a time
   * @param parallelism how many workers are expected
   * @param lookupFolder where all workers can leave large lookups for each other; null to pass them
   *     as side inputs
   */
  public record Tuning(
      boolean fuse, long splitBytes, int parallelism, @Nullable Location lookupFolder) {}

  public GraphContext(Ledger ledger, Tuning tuning) {
    this.ledger = ledger;
    this.tuning = tuning;
  }

  public Ledger ledger() {
    return ledger;
  }

  public Tuning tuning() {
    return tuning;
  }

  public Flow flow(Node node) {
    Flow flow = flows.get(node.name());
    if (flow == null) {
      flow = node.build(this);
      flows.put(node.name(), flow);
      // Settling its schema may add errors later, which no step takes.
      if (!flow.schema().isDetermined()) {
        errors.put(node.name(), ledger.errorsOf(node.name()));
      }
    }
    return flow;
  }

  /** The records of the input rows that the node rejects. */
  List<PCollection<Batch>> errors(Node node) {
    var unused = flow(node).unsettled();
    return errors.getOrDefault(node.name(), ledger.errorsOf(node.name()));
  }

  /** The node's rows, all in one schema. */
  public Flow.Settled settled(Node node) {
    return flow(node).settled(ledger);
  }

  /** The node's rows for a check or chart, which must not cost a source a pass or a row. */
  public PCollection<Batch> observed(Node node) {
    return node instanceof SourceNode ? flow(node).unsettled() : settled(node).batches();
  }
}
