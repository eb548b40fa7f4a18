package dev.winnow.text;

/**
 * The delimiters and line breaks outside quotes, in the regular records of some marked bytes. A
 * record is regular if a line break ends it, and its quotes all enclose whole fields or are doubled
 * within them.
 *
 * <p>One thread goes through the records in order, with {@link #recordEnd} and {@link #reject}.
 * What is known of those behind it never changes, so they can go into batches meanwhile.
 */
public final class FieldEnds {
  private final CsvMarks marks;
  private final long[] ends;

  /** Empty until a record is rejected. */
  private long[] rejectedStarts = {};

  /** The ends are right from the current record up to here. */
  private int known;

  private boolean hasQuotedBreaks;

  public FieldEnds(CsvMarks marks) {
    this.marks = marks;
    this.ends = marks.hasQuotes() ? new long[marks.separators.length] : marks.separators;
  }

  public CsvMarks marks() {
    return marks;
  }

  /** The line break of the record that starts there, if that is regular up to the limit; or -1. */
  public int recordEnd(int start, int limit) {
    if (start >= known) {
      known = marks.hasQuotes() ? follow(start, limit) : limit;
    }
    int stop = CsvMarks.nextOfBoth(ends, marks.specials, start, known);
    return stop < known ? stop : -1;
  }

  /** Notes that the current record is not regular, or does not end where it seemed to. */
  public void reject(int start) {
    if (rejectedStarts.length == 0) {
      rejectedStarts = new long[ends.length];
    }
    rejectedStarts[start >>> 6] |= 1L << start;
    known = 0;
  }

  /** Whether a regular record may have a line break within quotes. */
  public boolean hasQuotedBreaks() {
    return hasQuotedBreaks;
  }

  /** For a record that has been gone through. */
  public boolean isRegular(int start) {
    return rejectedStarts.length == 0 || (rejectedStarts[start >>> 6] >>> start & 1) == 0;
  }

  /** A bit for each of the 64 bytes from there on that ends a field. */
  public long from(int at) {
    return CsvMarks.window(ends, at);
  }

  /** Follows the quotes from the start of a record, and returns where one is first out of place. */
  private int follow(int start, int limit) {
    long[] separators = marks.separators;
    long[] specials = marks.specials;
    long wanted = -1L << start;
    // What the bytes before those in hand leave behind: all bits, and two single ones.
    long open = 0;
    long afterBoundary = 1L << start;
    long afterClosing = 0;
    long quotedBreaks = 0;
    long flaws = 0;
    int line = start >>> 6;
    for (; flaws == 0 && line <= limit >>> 6; line++) {
      long boundaries = (separators[line] | specials[line]) & wanted;
      long quotes = boundaries & ~separators[line];
      long inside = afterOddCount(quotes) ^ open;
      long closing = quotes & ~inside;
      ends[line] = (ends[line] & ~wanted) | (boundaries & ~(quotes | inside));
      quotedBreaks |= separators[line] & specials[line] & inside;
      flaws =
          (quotes & inside & ~(boundaries << 1 | afterBoundary))
              | ((closing << 1 | afterClosing) & ~boundaries);
      wanted = -1;
      open = inside >> 63;
      afterBoundary = boundaries >>> 63;
      afterClosing = closing >>> 63;
    }
    hasQuotedBreaks |= quotedBreaks != 0;
    return Math.min(limit, Long.SIZE * (line - 1) + Long.numberOfTrailingZeros(flaws));
  }

  /** Sets each bit up to which an odd number of bits are set. */
  private static long afterOddCount(long bits) {
    long odd = bits ^ bits << 1;
    odd ^= odd << 2;
    odd ^= odd << 4;
    odd ^= odd << 8;
    odd ^= odd << 16;
    return odd ^ odd << 32;
  }
}
