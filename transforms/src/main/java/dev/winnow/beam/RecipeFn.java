package dev.winnow.beam;

import com.google.common.collect.ImmutableList;
import dev.winnow.data.Batch;
import dev.winnow.directive.LookupTable;
import dev.winnow.recipe.RecipeExecutor;
import dev.winnow.recipe.RecipePlan;
import dev.winnow.recipe.RecipeState;
import java.util.List;
import java.util.Map;

/** Some or all of a recipe's directives, as a DoFn from batches or states to batches or states. */
final class RecipeFn<InputT, OutputT> extends AccountingFn<InputT, OutputT> {
  private final RecipePlan plan;
  private final int from;
  private final int to;
  private final ImmutableList<Lookup> lookups;
  private transient RecipeExecutor executor;
  private transient LookupTables tables;

  RecipeFn(RecipePlan plan, int from, int to, List<Lookup> lookups) {
    super(plan.stepName());
    this.plan = plan;
    this.from = from;
    this.to = to;
    this.lookups = ImmutableList.copyOf(lookups);
  }

  @Setup
  public void setUp() {
    tables = new LookupTables(lookups);
    executor = new RecipeExecutor(plan, from, to);
  }

  @Override
  @SuppressWarnings("unchecked") // RecipeTransform picks the types by the same tests.
  protected void process(InputT element, Outputs<OutputT> out) {
    Map<String, LookupTable> loaded = tables.get(out::sideInput);
    RecipeState state = from == 0 ? executor.start((Batch) element) : (RecipeState) element;
    if (to < plan.directives().size()) {
      executor.advance(
          state,
          loaded,
          out.tally(),
          advanced -> {
            out.errors(advanced.rejects());
            out.emit((OutputT) advanced.state());
          });
      return;
    }
    executor.finish(
        state,
        loaded,
        out.tally(),
        outcome -> {
          if (!plan.output().isDetermined()) {
            outcome.addTo(out.evidence());
          }
          out.errors(outcome.rejects());
          outcome.forEachBatch(rows -> out.emit((OutputT) rows));
        });
  }

  @Teardown
  public void tearDown() {
    if (executor != null) {
      tables.close();
      executor.close();
    }
  }
}
