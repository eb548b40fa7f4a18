package dev.winnow.builtin.text;

import org.jspecify.annotations.Nullable;

/**
 * How often two short texts have each word, summed as the measures need it, without a collection.
 */
final class WordCounts {
  /** Each word is compared with each other. */
  private static final int MOST_WORDS = 24;

  private int firstWords;
  private int secondWords;
  private int sharedWords;
  private int firstDistinct;
  private int secondDistinct;
  private int sharedDistinct;
  private int firstSquares;
  private int secondSquares;
  private int products;

  private WordCounts() {}

  /** Null if a text has no word, or the two have many. */
  static @Nullable WordCounts of(String first, String second) {
    String[] words = new String[MOST_WORDS];
    int middle = addWords(first, words, 0);
    int end = addWords(second, words, middle);
    if (middle == 0 || end == middle || end == MOST_WORDS) {
      return null;
    }
    WordCounts counts = new WordCounts();
    int seen = 0;
    for (int i = 0; i < end; i++) {
      int places = 1 << i;
      if ((seen & places) == 0) {
        for (int later = i + 1; later < end; later++) {
          places |= words[i].equals(words[later]) ? 1 << later : 0;
        }
        seen |= places;
        int inSecond = Integer.bitCount(places >>> middle);
        counts.add(Integer.bitCount(places) - inSecond, inSecond);
      }
    }
    return counts;
  }

  float cosine() {
    return (float) (products / (Math.sqrt(firstSquares) * Math.sqrt(secondSquares)));
  }

  float jaccard() {
    return sharedDistinct / (float) (firstDistinct + secondDistinct - sharedDistinct);
  }

  float generalizedJaccard() {
    return sharedWords / (float) (firstWords + secondWords - sharedWords);
  }

  float dice() {
    return 2f * sharedDistinct / (firstDistinct + secondDistinct);
  }

  float overlap() {
    return sharedDistinct / (float) Math.min(firstDistinct, secondDistinct);
  }

  float blockDistance() {
    return firstWords + secondWords - 2f * sharedWords;
  }

  float block() {
    return 1 - blockDistance() / (firstWords + secondWords);
  }

  float euclideanDistance() {
    return (float) Math.sqrt(firstSquares + secondSquares - 2.0 * products);
  }

  float euclidean() {
    return 1
        - euclideanDistance()
            / (float) Math.sqrt(firstWords * firstWords + secondWords * secondWords);
  }

  private void add(int first, int second) {
    firstWords += first;
    secondWords += second;
    sharedWords += Math.min(first, second);
    firstDistinct += Math.min(first, 1);
    secondDistinct += Math.min(second, 1);
    sharedDistinct += Math.min(first * second, 1);
    firstSquares += first * first;
    secondSquares += second * second;
    products += first * second;
  }

  /** As a regex has it. */
  static boolean isWhitespace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  /** Adds the words between whitespace, while there is room. */
  private static int addWords(String text, String[] words, int before) {
    int count = before;
    int start = 0;
    for (int at = 0; at <= text.length() && count < words.length; at++) {
      char c = at < text.length() ? text.charAt(at) : ' ';
      if (isWhitespace(c)) {
        if (at > start) {
          words[count++] = text.substring(start, at);
        }
        start = at + 1;
      }
    }
    return count;
  }
}
