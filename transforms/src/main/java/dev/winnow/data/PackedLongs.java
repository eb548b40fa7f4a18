package dev.winnow.data;

import dev.winnow.text.ByteScan;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Encodes each number as its distance from the least, in as few bytes as the greatest needs. */
final class PackedLongs {
  private final long[] values;
  private final long least;
  private final int width;
  private byte[] packed = new byte[0];

  PackedLongs(long[] values) {
    long low = values.length == 0 ? 0 : values[0];
    long high = low;
    int size = values.length;
    if (size > 1 && !Arrays.equals(values, 0, size - 1, values, 1, size)) {
      for (long value : values) {
        low = Math.min(low, value);
        high = Math.max(high, value);
      }
    }
    this.values = values;
    least = low;
    width = (Long.SIZE - Long.numberOfLeadingZeros(high - low) + 7) / 8;
  }

  /** Writes the numbers of those rows, or all. */
  void write(int @Nullable [] rows, DataOutput out) throws IOException {
    int size = rows == null ? values.length : rows.length;
    out.writeInt(size);
    out.writeLong(least);
    out.writeByte(width);
    if (width == 0) {
      return;
    }
    if (packed.length < size * width + Long.BYTES) {
      packed = new byte[size * width + Long.BYTES];
    }
    for (int i = 0; i < size; i++) {
      ByteScan.putWord(packed, i * width, values[rows == null ? i : rows[i]] - least);
    }
    out.write(packed, 0, size * width);
  }

  static long[] read(DataInput in) throws IOException {
    long[] values = new long[in.readInt()];
    long least = in.readLong();
    int width = in.readByte();
    if (width == 0) {
      if (least != 0) {
        Arrays.fill(values, least);
      }
      return values;
    }
    byte[] packed = new byte[values.length * width + Long.BYTES];
    in.readFully(packed, 0, values.length * width);
    long mask = width == Long.BYTES ? -1 : (1L << (8 * width)) - 1;
    for (int i = 0; i < values.length; i++) {
      values[i] = least + (ByteScan.word(packed, i * width) & mask);
    }
    return values;
  }
}
