package dev.winnow.builtin.json;

import static dev.winnow.cases.Recipes.assertGives;
import static dev.winnow.cases.Recipes.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import dev.winnow.cases.Recipes;
import dev.winnow.cases.Result;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Test;

public class ParseAsJsonTest {
  private static final String PARSE = "parse-as-json :j";

  @Test
  public void lastOfRepeatedKeysWins() {
    assertGives(PARSE, text("{\"a\":{\"x\":1},\"b\":2,\"a\":3}"), "{j_a: 3, j_b: 2}");
  }

  @Test
  public void pathsThatSpellOneNameKeepBothValues() {
    assertGives(PARSE, text("{\"a_b\":1,\"a\":{\"b\":2}}"), "{j_a_b: 1, j_a_b_2: 2}");
  }

  @Test
  public void readsLenientForms() {
    assertGives(PARSE, text("{\"a\":1,b:12x,c:',]',}"), "{j_a: 1, j_b: '12x', j_c: ',]'}");
    assertGives(PARSE, text("[a, b, ]"), "{j: 'a'}", "{j: 'b'}");
  }

  @Test
  public void explainsBadDocuments() {
    assertThat(failure(PARSE, text("{\"a\":[1"))).contains("end-of-input", "[MALFORMED_JSON]");
    assertThat(failure(PARSE, text("{} {}"))).contains("more text follows");
    assertThat(failure(PARSE, text("{\"a\":1e999}"))).contains("[OUT_OF_RANGE]");
    assertThat(failure(PARSE, text("{\"a\":\"\\ud83d\"}"))).contains("[BAD_ENCODING]");
    assertThat(failure(PARSE, text("[".repeat(100_000)))).contains("200", "[LIMIT_EXCEEDED]");
    assertThat(failure(PARSE, "{j: 5}")).contains("Expected text or json");
  }

  @Test
  public void streamedTextGivesWhatItsTreeGives() {
    Random random = new Random(1);
    for (int round = 0; round < 40; round++) {
      List<String> documents = Stream.generate(() -> object(random, 3)).limit(6).toList();
      String recipe = PARSE + " " + random.nextInt(4);
      String[] texts = documents.stream().map(ParseAsJsonTest::text).toArray(String[]::new);
      String[] trees = documents.stream().map(d -> "{j: {json: " + d + "}}").toArray(String[]::new);
      assertThat(Recipes.run(recipe, texts).toString())
          .isEqualTo(Recipes.run(recipe, trees).toString());
    }
  }

  @Test
  public void damagedTextGivesWhatTheGeneralReaderGives() {
    Random random = new Random(2);
    String noise = "{}[]\":,\\ 0-.eE+tx\t\u0001";
    for (int round = 0; round < 2000; round++) {
      StringBuilder document =
          new StringBuilder(
              round % 4 == 0 ? "[" + object(random, 2) + ", 1e3,null]" : object(random, 2));
      int at = random.nextInt(document.length());
      String insert = String.valueOf(noise.charAt(random.nextInt(noise.length())));
      document.replace(at, at + random.nextInt(2), insert);
      // A byte order mark changes nothing, but the scanner leaves such text to the general reader.
      String recipe =
          PARSE + (round % 3 == 0 ? "" : " 1\nparse-as-json :j_a\nwrite-as-json-map :all");
      assertThat(Recipes.run(recipe, text(document.toString())).toJson().toString())
          .as("%s", document)
          .isEqualTo(Recipes.run(recipe, text("\uFEFF" + document)).toJson().toString());
    }
  }

  @Test
  public void rowsThatResembleEachOtherGiveWhatTheGeneralReaderGives() {
    Random random = new Random(3);
    List<String> values =
        List.of("7", "-1.5", " null", "\"x\"", "[{}]", "{\"a\":1}", "{}", "1e999", "", "1,\"b\":2");
    for (int round = 0; round < 100; round++) {
      String model = object(random, 2).replaceAll("true|null|-0\\.0|\"plain words\"", "@");
      Pattern slot = Pattern.compile("@");
      List<String> documents =
          Stream.generate(
                  () ->
                      slot.matcher(model)
                          .replaceAll(
                              unused ->
                                  values.get(
                                      random.nextInt(random.nextBoolean() ? 4 : values.size()))))
              .limit(12)
              .toList();
      String recipe = PARSE + " " + random.nextInt(4);
      String[] plain = documents.stream().map(ParseAsJsonTest::text).toArray(String[]::new);
      String[] marked = documents.stream().map(d -> text("\uFEFF" + d)).toArray(String[]::new);
      assertThat(Recipes.run(recipe, plain).toJson().toString())
          .as("%s", documents)
          .isEqualTo(Recipes.run(recipe, marked).toJson().toString());
    }
  }

  @Test
  public void rowThatDiffersInAnyByteIsNotTakenForTheOneBefore() {
    String model =
        "{\"a\":12345678,\"a key of two words\":\"\",\"a key that is longer than three\":{\"b\":0.5}}";
    for (int at = 0; at < model.length(); at++) {
      for (char other : "x1:/".toCharArray()) {
        StringBuilder changed = new StringBuilder(model);
        changed.setCharAt(at, other);
        // This also runs each row in a batch of its own, and compares.
        Result result = Recipes.run(PARSE, text(model), text(changed.toString()), text(model));
        assertThat(result.rows().size() + result.errors().size()).isEqualTo(3);
      }
    }
  }

  private static String object(Random random, int levels) {
    List<String> keys = List.of("a", "b", "a_b", "é", "", "\\\"");
    List<String> values =
        List.of(
            Long.toString(random.nextLong() >> random.nextInt(64)),
            BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(1, 20))
                .toPlainString(),
            "-0.0",
            "-2.5e3",
            "true",
            "null",
            "\"é\\n\"",
            "\"plain words\"",
            "\"\\ud83d\\ude00\\u0041\\/\\u00E9\"",
            "[\"\u2028€\",\"\\b\\u001f\\u007f <\",{\"a\":1,\"\\u0061\":2}]",
            "[\"\u2029\",{\"a\":{\"a\":1},\"b\":[]},1E+2,null]",
            "[ \"\\b\\u001f\\/\\\" a\", \"€ b\" ]",
            "[1.50, {\"k\": [false,-0]},\"x\"]");
    StringJoiner members = new StringJoiner(",", "{", "}");
    for (int left = random.nextInt(4); left > 0; left--) {
      int pick = random.nextInt(values.size() + levels);
      String value = pick < values.size() ? values.get(pick) : object(random, levels - 1);
      members.add("\"" + keys.get(random.nextInt(keys.size())) + "\":" + value);
    }
    return members.toString();
  }

  private static String text(String document) {
    return "{j: " + new JsonPrimitive(document) + "}";
  }
}
