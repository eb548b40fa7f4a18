package dev.winnow.recipe;

import static dev.winnow.cases.Recipes.rows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.cases.CaseRunner;
import dev.winnow.cases.Recipes;
import dev.winnow.cases.Result;
import dev.winnow.data.Batch;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.data.Struct;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.Test;

public class RecipePlanTest {
  private static final Schema HOUSES = Schema.of(List.of("Street_Address", "Price"), Type.STRING);

  @Test
  public void anOldStyleNameWithABlankIsWarnedOf() {
    RecipePlan plan = plan("trim Price\ndrop Street Address", HOUSES);
    assertThat(plan.output().names()).containsExactly("Street_Address", "Price");
    assertThat(plan.problems()).isEmpty();
    assertThat(plan.warnings())
        .singleElement()
        .asString()
        .startsWith("recipe:2:6: There is no column 'Street' here, so the step does nothing")
        .contains("Did you mean 'Street_Address'?", "'Address' is passed over");
  }

  @Test
  public void everyColumnThatCannotExistIsReported() {
    RecipePlan plan =
        plan(
            "split-to-columns Price ,\ntrim Price_7\ntrim Prize\nhash cost MD5\ndrop Price\ntrim Price",
            HOUSES);
    assertThat(plan.warnings())
        .extracting(w -> "" + w.span())
        .containsExactly("recipe:3:6", "recipe:6:6");
    assertThat(plan.problems())
        .singleElement()
        .asString()
        .contains("'cost'", "every row would fail");
  }

  @Test
  public void theOutputIsKnownBeforeTheRun() {
    RecipePlan plan =
        plan("set-type Price decimal 2\ncopy Price n\nset-type n int\nkeep Price,n", HOUSES);
    assertThat(plan.output())
        .isEqualTo(Schema.of(new Field("Price", Type.decimal(38, 2)), new Field("n", Type.INT)));
    assertThat(plan.usedColumns()).containsExactly("Price");
    assertThat(plan("split-to-columns Price ,", HOUSES).output().isDetermined()).isFalse();
  }

  @Test
  public void columnThatTheDataMayOverwriteIsUsed() {
    Schema input = Schema.of(List.of("v", "v_a", "w"), Type.STRING);
    assertThat(plan("parse-as-json v\nkeep v_a", input).usedColumns()).containsExactly("v", "v_a");
  }

  @Test
  public void onlyFieldsThatAreDroppedUnreadAreLeftUnmade() {
    String recipe = "parse-as-csv v , true\ncopy b d\nswap a c\ndrop v\ndrop a\ndrop b\ndrop e";
    RecipePlan plan =
        RecipePlan.of(
            Recipe.parse(recipe),
            RecipeContext.startingNow("step"),
            Schema.of(List.of("v"), Type.STRING),
            Map.of(),
            new HeaderSource.Unordered("a,b,c,e,f", ""));
    assertThat(plan.step(0).unused()).containsExactly("e");
    assertThat(Recipes.run(recipe, "{v: 'a,b,c,e,f'}", "{v: '1,2,3,4,5'}").rows())
        .isEqualTo(rows("{c: '1', f: '5', d: '2'}"));
  }

  @Test
  public void raggedRowsAreRenamedAndWrittenByTheirOwnColumns() {
    String[] ragged = {"{b: '1'}", "{b: '2,3,4'}", "{b: '5,6'}"};
    String parse = "parse-as-csv b ,\ndrop b\n";
    assertThat(Recipes.run(parse + "set-headers x,y", ragged).rows())
        .isEqualTo(
            rows(
                "{x: '1', y: null, b_3: null}",
                "{x: '2', y: '3', b_3: '4'}",
                "{x: '5', y: '6', b_3: null}"));
    assertThat(Recipes.run(parse + "write-as-csv o\nkeep o", ragged).rows())
        .isEqualTo(rows("{o: '1'}", "{o: '2,3,4'}", "{o: '5,6'}"));
  }

  @Test
  public void aClashOfNamesFailsOnlyTheRowsThatHaveBoth() {
    Result renamed =
        Recipes.run("split-to-columns v ,\nrename v_1 v_2\nkeep v_2", "{v: 'a'}", "{v: 'b,c'}");
    assertThat(renamed.rows()).isEqualTo(rows("{v_2: 'a'}"));
    assertThat(renamed.errorPositions()).containsExactly(1);
    Result cleansed =
        Recipes.run(
            "parse-as-json j\ncleanse-column-names",
            "{j: '{\"a b\": \"1\"}'}",
            "{j: '{\"a-b\": \"2\"}'}",
            "{j: '{\"a b\": \"3\", \"a-b\": \"4\"}'}");
    assertThat(cleansed.rows()).isEqualTo(rows("{j_a_b: '1'}", "{j_a_b: '2'}"));
    assertThat(cleansed.errors()).singleElement().asString().contains("=2", "DUPLICATE_COLUMN");
  }

  @Test
  public void randomRecipesGiveTheSameAtAnyBatchSize() {
    List<String> steps =
        List.of(
            "parse-as-csv v ,",
            "split-to-columns v ,",
            "split-to-columns v_1 -",
            "split-to-rows v ,",
            "extract-regex-groups v (\\d)",
            "parse-as-json j",
            "drop v",
            "drop v_2",
            "drop j",
            "keep v,v_2,j_a",
            "rename v_1 v_3",
            "rename v_2 x",
            "rename x v_2",
            "rename j_a j_b",
            "swap v_1 v_2",
            "copy v_3 x",
            "copy v v_2 true",
            "set-headers x,v,v_1,y",
            "cleanse-column-names",
            "change-column-case upper",
            "columns-replace s/_\\d//",
            "columns-replace s/^j_//",
            "write-as-csv x",
            "write-as-json-map y",
            "set-type v_1 int",
            "set-type j_a double",
            "fill-null-or-empty v_3 0",
            "fill-null-or-empty j_a 0",
            "merge v_2 j_b x -",
            "uppercase j_a",
            "trim v_2");
    List<Struct> input =
        rows(
            "{v: '1', j: '{\"a\": 1}'}",
            "{v: 'a-b,2,3', j: '{\"b\": \"x\", \"a\": null}'}",
            "{v: null, j: '{}'}",
            "{v: '4,c', j: '{\"a\": \"y\", \"c d\": 2, \"c-d\": null}'}",
            "{v: '5,6,7,8', j: '{\"c-d\": 2.5, \"b\": true}'}");
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String recipe =
          steps.get(random.nextInt(6))
              + random
                  .ints(1 + round % 5, 0, steps.size())
                  .mapToObj(i -> "\n" + steps.get(i))
                  .collect(joining());
      Result whole = Recipes.runInBatches(recipe, input, input.size());
      for (int size : new int[] {1, 2}) {
        Result parts = Recipes.runInBatches(recipe, input, size);
        assertThat(parts.rows()).as(recipe).isEqualTo(whole.rows());
        assertThat(parts.errorPositions()).as(recipe).isEqualTo(whole.errorPositions());
      }
    }
  }

  @Test
  public void everyInputRowIsCountedOnce() {
    Batch input = CaseRunner.batch(rows("{v: '1,2,3'}", "{v: ','}", "{v: '4,x,y'}", "{v: '5'}"));
    Tally tally = new Tally();
    RecipePlan plan = plan("split-to-rows v ,\nset-type v int", input.schema());
    try (RecipeExecutor executor = new RecipeExecutor(plan)) {
      Outcome outcome = executor.run(input, Map.of(), tally);
      assertThat(outcome.inputRows()).containsExactly(0, 0, 0, 3);
      assertThat(outcome.rejects().toBatch("step").rows())
          .singleElement()
          .extracting(error -> error.getValue("directive"), error -> error.getValue("record"))
          .containsExactly("set-type v int", "{\"v\":\"4,x,y\"}");
    }
    assertThat(tally.counters(new Tally.Scope("step", 0)))
        .isEqualTo(Map.of(Tally.IN, 4L, Tally.OUT, 7L, Tally.FILTERED, 1L));
    assertThat(tally.counters(new Tally.Scope("step", 1)))
        .isEqualTo(Map.of(Tally.IN, 7L, Tally.OUT, 4L, Tally.ERRORS, 1L));
    assertThat(tally.counters(Tally.Scope.of("step")))
        .isEqualTo(Map.of(Tally.IN, 4L, Tally.OUT, 4L, Tally.FILTERED, 1L, Tally.ERRORS, 1L));
  }

  @Test
  public void anInputRowIsFilteredOnlyWithItsLastPart() {
    Batch input =
        CaseRunner.batch(rows("{v: 'a,-'}", "{v: '-,-'}", "{v: '-,bad,bad'}", "{v: 'b,c'}"));
    String recipe = "split-to-rows v ,\nfilter-row-if-true v == '-'\nsend-to-error v == 'bad'";
    Tally tally = new Tally();
    try (RecipeExecutor executor = new RecipeExecutor(plan(recipe, input.schema()))) {
      assertThat(executor.run(input, Map.of(), tally).rows().rows())
          .isEqualTo(rows("{v: 'a'}", "{v: 'b'}", "{v: 'c'}"));
    }
    assertThat(tally.counters(new Tally.Scope("step", 1)))
        .isEqualTo(Map.of(Tally.IN, 9L, Tally.OUT, 5L, Tally.FILTERED, 1L));
    assertThat(tally.counters(Tally.Scope.of("step")))
        .isEqualTo(Map.of(Tally.IN, 4L, Tally.OUT, 3L, Tally.FILTERED, 1L, Tally.ERRORS, 1L));
  }

  private static RecipePlan plan(String recipe, Schema input) {
    return RecipePlan.of(
        Recipe.parse(recipe),
        RecipeContext.startingNow("step"),
        input,
        Map.of(),
        new HeaderSource.Unordered(null, ""));
  }
}
