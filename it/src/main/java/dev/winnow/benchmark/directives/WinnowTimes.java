package dev.winnow.benchmark.directives;

import com.google.common.collect.Lists;
import dev.winnow.cases.CaseRunner;
import dev.winnow.data.Batch;
import dev.winnow.data.Struct;
import dev.winnow.data.Tally;
import dev.winnow.directive.LookupTable;
import dev.winnow.recipe.HeaderSource;
import dev.winnow.recipe.Outcome;
import dev.winnow.recipe.Recipe;
import dev.winnow.recipe.RecipeContext;
import dev.winnow.recipe.RecipeExecutor;
import dev.winnow.recipe.RecipePlan;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Times workloads on Winnow's executor, error records included. It takes the result file and, to
 * choose among the directives, a regex.
 */
public final class WinnowTimes {
  private static final Map<String, LookupTable> LOOKUPS = Map.of(Workload.LOOKUP, lookup());

  private WinnowTimes() {}

  public static void main(String[] arguments) throws Exception {
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "warn");
    List<String> lines = new ArrayList<>();
    for (Workload workload : Workload.chosen(arguments)) {
      Batch samples =
          CaseRunner.batch(
              Lists.transform(
                  workload.rows(), row -> new Struct(Workload.COLUMNS, new ArrayList<>(row))));
      try (RecipeExecutor setUp = executor(workload.setUp(), samples)) {
        Batch input = setUp.run(samples, Map.of(), new Tally()).rows();
        try (RecipeExecutor timed = executor(workload.directive(), input)) {
          lines.add(Stopwatch.time(workload, () -> () -> run(timed, input)));
        }
      }
    }
    Files.write(Path.of(arguments[0]), lines);
  }

  private static int run(RecipeExecutor executor, Batch input) {
    Outcome outcome = executor.run(input, LOOKUPS, new Tally());
    var unused = outcome.rejects().toBatch("benchmark");
    return outcome.rows().size();
  }

  private static RecipeExecutor executor(String recipe, Batch input) {
    return new RecipeExecutor(
        RecipePlan.of(
            Recipe.parse(recipe),
            RecipeContext.startingNow("benchmark"),
            input.schema(),
            LOOKUPS,
            new HeaderSource.Unordered(null, "")));
  }

  /** Two fields for each word. Empty values miss. */
  private static LookupTable lookup() {
    List<Struct> entries =
        Samples.words().stream()
            .map(
                word ->
                    new Struct(
                        List.of("key", "code", "label"),
                        new ArrayList<>(List.of(word, word.substring(0, 2), word + " county"))))
            .toList();
    Batch rows = CaseRunner.batch(entries);
    return LookupTable.of(Workload.LOOKUP, List.of(rows), rows.schema(), "key");
  }
}
