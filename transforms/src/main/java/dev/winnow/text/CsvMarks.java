package dev.winnow.text;

import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Where the delimiters, quotes and line breaks of some bytes are, as two bits for each byte. It
 * says nothing of what they mean there.
 *
 * <p>The marks are made by short loops of arithmetic over {@code long[]}, each in a method of its
 * own, which is the form that the JIT compiler turns into vector instructions.
 */
public final class CsvMarks {
  /** Stands for a delimiter or quote that is not looked for. */
  public static final int NONE = '\n';

  /** Few enough to stay in the nearest cache between the loops. */
  private static final int WORDS_AT_ONCE = 1024;

  private static final long LOW_BITS = ~ByteScan.HIGH_BITS;
  private static final long LINE_FEEDS = ByteScan.repeat('\n');
  private static final long RETURNS = ByteScan.repeat('\r');
  private static final long LOW_NIBBLES = ByteScan.repeat(0x0F);

  private final int delimiter;
  private final int quote;

  /** Delimiters and line breaks. */
  final long[] separators;

  /** Quotes and line breaks. */
  final long[] specials;

  private final boolean hasQuotes;
  private final boolean isAscii;

  /** Marks the bytes before the end, with that ASCII delimiter and quote. */
  public CsvMarks(byte[] bytes, int end, int delimiter, int quote) {
    this.delimiter = delimiter;
    this.quote = quote;
    int lines = end / Long.SIZE + 1;
    separators = new long[lines + 1];
    specials = new long[lines + 1];
    LongBuffer source = ByteScan.words(bytes, 0, end);
    long[] words = new long[Math.min(WORDS_AT_ONCE, Long.BYTES * lines)];
    long[] seen = new long[words.length];
    for (int line = 0; line < lines; line += words.length / Long.BYTES) {
      int whole = Math.min(words.length, source.remaining());
      source.get(words, 0, whole);
      if (whole < words.length) {
        Arrays.fill(words, whole, words.length, 0);
        words[whole] = ByteScan.word(bytes, end - end % Long.BYTES, end);
      }
      int count = Math.min(words.length / Long.BYTES, lines - line);
      classify(words, seen, Long.BYTES * count, ByteScan.repeat(delimiter), ByteScan.repeat(quote));
      fold(words, separators, specials, line, count);
    }
    transpose(separators, lines);
    transpose(specials, lines);
    hasQuotes = quote != NONE && hasQuotes(separators, specials);
    isAscii = isAscii(seen);
  }

  /** Whether these are the marks of that delimiter and quote. */
  public boolean areOf(int delimiter, int quote) {
    return this.delimiter == delimiter && this.quote == quote;
  }

  public boolean hasQuotes() {
    return hasQuotes;
  }

  public boolean isAscii() {
    return isAscii;
  }

  /** A bit for each of the 64 bytes from there on that is a CR or LF. */
  public long breaks(int at) {
    return window(separators, at) & window(specials, at);
  }

  /** The first CR or LF in the range, or its end. */
  public int nextBreak(int start, int end) {
    return nextOfBoth(separators, specials, start, end);
  }

  static int nextOfBoth(long[] some, long[] others, int start, int end) {
    int line = start >>> 6;
    long both = some[line] & others[line] & (-1L << start);
    while (both == 0 && line < end >>> 6) {
      line++;
      both = some[line] & others[line];
    }
    return Math.min(end, Long.SIZE * line + Long.numberOfTrailingZeros(both));
  }

  /** The first quote in the range, or its end. */
  public int nextQuote(int start, int end) {
    for (int at = start; at < end; at += Long.SIZE) {
      long quotes = window(specials, at) & ~window(separators, at);
      if (quotes != 0) {
        return Math.min(end, at + Long.numberOfTrailingZeros(quotes));
      }
    }
    return end;
  }

  /** A word whose lowest bits are set, from one up to all of them. */
  public static long firstBits(int count) {
    return -1L >>> -Math.min(count, Long.SIZE);
  }

  static long window(long[] bits, int offset) {
    int line = offset >>> 6;
    return bits[line] >>> offset | bits[line + 1] << 1 << ~offset;
  }

  private static boolean hasQuotes(long[] separators, long[] specials) {
    int line = 0;
    while (line < specials.length && (specials[line] & ~separators[line]) == 0) {
      line++;
    }
    return line < specials.length;
  }

  private static boolean isAscii(long[] words) {
    long all = 0;
    for (long word : words) {
      all |= word;
    }
    return (all & ByteScan.HIGH_BITS) == 0;
  }

  /** Leaves bit 0 of each byte that is no separator, and bit 4 of each that is not special. */
  private static void classify(long[] words, long[] seen, int count, long delimiters, long quotes) {
    for (int i = 0; i < count; i++) {
      long word = words[i];
      seen[i] |= word;
      long low = word & LOW_BITS;
      long noBreaks = ((low ^ LINE_FEEDS) + LOW_BITS) & ((low ^ RETURNS) + LOW_BITS);
      words[i] =
          (((((low ^ delimiters) + LOW_BITS) & noBreaks) | word) & ByteScan.HIGH_BITS) >>> 7
              | (((((low ^ quotes) + LOW_BITS) & noBreaks) | word) & ByteScan.HIGH_BITS) >>> 3;
    }
  }

  /** Makes one word of each kind of eight: bit k of its byte j stands for byte j of word k. */
  private static void fold(long[] words, long[] separators, long[] specials, int line, int count) {
    for (int i = 0; i < count; i++) {
      int at = Long.BYTES * i;
      long front = words[at] + 2 * words[at + 1] + 4 * words[at + 2] + 8 * words[at + 3];
      long back = words[at + 4] + 2 * words[at + 5] + 4 * words[at + 6] + 8 * words[at + 7];
      long swapped = (front >>> 4 ^ back) & LOW_NIBBLES;
      separators[line + i] = front ^ swapped << 4;
      specials[line + i] = back ^ swapped;
    }
  }

  /** Mirrors each word as a square of bits, which puts them in the bytes' order, and inverts it. */
  private static void transpose(long[] bits, int count) {
    for (int i = 0; i < count; i++) {
      long square = bits[i];
      long swapped = (square ^ square >>> 7) & 0x00AA00AA00AA00AAL;
      square ^= swapped ^ swapped << 7;
      swapped = (square ^ square >>> 14) & 0x0000CCCC0000CCCCL;
      square ^= swapped ^ swapped << 14;
      swapped = (square ^ square >>> 28) & 0x00000000F0F0F0F0L;
      bits[i] = ~(square ^ swapped ^ swapped << 28);
    }
  }
}
