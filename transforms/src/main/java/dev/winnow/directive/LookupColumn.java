package dev.winnow.directive;

import dev.winnow.data.TextColumn;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.LongConsumer;

/** The text of one field in all entries of a lookup, without gaps. */
final class LookupColumn {
  /** A batch that shares a larger array would seem that large to the steps that collect batches. */
  private static final int MOST_SHARED_BYTES = 1 << 20;

  private final byte[] bytes;

  /** Each entry's start, and the last one's end. */
  private final int[] offsets;

  private final BitSet nulls = new BitSet();

  LookupColumn(int entries, int length) {
    bytes = new byte[length];
    offsets = new int[entries + 1];
  }

  /** Set the entries in order. */
  void set(int entry, TextColumn values, int row) {
    int start = offsets[entry];
    int length = Math.max(0, values.end(row) - values.start(row));
    System.arraycopy(values.bytes(), values.start(row), bytes, start, length);
    offsets[entry + 1] = start + length;
    if (values.isNull(row)) {
      nulls.set(entry);
    }
  }

  boolean holds(int entry, TextColumn values, int row) {
    return values.isNull(row) ? nulls.get(entry) : !nulls.get(entry) && hasText(entry, values, row);
  }

  /** {@link #holds}, where neither value is null. */
  boolean hasText(int entry, TextColumn values, int row) {
    return Arrays.equals(
        bytes,
        offsets[entry],
        offsets[entry + 1],
        values.bytes(),
        values.start(row),
        values.end(row));
  }

  /** The values of those entries, with null for -1. It first tells how many bytes they have. */
  TextColumn select(int[] entries, LongConsumer needed) {
    long[] slices = new long[entries.length];
    long length = 0;
    for (int i = 0; i < entries.length; i++) {
      int entry = entries[i];
      if (entry >= 0 && !nulls.get(entry)) {
        slices[i] = TextColumn.slice(offsets[entry], offsets[entry + 1]);
        length += offsets[entry + 1] - offsets[entry];
      }
    }
    needed.accept(length);
    TextColumn shared = new TextColumn(bytes, slices);
    if (bytes.length <= MOST_SHARED_BYTES || length >= bytes.length) {
      return shared;
    }
    TextColumn.Builder own = new TextColumn.Builder(entries.length, (int) length);
    for (int i = 0; i < entries.length; i++) {
      own.copy(i, shared, i);
    }
    return own.build(entries.length);
  }
}
