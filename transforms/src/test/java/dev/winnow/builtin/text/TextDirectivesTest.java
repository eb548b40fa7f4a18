package dev.winnow.builtin.text;

import static dev.winnow.cases.Recipes.assertGives;
import static dev.winnow.cases.Recipes.failure;
import static dev.winnow.cases.Recipes.rejection;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.cases.RandomTexts;
import dev.winnow.cases.Recipes;
import dev.winnow.directive.CaseEdit;
import dev.winnow.text.ByteBuilder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;
import org.junit.Test;

public class TextDirectivesTest {
  private static final String BLANK =
      "[\\t-\\r \\x85\\xA0\\u1680\\u180E\\u2000-\\u200A\\u2028\\u2029\\u202F\\u205F\\u3000]+";
  private static final RandomTexts TEXTS =
      new RandomTexts(
          10, "a", "Z", " ", "4", "-", "Ty", "\t", "\u001F", "{@~", "ß", "\u00A0", "\u0085",
          "\u180E", "\u200B", "\u3000", "😀");

  @Test
  public void caseAgreesWithJava() {
    TEXTS.assertMaps("uppercase v", text -> text.toUpperCase(Locale.ROOT));
    TEXTS.assertMaps("lowercase v", text -> text.toLowerCase(Locale.ROOT));
    Pattern initial = Pattern.compile("(?<!\\P{javaWhitespace})[a-z]");
    TEXTS.assertMaps(
        "titlecase v",
        text ->
            initial
                .matcher(text.toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group().toUpperCase(Locale.ROOT)));
  }

  @Test
  public void caseBeyondAsciiAgreesWithJava() {
    RandomTexts texts =
        new RandomTexts(
            12, "Ab", " ", "é", "Ж", "я", "ệ", "Ạ", "語", "\n", "ǆ", "ß", "Σ", "İ", "ı", "ﬁ",
            "\u2003", "\u0301", "𐐀", "𐐨");
    texts.assertMaps("uppercase v", text -> text.toUpperCase(Locale.ROOT));
    texts.assertMaps("lowercase v", text -> text.toLowerCase(Locale.ROOT));
    texts.assertMaps("titlecase v", text -> WordUtils.capitalize(text.toLowerCase(Locale.ROOT)));
  }

  @Test
  public void caseOfEveryCharacterAgreesWithJava() {
    for (CaseEdit edit : CaseEdit.values()) {
      IntStream.range(0, 0x20000)
          .filter(c -> Character.isDefined(c) && Character.getType(c) != Character.SURROGATE)
          .forEach(
              c -> {
                String text = Character.toString(c) + "a" + Character.toString(c);
                byte[] bytes = text.getBytes(UTF_8);
                ByteBuilder out = new ByteBuilder(0);
                if (edit.apply(bytes, 0, bytes.length, out)
                    && !out.toString().equals(edit.apply(text))) {
                  throw new AssertionError(edit + " of " + text + " gave " + out);
                }
              });
    }
  }

  @Test
  public void masksOfLongAndAlignedValuesAgreeWithTheirGeneralPath() {
    new RandomTexts(60, "Maple", " 7", "é", "€", "ą", "\u0130", "\u212A")
        .assertMaps("mask-shuffle v", MaskShuffle::shuffle);
    RandomTexts cards = new RandomTexts(7, "1234-", "56", "x", "é");
    for (String mask : List.of("xxxx-XXXX-####", "#xxxxxxxx#", "##")) {
      cards.assertMaps(
          "mask-number v '" + mask + "'",
          text -> MaskNumber.mask(text, mask.codePoints().toArray()));
    }
    cards.assertMaps("merge v v v ''", text -> text + text);
  }

  /** They are alike in length and at both ends, and the short cut declines the last. */
  @Test
  public void repeatedValuesEachGetTheirOwnResult() {
    List<String> middles = List.of("abc", "abc", "a1c", "a1c", "abc", "\u212A", "\u212A", "abc");
    List<String> values =
        middles.stream().map(middle -> "the start " + middle + " and the end").toList();

    assertThat(Recipes.run("mask-shuffle v", rowsOf(values.stream())).rows())
        .isEqualTo(Recipes.rows(rowsOf(values.stream().map(MaskShuffle::shuffle))));
  }

  private static String[] rowsOf(Stream<String> values) {
    return values.map(value -> "{v: '" + value + "'}").toArray(String[]::new);
  }

  @Test
  public void measuresAgreeWithTheLibrary() {
    Random random = new Random(3);
    List<String> pieces =
        List.of("a", " ", "b ", "ab", "q", "\t", "\u000B", "é", "😀", "\u00A0", "\u001F");
    for (String method :
        ("cosine euclidean block jaccard generalized-jaccard dice overlap-coefficient levenshtein"
                + " damerau-levenshtein longest-common-subsequence longest-common-substring jaro simon-white")
            .split(" ")) {
      Measure quick = Measure.named(method);
      Measure general = Measure.ofLibrary(method);
      for (int i = 0; i < 1500; i++) {
        int most = i % 10 == 0 ? 70 : 12;
        String[] pair = new String[2];
        Arrays.setAll(
            pair,
            unused ->
                random
                    .ints(1 + random.nextInt(most), 0, 3 + random.nextInt(pieces.size() - 2))
                    .mapToObj(pieces::get)
                    .collect(joining()));
        pair[1] = i % 50 == 0 ? pair[1] + pair[0] : pair[1];
        assertThat(List.of(quick.similarity(pair[0], pair[1]), quick.distance(pair[0], pair[1])))
            .as("%s of '%s' and '%s'", method, pair[0], pair[1])
            .isEqualTo(
                List.of(general.similarity(pair[0], pair[1]), general.distance(pair[0], pair[1])));
      }
    }
  }

  @Test
  public void trimStripsTheListedBlanks() {
    TEXTS.assertMaps("ltrim v", text -> text.replaceAll("^" + BLANK, ""));
    TEXTS.assertMaps("rtrim v", text -> text.replaceAll(BLANK + "\\z", ""));
    TEXTS.assertMaps("trim v", text -> text.replaceAll("^" + BLANK + "|" + BLANK + "\\z", ""));
  }

  @Test
  public void fillAndMergeAgreeWithJava() {
    TEXTS.assertMaps("fill-null-or-empty v 'ñ/a'", text -> text.isEmpty() ? "ñ/a" : text);
    TEXTS.assertMaps("merge v v v '\\t·'", text -> text + "\t·" + text);
  }

  @Test
  public void cutTakesWholeCharacters() {
    TEXTS.assertMaps(
        "cut-character v v 7-,-2,4,2",
        text -> {
          int[] all = text.codePoints().toArray();
          return IntStream.range(0, all.length)
              .filter(i -> i < 2 || i == 3 || i >= 6)
              .mapToObj(i -> Character.toString(all[i]))
              .collect(joining());
        });
  }

  @Test
  public void masksAgreeWithTheirGeneralPath() {
    TEXTS.assertMaps("mask-shuffle v", MaskShuffle::shuffle);
    for (String mask : List.of("#x-X #a##", "ß#😀x#")) {
      TEXTS.assertMaps(
          "mask-number v '" + mask + "'",
          text -> MaskNumber.mask(text, mask.codePoints().toArray()));
    }
    assertGives("mask-number v '#·x#'", "{v: '😀·é😀'}", "{v: '😀·x😀'}");
  }

  @Test
  public void codingsGoThereAndBack() {
    TEXTS.assertMaps("url-encode v", text -> URLEncoder.encode(text, UTF_8));
    TEXTS.assertMaps("url-encode v; url-decode v", text -> text);
    for (String method : List.of("base64", "base32", "hex")) {
      TEXTS.assertMaps(
          "encode M v; decode M v_encode_M; copy v_encode_M_decode_M v true".replace("M", method),
          text -> text);
    }
  }

  @Test
  public void decodingInventsNoCharacter() {
    assertThat(failure("decode hex v", "{v: 'ff'}")).contains("not UTF-8");
    assertThat(failure("decode hex v", "{v: 'abc'}")).contains("Cannot read 'abc' as hex");
    assertThat(failure("decode base32 v", "{v: 'M1'}")).contains("as base32");
    assertThat(failure("url-decode v", "{v: 'caf%E9'}")).contains("not UTF-8");
    assertThat(failure("url-decode v", "{v: '%+1'}")).contains("two hex digits");
    assertThat(failure("encode hex v", "{v: {int: 1}}")).contains("WRONG_TYPE");
  }

  @Test
  public void aFillerKeepsTheTypeThatItReadsAs() {
    assertThat(Recipes.run("fill-null-or-empty v 0", "{v: {double: 1.5}}", "{v: null}").rows())
        .isEqualTo(Recipes.rows("{v: {double: 1.5}}", "{v: {double: 0.0}}"));
    assertThat(Recipes.run("fill-null-or-empty v n/a", "{v: {int: 1}}", "{v: null}").rows())
        .isEqualTo(Recipes.rows("{v: '1'}", "{v: 'n/a'}"));
    assertThat(Recipes.run("fill-null-or-empty v {}", "{v: {json: [1]}}", "{v: null}").rows())
        .isEqualTo(Recipes.rows("{v: {json: [1]}}", "{v: {json: {}}}"));
  }

  @Test
  public void numbersAreMaskedAndHashedByTheirTextForm() {
    assertGives("mask-shuffle v", "{v: {int: 42}}", "{v: '08'}");
    assertGives("mask-number v 'xx##'", "{v: {long: 1234}}", "{v: 'xx34'}");
    assertGives("hash v md5 true", "{v: {int: 1}}", "{v: 'c4ca4238a0b923820dcc509a6f75849b'}");
  }

  @Test
  public void comparisonsAreBoundedAndFinite() {
    String row = "{a: '%s', b: '%s'}".formatted("x".repeat(5001), "y".repeat(5000));
    assertThat(failure("text-distance levenshtein a b r", row)).contains("LIMIT_EXCEEDED");
    for (String method :
        List.of(
            "cosine",
            "euclidean",
            "block",
            "jaccard",
            "dice",
            "overlap-cofficient",
            "simon-white")) {
      assertGives(
          "text-metric %s a b r; keep r".formatted(method), "{a: ' ', b: 'x'}", "{r: {float: 0}}");
    }
    assertGives(
        "text-metric simon-white a b r; keep r", "{a: 'a bc', b: 'a de'}", "{r: {float: 0.5}}");
    assertGives("text-metric jaro a nope r; keep r", "{a: 'x'}", "{r: {float: 0}}");
  }

  @Test
  public void stemmingFollowsTheReferenceImplementation() {
    assertGives(
        "stemming v; keep v_porter",
        "{v: 'as ies sses eed ing aed yy oscillators feed'}",
        "{v_porter: ['as', 'i', 'ss', 'eed', 'ing', 'a', 'yy', 'oscil', 'feed']}");
    assertGives("stemming w", "{v: 'x'}", "{v: 'x', w_porter: []}");
    assertThat(failure("stemming v", "{v: [{int: 1}]}")).contains("WRONG_TYPE");
  }

  @Test
  public void mistakesAreRefused() {
    assertThat(rejection("cut-character a b 3-1")).contains("Invalid positions '3-1'");
    assertThat(rejection("cut-character a b 1,-")).contains("Cannot read '-'");
    assertThat(rejection("set-charset a 'UTF-9'")).contains("Unknown charset", "'UTF-8'");
    assertThat(rejection("merge a a b '\\ud800'")).contains("half of a character");
  }
}
