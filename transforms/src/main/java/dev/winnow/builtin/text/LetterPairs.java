package dev.winnow.builtin.text;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Simon White's measure, on numbers in place of a string for each pair of letters. */
final class LetterPairs {
  private LetterPairs() {}

  /** Null if a text has no word, or a character of two UTF-16 units. */
  static @Nullable Float similarity(String first, String second) {
    long[] a = pairs(first);
    long[] b = pairs(second);
    if (a.length == 0 || b.length == 0) {
      return null;
    }
    int shared = 0;
    for (int i = 0, j = 0; i < a.length && j < b.length; ) {
      int order = Long.compare(a[i], b[j]);
      shared += order == 0 ? 1 : 0;
      i += order <= 0 ? 1 : 0;
      j += order >= 0 ? 1 : 0;
    }
    return 2f * shared / (a.length + b.length);
  }

  /** Those of each word, sorted. A word of one letter stands for itself. */
  private static long[] pairs(String text) {
    long[] pairs = new long[text.length()];
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if (Character.isSurrogate(letter)) {
        return new long[0];
      }
      if (isLetter(text, at) && isLetter(text, at + 1)) {
        pairs[count++] = (letter + 1L) << Character.SIZE | text.charAt(at + 1);
      } else if (isLetter(text, at) && !isLetter(text, at - 1)) {
        pairs[count++] = letter;
      }
    }
    Arrays.sort(pairs, 0, count);
    return Arrays.copyOf(pairs, count);
  }

  private static boolean isLetter(String text, int at) {
    return at >= 0 && at < text.length() && !WordCounts.isWhitespace(text.charAt(at));
  }
}
