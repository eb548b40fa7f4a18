package dev.winnow.directive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.cases.Recipes;
import dev.winnow.data.JsonText;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.Test;

public class ByteAutomatonTest {
  private static final String[] PIECES = {
    "a", "b", "B", ".", ".", "\\.", "\\d", "\\W", "\\s", "[a-b]", "[^a]", "[^\\d.]", "[$]", "\\$",
    "\\\\", "é", "*", "*", "+", "?", "*?", "++", "{2}", "{1,2}", "{0,}", "{2,}", "{0}", "|", "(",
    ")", "(?:", "(a|bb)", "(?=a)", "\\1", "\\b", "^", "$", "(?i)", "]"
  };
  private static final String[] CHARACTERS = {
    "a", "a", "a", "b", "b", "A", "B", "1", ".", " ", "$", "\\", "\n", "\r", "é", "😀", "\u0085",
    "\u2028"
  };

  @Test
  public void agreesWithJavaOnRandomRegexesAndValues() {
    Random random = new Random(5);
    int matches = 0;
    for (int trial = 0; trial < 12_000; trial++) {
      String regex = pick(PIECES, 1 + random.nextInt(6), random);
      regex = trial % 5 == 0 ? ".*" + regex + ".*" : regex;
      Pattern pattern = compile(regex);
      ByteAutomaton automaton = pattern == null ? null : ByteAutomaton.of(regex);
      for (int i = 0; automaton != null && i < 100; i++) {
        String value = pick(CHARACTERS, random.nextInt(i % 10 == 0 ? 20 : 5), random);
        byte[] bytes = ("a" + value + "ab".repeat(i % 7)).getBytes(UTF_8);
        ByteAutomaton.Verdict verdict = automaton.run(bytes, 1, 1 + value.getBytes(UTF_8).length);
        if (verdict != ByteAutomaton.Verdict.UNDECIDED) {
          assertThat(verdict == ByteAutomaton.Verdict.YES)
              .as("%s on %s", regex, value)
              .isEqualTo(pattern.matcher(value).matches());
          matches += verdict == ByteAutomaton.Verdict.YES ? 1 : 0;
        }
      }
    }
    assertThat(matches).isGreaterThan(2000);
  }

  @Test
  public void filtersKeepTheRowsThatJavaWould() {
    Random random = new Random(6);
    List<String> values = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      values.add(
          row % 11 == 0 ? null : pick(CHARACTERS, random.nextInt(row % 3 == 0 ? 20 : 4), random));
    }
    String[] rows =
        values.stream().map(value -> "{v: " + JsonText.of(value) + "}").toArray(String[]::new);
    for (String regex : List.of(".*ab.*", ".*aab.*", "[a-b].*", "a?", "(a).*\\1")) {
      for (boolean matched : List.of(true, false)) {
        String filter =
            "filter-by-regex if-" + (matched ? "" : "not-") + "matched :v '" + regex + "'";
        assertThat(Recipes.run("filter-row-if-true v == 'b'\n" + filter, rows).rows())
            .as(filter)
            .extracting(row -> row.getValue(0))
            .containsExactlyElementsOf(
                values.stream()
                    .filter(v -> !"b".equals(v) && (v != null && v.matches(regex)) != matched)
                    .toList());
      }
    }
  }

  @Test
  public void takesTheRegexesThatRecipesUsuallyHold() {
    assertThat(List.of(".*\\..*", "^\\W*$", "CA|OR|WA", "(?i).*avenue.*", "\\d{5}(-\\d{4})?"))
        .allMatch(regex -> ByteAutomaton.of(regex) != null);
  }

  private static Pattern compile(String regex) {
    try {
      return Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      return null;
    }
  }

  private static String pick(String[] options, int count, Random random) {
    return random.ints(count, 0, options.length).mapToObj(i -> options[i]).collect(joining());
  }
}
