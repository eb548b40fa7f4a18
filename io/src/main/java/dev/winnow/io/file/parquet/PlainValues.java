package dev.winnow.io.file.parquet;

import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.util.Arrays;

/** Values in Parquet's plain encoding: those of a page, or the distinct ones of a dictionary. */
final class PlainValues {
  private final ByteBuilder bytes = new ByteBuilder(64);

  /** Of each value; 0 where its length precedes it. */
  private final int width;

  /** An open-addressed table of each id plus one, at most a quarter full. */
  private int[] slots = new int[64];

  /** By id: a number, a short text with its length, or the negative hash of a longer one. */
  private long[] keys = new long[16];

  private int[] ends = new int[16];
  private int distinct;

  PlainValues(int width) {
    this.width = width;
  }

  ByteBuilder bytes() {
    return bytes;
  }

  int distinct() {
    return distinct;
  }

  void addAll(long[] bits, int[] rows) {
    byte[] target = bytes.reserve(rows.length * width + Long.BYTES);
    int at = bytes.size();
    for (int row : rows) {
      ByteScan.putWord(target, at, bits[row]);
      at += width;
    }
    bytes.setSize(at);
  }

  private void add(long bits) {
    ByteScan.putWord(bytes.reserve(Long.BYTES), bytes.size(), bits);
    bytes.setSize(bytes.size() + width);
  }

  void add(byte[] source, int start, int end) {
    byte[] target = bytes.reserve(end - start + Long.BYTES);
    int at = bytes.size();
    if (width == 0) {
      ByteScan.putWord(target, at, (long) end - start);
      at += Integer.BYTES;
    }
    bytes.setSize(ByteScan.copy(source, start, end, target, at));
  }

  /** The value's place among the distinct ones, to which it is added if it is new. */
  int idOf(long bits) {
    int slot = slot(bits);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      if (keys[slots[slot] - 1] == bits) {
        return slots[slot] - 1;
      }
    }
    add(bits);
    return enter(slot, bits);
  }

  int idOf(byte[] source, int start, int end) {
    int length = end - start;
    long key =
        length < Long.BYTES
            ? (long) length << 56 | ByteScan.word(source, start, end)
            : (long) ~length << 32 | Integer.toUnsignedLong(ByteScan.hash(source, start, end));
    int slot = slot(key);
    for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
      int id = slots[slot] - 1;
      if (keys[id] == key
          && (key >= 0 || ByteScan.same(source, start, end, bytes.array(), ends[id] - length))) {
        return id;
      }
    }
    add(source, start, end);
    return enter(slot, key);
  }

  private int slot(long key) {
    return (int) (((key ^ key >>> 32) * 0x9E3779B97F4A7C15L) >>> 32) & (slots.length - 1);
  }

  private int enter(int slot, long key) {
    keys[distinct] = key;
    ends[distinct] = bytes.size();
    slots[slot] = ++distinct;
    if (distinct == keys.length) {
      grow();
    }
    return distinct - 1;
  }

  private void grow() {
    keys = Arrays.copyOf(keys, 2 * distinct);
    ends = Arrays.copyOf(ends, 2 * distinct);
    slots = new int[2 * slots.length];
    for (int id = 0; id < distinct; id++) {
      int slot = slot(keys[id]);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = id + 1;
    }
  }
}
