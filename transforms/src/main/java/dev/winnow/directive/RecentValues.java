package dev.winnow.directive;

import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteScan;
import java.util.Arrays;

/** Finds an earlier row with the same text, as in a column of categories. It may miss any. */
final class RecentValues {
  /** A shorter value is as quickly edited as found. */
  private static final int LEAST_BYTES = 12;

  private static final int SLOT_BITS = 8;

  /** It gives up once it has missed this many more values than it has found. */
  private static final int PATIENCE = 48;

  private final TextColumn text;

  /** A row plus one, or 0. */
  private final int[] slots = new int[1 << SLOT_BITS];

  private int credit = PATIENCE;

  RecentValues(TextColumn text) {
    this.text = text;
  }

  /** A row that was asked about before and has this row's value, or -1. */
  int earlier(int row) {
    int start = text.start(row);
    int end = text.end(row);
    if (credit == 0 || end - start < LEAST_BYTES) {
      return -1;
    }
    byte[] bytes = text.bytes();
    long ends = ByteScan.word(bytes, start) * 31 + ByteScan.word(bytes, end - Long.BYTES);
    int slot = (int) (((ends + end - start) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    int other = slots[slot] - 1;
    if (other >= 0 && Arrays.equals(bytes, start, end, bytes, text.start(other), text.end(other))) {
      credit++;
      return other;
    }
    credit--;
    slots[slot] = row + 1;
    return -1;
  }
}
