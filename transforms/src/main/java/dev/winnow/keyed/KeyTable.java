package dev.winnow.keyed;

import static dev.winnow.data.TextColumn.sliceEnd;
import static dev.winnow.data.TextColumn.sliceStart;

import com.google.common.math.IntMath;
import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;

/** Numbers distinct keys from 0, in the order in which they are first added. */
public final class KeyTable {
  private static final int FIRST_SLOTS = 256;

  /** Up to here the table grows fourfold, as collisions cost more than its memory. */
  private static final int SMALL_SLOTS = 1 << 16;

  private final ByteBuilder bytes = new ByteBuilder(1024);

  /**
   * A slot is two numbers: a key's hash above its number plus one, or 0 where free, and its word as
   * in {@link Keys#words}. At most half are taken.
   */
  private long[] slots;

  private int size;

  public KeyTable() {
    this(FIRST_SLOTS);
  }

  private KeyTable(int slotCount) {
    slots = new long[2 * slotCount];
  }

  /** One that grows at most once while it takes those keys. */
  public static KeyTable forMany(Keys keys) {
    return new KeyTable(IntMath.ceilingPowerOfTwo(Math.max(FIRST_SLOTS, keys.size())));
  }

  public int size() {
    return size;
  }

  /** The number of each row's key, which is added if it is new. */
  public int[] add(Keys keys) {
    int[] numbers = new int[keys.size()];
    for (int row = 0; row < numbers.length; row++) {
      int slot = slotOf(keys, row);
      numbers[row] = slots[slot] == 0 ? insert(keys, row, slot) : (int) slots[slot] - 1;
    }
    return numbers;
  }

  /** The number of each row's key, or -1. */
  public int[] find(Keys keys) {
    int[] numbers = new int[keys.size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = (int) slots[slotOf(keys, row)] - 1;
    }
    return numbers;
  }

  private int slotOf(Keys keys, int row) {
    int hash = keys.hashes[row];
    long word = keys.words[row];
    int mask = slots.length - 2;
    int slot = hash & mask;
    while (slots[slot] != 0
        && !((int) (slots[slot] >>> 32) == hash
            && ((hash & 1) == 0 ? slots[slot + 1] == word : holds(slots[slot + 1], keys, word)))) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private boolean holds(long stored, Keys keys, long slice) {
    int length = sliceEnd(slice) - sliceStart(slice);
    return sliceEnd(stored) - sliceStart(stored) == length
        && ByteScan.same(
            bytes.array(), sliceStart(stored), sliceEnd(stored), keys.bytes, sliceStart(slice));
  }

  private int insert(Keys keys, int row, int slot) {
    long word = keys.words[row];
    if ((keys.hashes[row] & 1) != 0) {
      int start = bytes.size();
      bytes.append(keys.bytes, sliceStart(word), sliceEnd(word));
      word = TextColumn.slice(start, bytes.size());
    }
    slots[slot] = (long) keys.hashes[row] << 32 | ++size;
    slots[slot + 1] = word;
    if (4 * size == slots.length) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[(old.length < 2 * SMALL_SLOTS ? 4 : 2) * old.length];
    int mask = slots.length - 2;
    for (int from = 0; from < old.length; from += 2) {
      if (old[from] != 0) {
        int slot = (int) (old[from] >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 2) & mask;
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }
}
