package dev.winnow.pipeline.node;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Batch;
import dev.winnow.data.Schema;
import dev.winnow.keyed.Input;
import dev.winnow.keyed.KeyedTransform;
import dev.winnow.sort.Sort;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A planned dedupe, aggregate or join: a step whose rows depend on more than one input row. */
public final class KeyedNode implements Node {
  private final String name;
  private final ImmutableList<Node> inputs;
  private final ImmutableList<Node> held;
  private final KeyedTransform transform;
  private final @Nullable Sort sort;
  private final int partitions;

  KeyedNode(
      String name,
      List<Node> inputs,
      List<Node> held,
      KeyedTransform transform,
      @Nullable Sort sort,
      int partitions) {
    this.name = name;
    this.inputs = ImmutableList.copyOf(inputs);
    this.held = ImmutableList.copyOf(held);
    this.transform = transform;
    this.sort = sort;
    this.partitions = partitions;
    for (int i = 0; i < inputs.size(); i++) {
      inputs.get(i).demand(transform.usedColumns(i), Map.of());
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String describe() {
    return transform.describe();
  }

  @Override
  public Schema schema() {
    return transform.output();
  }

  @Override
  public List<Node> inputs() {
    return inputs;
  }

  @Override
  public List<Node> held() {
    return held;
  }

  /** A join places rows that are no streamed input's after all that are. */
  @Override
  public int sourceNumbers() {
    return Node.sourceNumbers(inputs) + 1;
  }

  @Override
  public Flow build(GraphContext graph) {
    Ledger ledger = graph.ledger();
    List<Input> rows = inputs.stream().map(input -> Input.of(ledger, graph.flow(input))).toList();
    PCollection<Batch> result = transform.expand(ledger, rows, partitions);
    if (sort != null) {
      Flow unsorted = new Flow(name + " unsorted", result, schema(), null);
      result = sort.expand(ledger, unsorted.settled(ledger).batches(), partitions);
    }
    return new Flow(name, result, schema(), null);
  }

  @Override
  public List<Batch> evaluate(Evaluator evaluator) {
    // The first rows of two inputs would seldom match, so the others are read whole if small.
    List<Batch> rows =
        inputs.stream()
            .map(
                input ->
                    input.equals(inputs.get(0)) || !JoinStep.isSmall(input)
                        ? evaluator.rows(input)
                        : evaluator.whole().rows(input))
            .toList();
    Batch result =
        transform.evaluate(rows, evaluator.tally(), rejects -> evaluator.reject(name, rejects));
    return List.of(
        sort == null
            ? result
            : sort.evaluate(
                evaluator.settle(name, List.of(result), schema(), null), evaluator.tally()));
  }
}
