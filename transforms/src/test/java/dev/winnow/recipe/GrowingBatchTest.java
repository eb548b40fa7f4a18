package dev.winnow.recipe;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.Test;

/**
 * A batch that a recipe makes too large runs in parts, and gives what it would have given whole.
 */
public class GrowingBatchTest {
  private static final long MOST_BYTES = 32 << 20;

  @Test
  public void rowsThatMultiply() {
    assertSameInParts(
        "set-variable n exp:{a.length()}\nsend-to-error exp:{n == 0}\nset-column :b a\nsplit-to-rows :a ','\nsplit-to-rows :b ','\nset-column :c n",
        9,
        row -> row % 4 == 1 ? "" : (row + ",").repeat(500));
  }

  @Test
  public void valuesThatGrow() {
    assertSameInParts("set-column :a a + a\n".repeat(16), 400, row -> row + "x");
  }

  @Test
  public void oneWideRowAmongManyNarrowOnes() {
    assertSameInParts("split-to-columns :a ','", 2000, row -> row == 900 ? "x,".repeat(3000) : "y");
  }

  @Test
  public void oneRowWhoseCopiesRepeatALargeValue() {
    assertSameInParts("set-column :b a\nsplit-to-rows :a ','", 1, row -> "abcd,".repeat(3000));
  }

  private static void assertSameInParts(String recipe, int size, IntFunction<String> value) {
    ColumnBuilder values = ColumnBuilder.of(Type.STRING, size);
    for (int row = 0; row < size; row++) {
      values.set(row, value.apply(row));
    }
    Batch input =
        Batch.of(
            List.of("a"),
            List.of(values.build(size)),
            Origins.numbered("in", 1, size),
            Position.FIRST);
    RecipePlan plan =
        RecipePlan.of(
            Recipe.parse(recipe),
            RecipeContext.startingNow("step"),
            input.schema(),
            Map.of(),
            new HeaderSource.Unordered(null, ""));
    Tally expected = new Tally();
    Outcome whole = new RecipeExecutor(plan).run(input, Map.of(), expected);

    // Fused, and with the last directive apart.
    for (int cut : new int[] {0, plan.size() - 1}) {
      Tally counts = new Tally();
      List<Batch> parts = new ArrayList<>();
      List<Object> errors = new ArrayList<>();
      Consumer<RecipeState> rest =
          state ->
              new RecipeExecutor(plan, cut, plan.size())
                  .finish(
                      state,
                      Map.of(),
                      counts,
                      outcome -> {
                        outcome.forEachBatch(parts::add);
                        errors.addAll(outcome.rejects().toBatch("step").rows());
                      });
      RecipeExecutor first = new RecipeExecutor(plan, 0, cut);
      if (cut == 0) {
        rest.accept(first.start(input));
      } else {
        first.advance(
            first.start(input),
            Map.of(),
            counts,
            advanced -> {
              errors.addAll(advanced.rejects().toBatch("step").rows());
              rest.accept(advanced.state());
            });
      }

      assertThat(Lists.transform(parts, Batch::position))
          .hasSizeGreaterThan(1)
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(errors).isEqualTo(whole.rejects().toBatch("step").rows());
      for (int directive = -1; directive < plan.size(); directive++) {
        Tally.Scope scope = new Tally.Scope("step", directive);
        assertThat(counts.counters(scope)).isEqualTo(expected.counters(scope));
      }
      assertSameRows(parts, whole.rows());
    }
  }

  private static void assertSameRows(List<Batch> parts, Batch whole) {
    int first = 0;
    for (Batch part : parts) {
      assertThat(part.columns().stream().mapToLong(Column::weight).sum()).isLessThan(MOST_BYTES);
      Batch expected = whole.select(IntStream.range(first, first + part.size()).toArray());
      assertThat(part.origins().lines()).isEqualTo(expected.origins().lines());
      for (int i = 0; i < whole.schema().size(); i++) {
        Column column = part.find(whole.schema().field(i).name());
        Column wanted = expected.column(i);
        assertThat(
                IntStream.range(0, part.size())
                    .allMatch(
                        row ->
                            Objects.equals(
                                wanted.get(row), column == null ? null : column.get(row))))
            .isTrue();
      }
      first += part.size();
    }
    assertThat(first).isEqualTo(whole.size());
  }
}
