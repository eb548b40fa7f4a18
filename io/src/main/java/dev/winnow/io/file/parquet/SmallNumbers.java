package dev.winnow.io.file.parquet;

import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.util.Arrays;

/** A page's levels, dictionary ids or booleans, for Parquet's hybrid of runs and packed bits. */
final class SmallNumbers {
  private static final int GROUP = 8;
  private static final int SHORTEST_RUN = 32;

  private int[] values = new int[GROUP];
  private int size;

  /** Whether the first value stands for all. Most columns have no null, and so one level. */
  private boolean alike;

  int size() {
    return size;
  }

  void add(int value) {
    room(1)[size - 1] = value;
  }

  void addRepeated(int value, int count) {
    if (count > 0 && (size == 0 || (alike && values[0] == value))) {
      values[0] = value;
      alike = true;
      size += count;
    } else {
      Arrays.fill(room(count), size - count, size, value);
    }
  }

  /** Adds that many numbers, which the caller sets in the result from the earlier size on. */
  int[] room(int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Math.max(size + count, 2 * values.length));
    }
    if (alike) {
      Arrays.fill(values, 0, size, values[0]);
      alike = false;
    }
    size += count;
    return values;
  }

  /** The bits that numbers up to that one need. */
  static int width(int most) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(most);
  }

  /** Writes and forgets the numbers. */
  void drainAsHybrid(int width, ByteBuilder out) {
    int written = 0;
    // Packed numbers come in whole groups, so a run can start only after one.
    for (int at = 0; at < size; ) {
      int end = alike ? size : at + 1;
      while (end < size && values[end] == values[at]) {
        end++;
      }
      if (end - at < SHORTEST_RUN && !alike) {
        at += GROUP;
        continue;
      }
      writeGroups(written, at, width, out);
      writeHeader((end - at) << 1, out);
      for (int shift = 0; shift < width; shift += Byte.SIZE) {
        out.append(values[at] >>> shift);
      }
      at = end;
      written = end;
    }
    writeGroups(written, size, width, out);
    size = 0;
    alike = false;
  }

  /** Writes and forgets the numbers, which are 0 or 1. */
  void drainAsBits(ByteBuilder out) {
    var unused = room(0);
    pack(0, size, 1, out);
    size = 0;
  }

  private void writeGroups(int from, int to, int width, ByteBuilder out) {
    if (to > from) {
      writeHeader(groups(to - from) << 1 | 1, out);
      pack(from, to, width, out);
    }
  }

  private void pack(int from, int to, int width, ByteBuilder out) {
    int length = groups(to - from) * width;
    byte[] target = out.reserve(length + Long.BYTES);
    int at = out.size();
    int next = from;
    for (; width <= Byte.SIZE && next <= to - GROUP; next += GROUP, at += width) {
      long group = 0;
      for (int i = 0; i < GROUP; i++) {
        group |= (long) values[next + i] << (i * width);
      }
      ByteScan.putWord(target, at, group);
    }
    long bits = 0;
    int held = 0;
    for (int i = next; i < from + GROUP * groups(to - from); i++) {
      bits |= (i < to ? (long) values[i] : 0) << held;
      held += width;
      ByteScan.putWord(target, at, bits);
      at += held >>> 3;
      bits >>>= held & ~7;
      held &= 7;
    }
    out.setSize(out.size() + length);
  }

  private static int groups(int count) {
    return (count + GROUP - 1) / GROUP;
  }

  private static void writeHeader(int header, ByteBuilder out) {
    int rest = header;
    for (; rest >= 0x80; rest >>>= 7) {
      out.append(rest | 0x80);
    }
    out.append(rest);
  }
}
