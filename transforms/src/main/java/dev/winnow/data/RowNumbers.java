package dev.winnow.data;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Arrays of row numbers, which stand for rows without copying them. */
public final class RowNumbers {
  /** The JVM copies and compares arrays many numbers at a time. */
  private static final int[] FIRST = IntStream.range(0, 8192).toArray();

  private RowNumbers() {}

  /** The rows 0 to {@code size - 1}. */
  public static int[] all(int size) {
    int[] rows = Arrays.copyOf(FIRST, size);
    for (int row = FIRST.length; row < size; row++) {
      rows[row] = row;
    }
    return rows;
  }

  /** Whether those are {@link #all} rows. */
  public static boolean isAll(int[] rows, int size) {
    int known = Math.min(size, FIRST.length);
    boolean all = rows.length == size && Arrays.equals(rows, 0, known, FIRST, 0, known);
    for (int row = known; all && row < size; row++) {
      all = rows[row] == row;
    }
    return all;
  }

  /** The entries of {@code values} at those rows. */
  public static int[] select(int[] values, int[] rows) {
    int[] selected = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      selected[i] = values[rows[i]];
    }
    return selected;
  }

  /** The entries of {@code rows} whose bits are set. */
  public static int[] pick(int[] rows, long[] bits) {
    int count = 0;
    for (long word : bits) {
      count += Long.bitCount(word);
    }
    if (count == rows.length) {
      return rows;
    }
    int[] picked = new int[count];
    int size = 0;
    for (int word = 0; word < bits.length; word++) {
      for (long left = bits[word]; left != 0; left &= left - 1) {
        picked[size++] = rows[word * Long.SIZE + Long.numberOfTrailingZeros(left)];
      }
    }
    return picked;
  }

  /** The rows that are not marked. */
  public static int[] without(int[] rows, boolean[] marked) {
    int[] kept = new int[rows.length];
    int size = 0;
    for (int row : rows) {
      kept[size] = row;
      size += marked[row] ? 0 : 1;
    }
    return size == rows.length ? rows : Arrays.copyOf(kept, size);
  }
}
