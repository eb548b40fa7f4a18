package dev.winnow.io.file.parquet;

import dev.winnow.text.ByteScan;
import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** A page's statistics. The library decides them, but is spared values that plainly change none. */
final class PageBounds {
  private final Statistics<?> statistics;
  private final PrimitiveTypeName physical;
  private final Extreme leastText = new Extreme(-1);
  private final Extreme mostText = new Extreme(1);
  private long least = Long.MAX_VALUE;
  private long most = Long.MIN_VALUE;

  PageBounds(PrimitiveType type) {
    statistics = Statistics.createStats(type);
    physical = type.getPrimitiveTypeName();
  }

  void addNulls(int count) {
    statistics.incrementNumNulls(count);
  }

  /** Takes whole numbers, or the bits of doubles. */
  void add(long[] numbers, int[] rows) {
    boolean floating = isFloating();
    long low = least;
    long high = most;
    for (int row : rows) {
      long value = numbers[row];
      if (floating) {
        // All that is not a number gets the same bits.
        value = ordered(Double.doubleToLongBits(Double.longBitsToDouble(value)));
      }
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    least = low;
    most = high;
  }

  /** The bytes must stay as they are until {@link #settle}. */
  void add(byte[] bytes, int start, int end) {
    if (physical == PrimitiveTypeName.BINARY) {
      long head = head(bytes, start, end);
      if (head <= leastText.head) {
        leastText.offer(head, bytes, start, end);
      }
      if (head >= mostText.head) {
        mostText.offer(head, bytes, start, end);
      }
    } else {
      // A decimal, whose order is signed.
      statistics.updateStats(Binary.fromReusedByteArray(bytes, start, end - start));
    }
  }

  /** The statistics so far. Lets go of the arrays that it was given. */
  Statistics<?> settle() {
    leastText.settle();
    mostText.settle();
    if (least <= most) {
      update(least);
      update(most);
    }
    return statistics;
  }

  private void update(long value) {
    if (physical == PrimitiveTypeName.INT64) {
      statistics.updateStats(value);
    } else if (physical == PrimitiveTypeName.INT32) {
      statistics.updateStats((int) value);
    } else if (physical == PrimitiveTypeName.DOUBLE) {
      statistics.updateStats(Double.longBitsToDouble(ordered(value)));
    } else if (physical == PrimitiveTypeName.FLOAT) {
      statistics.updateStats((float) Double.longBitsToDouble(ordered(value)));
    } else {
      statistics.updateStats(value != 0);
    }
  }

  private boolean isFloating() {
    return physical == PrimitiveTypeName.DOUBLE || physical == PrimitiveTypeName.FLOAT;
  }

  /** Turns a double's bits into a number that orders as {@link Double#compare} does, and back. */
  private static long ordered(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  /** The first eight bytes, as a number that orders as they do. */
  private static long head(byte[] bytes, int start, int end) {
    return Long.reverseBytes(ByteScan.word(bytes, start, end)) ^ Long.MIN_VALUE;
  }

  /** The least or the greatest text. */
  private final class Extreme {
    private final int direction;
    private byte @Nullable [] bytes;
    private long head;
    private int start;
    private int end;

    Extreme(int direction) {
      this.direction = direction;
      head = direction < 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    void offer(long otherHead, byte[] other, int from, int to) {
      if (bytes != null) {
        int order =
            otherHead != head
                ? Long.compare(otherHead, head)
                : Arrays.compareUnsigned(other, from, to, bytes, start, end);
        if (order * direction <= 0) {
          return;
        }
      }
      bytes = other;
      head = otherHead;
      start = from;
      end = to;
    }

    void settle() {
      if (bytes != null) {
        statistics.updateStats(Binary.fromReusedByteArray(bytes, start, end - start));
        bytes = null;
      }
    }
  }
}
