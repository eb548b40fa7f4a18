package dev.winnow.text;

import static dev.winnow.text.ByteScan.HIGH_BITS;
import static dev.winnow.text.ByteScan.firstZero;
import static dev.winnow.text.ByteScan.matches;

import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * The line breaks in a range of bytes: LF, CRLF and CR.
 *
 * @param amongQuotes whether the range has a quote too
 */
public record LineBreaks(int count, boolean amongQuotes) {
  private static final long LINE_FEEDS = ByteScan.repeat('\n');
  private static final long RETURNS = ByteScan.repeat('\r');
  private static final long QUOTES = ByteScan.repeat('"');
  private static final int WORDS_AT_ONCE = 512;
  private static final int BYTES_AT_ONCE = Long.BYTES * WORDS_AT_ONCE;

  /** Each byte of a sum counts LFs up to this. Its two bits above that note a quote and a CR. */
  private static final int MOST_ROUNDS = 0x3F;

  /** A CR at the end of the range counts, whatever follows. */
  public static LineBreaks in(byte[] bytes, int start, int end) {
    int count = 0;
    long quotes = 0;
    int at = start;
    while (end - at >= BYTES_AT_ONCE) {
      int stop = at + Math.min(MOST_ROUNDS * BYTES_AT_ONCE, (end - at) & -Long.BYTES);
      long flags = 0;
      int lineFeeds = 0;
      for (long sum : sums(ByteScan.words(bytes, at, stop))) {
        flags |= sum;
        lineFeeds += total(sum & ByteScan.repeat(MOST_ROUNDS));
      }
      if ((flags & HIGH_BITS) != 0) {
        break;
      }
      count += lineFeeds;
      quotes |= flags << 1;
      at = stop;
    }
    for (; at < end; at += Long.BYTES) {
      long word = ByteScan.word(bytes, at, end);
      long loneReturns =
          matches(word, RETURNS) & ~matches(ByteScan.word(bytes, at + 1, end), LINE_FEEDS);
      count += Long.bitCount(matches(word, LINE_FEEDS) | loneReturns);
      quotes |= firstZero(word ^ QUOTES);
    }
    return new LineBreaks(count, (quotes & HIGH_BITS) != 0);
  }

  private static long[] sums(LongBuffer source) {
    long[] words = new long[WORDS_AT_ONCE];
    long[] sums = new long[WORDS_AT_ONCE];
    while (source.hasRemaining()) {
      int count = Math.min(words.length, source.remaining());
      source.get(words, 0, count);
      Arrays.fill(words, count, words.length, 0);
      add(words, sums);
    }
    return sums;
  }

  /** The JIT compiler turns this loop into vector instructions. */
  private static void add(long[] words, long[] sums) {
    for (int i = 0; i < words.length; i++) {
      long word = words[i];
      sums[i] =
          (sums[i] + (matches(word, LINE_FEEDS) >>> 7))
              | (firstZero(word ^ QUOTES) & HIGH_BITS) >>> 1
              | (firstZero(word ^ RETURNS) & HIGH_BITS);
    }
  }

  private static int total(long bytes) {
    long pairs = (bytes + (bytes >>> 8)) & 0x00FF00FF00FF00FFL;
    return (int) ((pairs * 0x0001000100010001L) >>> 48);
  }
}
