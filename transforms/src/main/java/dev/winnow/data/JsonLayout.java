package dev.winnow.data;

import static java.util.Objects.requireNonNull;

import dev.winnow.text.ByteScan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What stood between the values of the last object, and the column that each went to. If the next
 * has the same bytes there, its keys need not be looked at one by one.
 */
final class JsonLayout {
  private static final int MOST_TRUST = 8;

  /** The bytes of a gap that are compared without a loop. */
  private static final int HEAD = 3 * Long.BYTES;

  /** The text before a value, or after the last. */
  private final class Gap {
    private int start;
    private int length;
    private long first;
    private long second;
    private long third;
    private long firstMask;
    private long secondMask;
    private long thirdMask;

    /** That of the value; null after the last. */
    private @Nullable AdaptiveBuilder column;

    private int level;
    private boolean beforeObject;
    private @Nullable Gap next;

    /** Put off until the layout is tried, which it seldom is where rows differ. */
    void prepare() {
      firstMask = mask(length);
      secondMask = mask(length - Long.BYTES);
      thirdMask = mask(length - 2 * Long.BYTES);
      first = word(0);
      second = word(Long.BYTES);
      third = word(2 * Long.BYTES);
    }

    boolean isAt(int at) {
      if (at > bytes.length - HEAD || length > HEAD) {
        return Arrays.equals(bytes, start, start + length, bytes, at, at + length);
      }
      long differences =
          ((ByteScan.word(bytes, at) ^ first) & firstMask)
              | ((ByteScan.word(bytes, at + Long.BYTES) ^ second) & secondMask)
              | ((ByteScan.word(bytes, at + 2 * Long.BYTES) ^ third) & thirdMask);
      return differences == 0;
    }

    private long word(int offset) {
      return offset < length ? ByteScan.word(bytes, start + offset, start + length) : 0;
    }

    private static long mask(int length) {
      return length <= 0 ? 0 : -1L >>> (Byte.SIZE * Math.max(0, Long.BYTES - length));
    }
  }

  private final JsonScanner scanner;
  private final byte[] bytes;
  private final Gap first = new Gap();
  private Gap last = first;
  private boolean prepared;

  /** The row that the layout is of; -1 while it is incomplete. */
  private int model = -1;

  /** Below zero where rows mostly differ, so that few are tried in vain. */
  private int trust;

  JsonLayout(JsonScanner scanner) {
    this.scanner = scanner;
    this.bytes = scanner.bytes;
  }

  /**
   * Reads the scanner's text into the row if it has this layout, and returns the row that it is
   * like. Otherwise sets nothing, starts noting a new layout, and returns -1.
   */
  int repeat(int row) {
    int start = scanner.at;
    if (model >= 0 && trust >= 0) {
      if (matches(row)) {
        trust = Math.min(trust + 1, MOST_TRUST);
        return model;
      }
      trust -= 4;
      for (Gap gap = first; gap.column != null; gap = requireNonNull(gap.next)) {
        gap.column.set(row, null);
      }
    }
    trust = trust < 0 ? trust + 1 : trust;
    scanner.at = start;
    model = -1;
    prepared = false;
    last = first;
    last.start = start;
    return -1;
  }

  /** Notes a value that was read. */
  void add(AdaptiveBuilder column, int level, int start, int end) {
    last.length = start - last.start;
    last.column = column;
    last.level = level;
    last.beforeObject = bytes[start] == '{';
    if (last.next == null) {
      last.next = new Gap();
    }
    last = last.next;
    last.start = end;
  }

  void complete(int row) {
    last.length = scanner.end - last.start;
    last.column = null;
    model = row;
  }

  private boolean matches(int row) {
    if (!prepared) {
      prepare();
    }
    try {
      for (Gap gap = first; take(gap); gap = requireNonNull(gap.next)) {
        if (gap.column == null) {
          return scanner.atEnd();
        }
        // An object where there was none might have to be opened.
        if (scanner.peek() == '{' && !gap.beforeObject) {
          return false;
        }
        scanner.readValue(gap.column, row, gap.level);
      }
      return false;
    } catch (RowException e) {
      return false;
    }
  }

  private void prepare() {
    for (Gap gap = first; gap.column != null; gap = requireNonNull(gap.next)) {
      gap.prepare();
    }
    last.prepare();
    prepared = true;
  }

  private boolean take(Gap gap) {
    int stop = scanner.at + gap.length;
    if (stop > scanner.end || !gap.isAt(scanner.at)) {
      return false;
    }
    scanner.at = stop;
    return true;
  }
}
