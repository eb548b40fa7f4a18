package dev.winnow.beam;

import dev.winnow.data.Batch;
import dev.winnow.recipe.RecipePlan;
import dev.winnow.recipe.RecipeState;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/** Adds a planned recipe to a job's graph. */
public record RecipeTransform(RecipePlan plan, List<Lookup> lookups) {
  /** All directives in one DoFn. */
  public Flow fused(Ledger ledger, Feed input) {
    int to = plan.directives().size();
    List<Lookup> used = usedBy(0, to);
    RecipeFn<Batch, Batch> fn = new RecipeFn<>(plan, 0, to, used);
    return flow(input.into(ledger, plan.stepName(), fn, BatchCoder.of(), views(used)));
  }

  /** A named DoFn for each directive. */
  public Flow unfused(Ledger ledger, PCollection<Batch> input) {
    int last = Math.max(0, plan.directives().size() - 1);
    PCollection<?> elements = input;
    for (int index = 0; index < last; index++) {
      elements = advance(ledger, elements, index);
    }
    return last(ledger, name(last), elements, last);
  }

  private <T> PCollection<RecipeState> advance(Ledger ledger, PCollection<T> input, int index) {
    List<Lookup> used = usedBy(index, index + 1);
    RecipeFn<T, RecipeState> fn = new RecipeFn<>(plan, index, index + 1, used);
    return ledger.apply(name(index), input, fn, new RecipeStateCoder(), views(used)).main();
  }

  private <T> Flow last(Ledger ledger, String name, PCollection<T> input, int from) {
    int to = plan.directives().size();
    List<Lookup> used = usedBy(from, to);
    return flow(
        ledger.apply(
            name, input, new RecipeFn<>(plan, from, to, used), BatchCoder.of(), views(used)));
  }

  private Flow flow(Ledger.Applied<Batch> applied) {
    return new Flow(plan.stepName(), applied.main(), plan.output(), applied.evidence());
  }

  private List<Lookup> usedBy(int from, int to) {
    return lookups.stream().filter(lookup -> plan.usesLookup(lookup.name(), from, to)).toList();
  }

  private static List<PCollectionView<?>> views(List<Lookup> used) {
    return used.stream().<PCollectionView<?>>map(Lookup::view).toList();
  }

  private String name(int index) {
    if (plan.directives().isEmpty()) {
      return plan.stepName();
    }
    String directive = plan.directives().get(index).split("\\s", 2)[0];
    return plan.stepName() + "/" + (index + 1) + " " + directive;
  }
}
