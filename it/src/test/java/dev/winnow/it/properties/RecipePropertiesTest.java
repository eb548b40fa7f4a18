package dev.winnow.it.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.winnow.cases.CaseRunner;
import dev.winnow.cases.RecipeCase;
import dev.winnow.cases.Result;
import dev.winnow.data.Batch;
import dev.winnow.data.Tally;
import dev.winnow.directive.Category;
import dev.winnow.directive.LookupTable;
import dev.winnow.recipe.HeaderSource;
import dev.winnow.recipe.Outcome;
import dev.winnow.recipe.Recipe;
import dev.winnow.recipe.RecipeContext;
import dev.winnow.recipe.RecipeExecutor;
import dev.winnow.recipe.RecipePlan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** What holds for any row-wise recipe on any rows. */
public class RecipePropertiesTest {
  private static final int ROWS = 12;

  /** The directives that may leave a row out. */
  private static final ImmutableList<String> FILTERING =
      Stream.concat(
              RandomCases.DIRECTIVES.stream()
                  .filter(directive -> directive.category() == Category.FILTERS)
                  .flatMap(d -> Stream.concat(Stream.of(d.name()), d.aliases().stream())),
              Stream.of("parse-as-csv", "split-to-rows", "set-record-delim"))
          .collect(ImmutableList.toImmutableList());

  @Rule public final Timeout timeout = Seeds.timeout();

  @Test
  public void everyRowIsWrittenFilteredOrAnError() {
    AtomicInteger tried = new AtomicInteger();
    Tally all = new Tally();
    Seeds.check(
        1000,
        random -> {
          RecipeCase test = RandomCases.next(random, ROWS);
          tried.incrementAndGet();
          if (RandomCases.run(test, ROWS).rejection() == null) {
            all.merge(account(test));
          }
        });
    if (Seeds.areMany()) {
      assertThat(List.of(Tally.OUT, Tally.ERRORS, Tally.FILTERED))
          .as("the recipes exercise each outcome")
          .allMatch(counter -> all.get(Tally.Scope.of("step"), counter) > tried.get() / 10);
    }
  }

  @Test
  public void batchSizeLocaleAndZoneMakeNoDifference() {
    Seeds.check(
        600,
        random -> {
          RecipeCase test = RandomCases.next(random, ROWS);
          Result expected = runIn("en-US", "UTC", test, ROWS);
          assertThat(runIn("tr-TR", "Europe/Berlin", test, 1))
              .as("%s%non %s", test.recipe(), test.input())
              .isEqualTo(expected);
          assertThat(runIn("de-DE", "America/Sao_Paulo", test, random.nextInt(2, ROWS)))
              .as("%s%non %s", test.recipe(), test.input())
              .isEqualTo(expected);
        });
  }

  /** Holds the counts against the rows and error records that really came out. */
  private static Tally account(RecipeCase test) {
    Batch input = CaseRunner.batch(test.input());
    Map<String, LookupTable> lookups =
        Maps.transformEntries(
            test.tables(),
            (name, rows) -> {
              Batch entries = CaseRunner.batch(rows);
              return LookupTable.of(name, List.of(entries), entries.schema(), RecipeCase.KEY);
            });
    RecipePlan plan =
        RecipePlan.of(
            Recipe.parseWithFiles("r", test.recipe(), uri -> test.files().get(uri).getBytes(UTF_8)),
            RecipeContext.startingNow("step"),
            input.schema(),
            lookups,
            new HeaderSource.Ordered(List.of(receiver -> receiver.accept(input))));
    Tally tally = new Tally();
    Outcome outcome;
    try (RecipeExecutor executor = new RecipeExecutor(plan)) {
      outcome = executor.run(input, lookups, tally);
    }
    Batch errors = outcome.rejects().toBatch("step");
    List<Long> failed = Arrays.stream(errors.origins().lines()).boxed().toList();
    List<Long> written =
        Arrays.stream(outcome.rows().origins().lines()).distinct().boxed().toList();
    long filtered = 0;
    for (int i = 0; i < plan.directives().size(); i++) {
      if (FILTERING.stream().anyMatch(plan.directives().get(i)::startsWith)) {
        filtered += tally.get(new Tally.Scope("step", i), Tally.FILTERED);
      }
    }

    String about = test.recipe() + "\non " + test.input();
    assertThat(Stream.concat(written.stream(), failed.stream())).as(about).doesNotHaveDuplicates();
    assertThat(written.size() + filtered + failed.size()).as(about).isEqualTo(ROWS);
    assertThat(List.of(Tally.IN, Tally.OUT, Tally.FILTERED, Tally.ERRORS))
        .map(counter -> tally.get(Tally.Scope.of("step"), counter))
        .as(about)
        .containsExactly((long) ROWS, (long) outcome.rows().size(), filtered, (long) failed.size());
    assertThat(errors.rows())
        .as("a directive crashed in %s", test.recipe())
        .noneMatch(error -> "STEP_FAILED".equals(error.getValue("code")));
    return tally;
  }

  private static Result runIn(String language, String zone, RecipeCase test, int batchSize) {
    Locale usualLocale = Locale.getDefault();
    TimeZone usualZone = TimeZone.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    try {
      Result result = RandomCases.run(test, batchSize);
      return new Result(
          result.rows(),
          ImmutableList.sortedCopyOf(
              Comparator.comparing(Result.Failure::position), result.errors()),
          result.rejection());
    } finally {
      Locale.setDefault(usualLocale);
      TimeZone.setDefault(usualZone);
    }
  }
}
