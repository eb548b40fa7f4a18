package dev.winnow.pipeline.summary;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.graph.Traverser;
import dev.winnow.pipeline.summary.RunSummary.NodeSummary;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The share of records that fail on their way to a sink or step. Each way is measured alone, as a
 * record that two branches reject is still one record.
 *
 * @param read at least 1, and at least {@code failed}
 */
public record ErrorRate(long failed, long read) {
  public static ErrorRate of(long failed, long read) {
    // Rows that a step made of one record may all fail.
    return new ErrorRate(Math.min(failed, read), Math.max(1, read));
  }

  /** That of the sink, or the step that none takes, for which it is highest. */
  public static ErrorRate of(RunSummary run) {
    List<NodeSummary> nodes = Stream.concat(run.sources().stream(), run.steps().stream()).toList();
    Stream<NodeSummary> untaken =
        nodes.stream()
            .filter(
                node ->
                    Stream.concat(nodes.stream(), run.sinks().stream())
                        .noneMatch(taker -> names(inputsAndLookups(taker), node)));
    return Stream.concat(run.sinks().stream(), untaken)
        .map(end -> towards(end, nodes, run.sources()))
        .max(Comparator.comparingDouble(ErrorRate::share))
        .orElse(of(0, 0));
  }

  public double share() {
    return (double) failed / read;
  }

  private static ErrorRate towards(
      NodeSummary end, List<NodeSummary> nodes, List<NodeSummary> sources) {
    Set<NodeSummary> main = upstream(end, nodes, NodeSummary::from);
    long failed = 0;
    long read = 0;
    for (NodeSummary node : upstream(end, nodes, ErrorRate::inputsAndLookups)) {
      long failures = node.errors() + node.skipped();
      failed += failures;
      // As in the summary's totals, only those of a lookup's records count as read that fail.
      read += !main.contains(node) ? failures : sources.contains(node) ? node.read() : 0;
    }
    return of(failed, read);
  }

  private static Set<NodeSummary> upstream(
      NodeSummary end, List<NodeSummary> nodes, Function<NodeSummary, Iterable<String>> taken) {
    return ImmutableSet.copyOf(
        Traverser.<NodeSummary>forGraph(
                taker -> nodes.stream().filter(node -> names(taken.apply(taker), node)).toList())
            .breadthFirst(end));
  }

  private static Iterable<String> inputsAndLookups(NodeSummary node) {
    return Iterables.concat(node.from(), node.lookups());
  }

  /** Also as in {@code NAME.errors}. */
  private static boolean names(Iterable<String> taken, NodeSummary node) {
    return Iterables.any(
        taken, name -> name.equals(node.name()) || name.startsWith(node.name() + "."));
  }
}
