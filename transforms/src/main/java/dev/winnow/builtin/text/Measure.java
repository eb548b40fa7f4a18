package dev.winnow.builtin.text;

import static java.util.Objects.requireNonNull;

import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;
import org.simmetrics.StringDistance;
import org.simmetrics.StringMetric;
import org.simmetrics.metrics.StringDistances;
import org.simmetrics.metrics.StringMetrics;

/**
 * A way to compare texts. Only this class names the library, which so loads on first use.
 *
 * @param quadratic whether its time grows with the product of the two lengths
 */
record Measure(StringMetric alike, StringDistance apart, boolean quadratic) {
  private static final long MOST_CHARACTER_PAIRS = 25_000_000;

  private interface Formula {
    float of(WordCounts counts);
  }

  /** The library's measure, with a short cut for short texts where there is one. */
  static @Nullable Measure named(String method) {
    Measure general = ofLibrary(method);
    return general == null
        ? null
        : switch (method.toLowerCase(Locale.ROOT)) {
          case "cosine" -> general.byWords(WordCounts::cosine);
          case "euclidean" -> general.byWords(WordCounts::euclidean, WordCounts::euclideanDistance);
          case "block", "block-metric", "block-distance" ->
              general.byWords(WordCounts::block, WordCounts::blockDistance);
          case "jaccard" -> general.byWords(WordCounts::jaccard);
          case "generalized-jaccard" -> general.byWords(WordCounts::generalizedJaccard);
          case "dice" -> general.byWords(WordCounts::dice);
          case "overlap-cofficient", "overlap-coefficient" -> general.byWords(WordCounts::overlap);
          case "levenshtein" -> general.byEdits(ShortText::edits);
          case "damerau-levenshtein" -> general.byEdits(ShortText::editsAndSwaps);
          case "longest-common-subsequence" -> general.byCommonPart(ShortText::subsequence);
          case "longest-common-substring" -> general.byCommonPart(ShortText::substring);
          case "jaro" -> general.bySimilarity(Measure::jaro);
          case "simon-white" -> general.bySimilarity(LetterPairs::similarity);
          default -> general;
        };
  }

  static @Nullable Measure ofLibrary(String method) {
    return switch (method.toLowerCase(Locale.ROOT)) {
      case "cosine" -> linear(StringMetrics.cosineSimilarity(), StringDistances.cosineSimilarity());
      case "euclidean" ->
          linear(StringMetrics.euclideanDistance(), StringDistances.euclideanDistance());
      case "block", "block-metric", "block-distance" ->
          linear(StringMetrics.blockDistance(), StringDistances.blockDistance());
      case "jaccard" -> linear(StringMetrics.jaccard(), StringDistances.jaccard());
      case "generalized-jaccard" ->
          linear(StringMetrics.generalizedJaccard(), StringDistances.generalizedJaccard());
      case "dice" -> linear(StringMetrics.dice(), StringDistances.dice());
      case "overlap-cofficient", "overlap-coefficient" ->
          linear(StringMetrics.overlapCoefficient(), StringDistances.overlapCoefficient());
      case "simon-white" -> linear(StringMetrics.simonWhite(), StringDistances.simonWhite());
      case "identity" -> linear(StringMetrics.identity(), StringDistances.identity());
      case "jaro" -> bounded(StringMetrics.jaro(), StringDistances.jaro());
      case "levenshtein" -> bounded(StringMetrics.levenshtein(), StringDistances.levenshtein());
      case "damerau-levenshtein" ->
          bounded(StringMetrics.damerauLevenshtein(), StringDistances.damerauLevenshtein());
      case "longest-common-subsequence" ->
          bounded(
              StringMetrics.longestCommonSubsequence(), StringDistances.longestCommonSubsequence());
      case "longest-common-substring" ->
          bounded(StringMetrics.longestCommonSubstring(), StringDistances.longestCommonSubstring());
      default -> null;
    };
  }

  static Measure cosine() {
    return requireNonNull(named("cosine"));
  }

  float similarity(String first, String second) {
    checkSize(first, second);
    return alike.compare(first, second);
  }

  float distance(String first, String second) {
    checkSize(first, second);
    return apart.distance(first, second);
  }

  private Measure byWords(Formula similarity) {
    return byWords(similarity, counts -> 1 - similarity.of(counts));
  }

  private Measure byWords(Formula similarity, Formula distance) {
    return linear(
        (a, b) -> {
          WordCounts counts = WordCounts.of(a, b);
          return counts == null ? alike.compare(a, b) : similarity.of(counts);
        },
        (a, b) -> {
          WordCounts counts = WordCounts.of(a, b);
          return counts == null ? apart.distance(a, b) : distance.of(counts);
        });
  }

  private Measure byEdits(ToIntBiFunction<ShortText, String> edits) {
    StringDistance distance =
        (a, b) -> {
          int count = count(edits, a, b);
          return count < 0 ? apart.distance(a, b) : (float) count;
        };
    return bounded((a, b) -> 1 - distance.distance(a, b) / longer(a, b), distance);
  }

  private Measure byCommonPart(ToIntBiFunction<ShortText, String> length) {
    return bounded(
        (a, b) -> {
          int common = count(length, a, b);
          return common < 0 ? alike.compare(a, b) : (float) common / longer(a, b);
        },
        (a, b) -> {
          int common = count(length, a, b);
          return common < 0 ? apart.distance(a, b) : (float) (a.length() + b.length() - 2 * common);
        });
  }

  /** The function gives null where it cannot tell. */
  private Measure bySimilarity(BiFunction<String, String, @Nullable Float> quick) {
    StringMetric similarity =
        (a, b) -> {
          Float found = quick.apply(a, b);
          return found == null ? alike.compare(a, b) : found;
        };
    return new Measure(similarity, (a, b) -> 1 - similarity.compare(a, b), quadratic);
  }

  private static @Nullable Float jaro(String a, String b) {
    ShortText first = ShortText.of(a);
    ShortText second = ShortText.of(b);
    return first == null || second == null ? null : first.jaro(second);
  }

  /** A count for which the order of the texts does not matter; negative unless one is short. */
  private static int count(ToIntBiFunction<ShortText, String> function, String a, String b) {
    if (a.length() > b.length()) {
      return count(function, b, a);
    }
    ShortText shorter = ShortText.of(a);
    return shorter == null ? -1 : function.applyAsInt(shorter, b);
  }

  private static int longer(String a, String b) {
    return Math.max(1, Math.max(a.length(), b.length()));
  }

  private static Measure linear(StringMetric alike, StringDistance apart) {
    return new Measure(alike, apart, false);
  }

  private static Measure bounded(StringMetric alike, StringDistance apart) {
    return new Measure(alike, apart, true);
  }

  private void checkSize(String first, String second) {
    if (quadratic && (long) first.length() * second.length() > MOST_CHARACTER_PAIRS) {
      throw new RowException(
          ErrorCode.LIMIT_EXCEEDED,
          "Cannot compare texts of %s and %s characters: their product is above %s"
              .formatted(first.length(), second.length(), MOST_CHARACTER_PAIRS));
    }
  }
}
