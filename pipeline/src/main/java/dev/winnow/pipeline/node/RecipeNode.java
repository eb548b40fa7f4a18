package dev.winnow.pipeline.node;

import com.google.common.collect.ImmutableMap;
import dev.winnow.beam.Feed;
import dev.winnow.beam.Flow;
import dev.winnow.beam.Lookup;
import dev.winnow.beam.RecipeTransform;
import dev.winnow.data.Batch;
import dev.winnow.data.Schema;
import dev.winnow.data.SchemaEvidence;
import dev.winnow.directive.LookupTable;
import dev.winnow.location.Location;
import dev.winnow.recipe.RecipeExecutor;
import dev.winnow.recipe.RecipePlan;
import dev.winnow.text.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.values.PCollection;

/** A planned recipe over one input. */
public final class RecipeNode implements Node {
  /** A lookup's rows, their key column, and their schema as far as planning knows it. */
  record Entries(Node from, String key, Schema schema) {
    /** Lookups over sources up to this size are read before the run too, and never spilled. */
    private static final long SMALL_BYTES = 4 << 20;

    static boolean isSmall(Node from) {
      return SourceNode.estimatedBytes(SourceNode.feeding(List.of(from))) <= SMALL_BYTES;
    }

    Lookup sideInput(String step, String name, GraphContext graph) {
      String transform = step + "/Lookup " + name;
      PCollection<Batch> batches = graph.flow(from).unsettled();
      Location folder = graph.tuning().lookupFolder();
      return folder == null || isSmall(from)
          ? Lookup.of(transform, name, key, schema, batches)
          : Lookup.through(folder, transform, name, key, schema, batches);
    }

    LookupTable table(String name, List<Batch> batches) {
      return LookupTable.of(name, batches, schema, key);
    }
  }

  private final RecipePlan plan;
  private final Node input;
  private final ImmutableMap<String, Entries> lookups;
  private final boolean hasEffects;

  /** A source's values keep their own types within a recipe, which saves a pass over them. */
  private final boolean takesUnsettledRows;

  RecipeNode(RecipePlan plan, Node input, Map<String, Entries> lookups, boolean hasEffects) {
    this(plan, input, lookups, hasEffects, input instanceof SourceNode && !plan.readsOpenLayout());
  }

  private RecipeNode(
      RecipePlan plan,
      Node input,
      Map<String, Entries> lookups,
      boolean hasEffects,
      boolean takesUnsettledRows) {
    this.takesUnsettledRows = takesUnsettledRows;
    this.plan = plan;
    this.input = input;
    this.lookups = ImmutableMap.copyOf(lookups);
    this.hasEffects = hasEffects;
  }

  @Override
  public String name() {
    return plan.stepName();
  }

  @Override
  public String describe() {
    return "recipe";
  }

  @Override
  public Schema schema() {
    return plan.output();
  }

  @Override
  public List<Node> inputs() {
    return List.of(input);
  }

  @Override
  public List<Node> lookups() {
    return lookups.values().stream().map(Entries::from).toList();
  }

  @Override
  public List<String> directives() {
    return plan.directives();
  }

  @Override
  public List<Problem> warnings() {
    return plan.warnings();
  }

  @Override
  public boolean hasEffects() {
    return hasEffects;
  }

  @Override
  public Flow build(GraphContext graph) {
    List<Lookup> sideInputs = new ArrayList<>();
    lookups.forEach((lookup, entries) -> sideInputs.add(entries.sideInput(name(), lookup, graph)));
    Flow flow = graph.flow(input);
    Feed rows = takesUnsettledRows ? flow.unsettledFeed() : flow.feed(graph.ledger());
    RecipeTransform transform = new RecipeTransform(plan, sideInputs);
    return graph.tuning().fuse()
        ? transform.fused(graph.ledger(), rows)
        : transform.unfused(graph.ledger(), rows.batches());
  }

  @Override
  public List<Batch> evaluate(Evaluator evaluator) {
    Map<String, LookupTable> tables = new HashMap<>();
    lookups.forEach(
        (lookup, entries) ->
            tables.put(lookup, entries.table(lookup, evaluator.whole().unsettled(entries.from))));
    List<Batch> results = new ArrayList<>();
    SchemaEvidence evidence = new SchemaEvidence();
    try (RecipeExecutor executor = new RecipeExecutor(plan)) {
      for (Batch batch :
          takesUnsettledRows ? evaluator.unsettled(input) : List.of(evaluator.rows(input))) {
        executor.finish(
            executor.start(batch),
            tables,
            evaluator.tally(),
            outcome -> {
              evaluator.hold(name(), outcome.rows());
              outcome.addTo(evidence);
              results.add(outcome.rows());
              evaluator.reject(name(), outcome.rejects());
            });
      }
    }
    return List.of(evaluator.settle(name(), results, schema(), evidence));
  }

  /** The input's columns that the recipe reads or keeps. */
  public List<String> usedColumns() {
    return plan.usedColumns();
  }

  /** The step over other rows of the kind that its input gives. */
  public RecipeNode over(Node rows) {
    return new RecipeNode(plan, rows, lookups, hasEffects, takesUnsettledRows);
  }
}
