package dev.winnow.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Sets;
import dev.winnow.text.ByteScan;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column of text as numbers or booleans. Values of up to eight characters take a loop
 * without calls; longer and signed ones a second, by {@link PlainNumber}. The rest are left to the
 * caller.
 */
public final class PlainColumn {
  /** No value of the first loop is negative. */
  private static final long UNREAD = -1;

  private static final long ZEROS = ByteScan.repeat('0');

  /** A bit that a point has and no digit, in all places but the last. */
  private static final long POINT_BITS = ByteScan.repeat(0x10) >>> 8;

  /** By {@link #place}, a word for true or false, and its value in one more bit below. */
  private static final long[] TRUTHS = new long[256];

  static {
    Arrays.fill(TRUTHS, UNREAD);
    for (String text : Sets.union(Casts.TRUE, Casts.FALSE)) {
      long word = ByteScan.word(text.getBytes(UTF_8), 0, text.length());
      TRUTHS[place(word, text.length())] = word << 1 | (Casts.TRUE.contains(text) ? 1 : 0);
    }
  }

  private final Type type;
  private final long[] values;

  /** Null while all are. */
  private boolean @Nullable [] present;

  private final int[] declined;

  /**
   * Reads as a whole, floating or boolean type. Empty text is null.
   *
   * @param rows those to read, in order; null for all
   */
  public PlainColumn(TextColumn text, int @Nullable [] rows, Type type) {
    this.type = type;
    values = new long[text.size()];
    // These take all rows, which spares them checks of bounds.
    int lastUnread;
    if (type.kind() == Kind.BOOLEAN) {
      lastUnread = readTruths(text, values);
    } else {
      lastUnread =
          type.kind().isWhole()
              ? readWholes(text, most(), values)
              : readFloating(text, type.kind(), values);
    }
    declined = readRest(text, rows == null ? RowNumbers.all(lastUnread + 1) : rows, lastUnread);
  }

  /** The rows that have another spelling. They are null until they are {@link #set}. */
  public int[] declined() {
    return declined;
  }

  /** Sets a declined row to a value of the type. */
  public void set(int row, @Nullable Object value) {
    setPresent(row, value != null);
    if (value instanceof Number number) {
      values[row] =
          type.kind().isWhole()
              ? number.longValue()
              : Double.doubleToRawLongBits(number.doubleValue());
    } else if (value instanceof Boolean truth) {
      values[row] = truth ? 1 : 0;
    }
  }

  public Column build() {
    return type.kind().isFloating()
        ? new DoubleColumn(type, new LongColumn(Type.LONG, values, present))
        : new LongColumn(type, values, present);
  }

  private static int readWholes(TextColumn text, long most, long[] values) {
    byte[] bytes = text.bytes();
    long[] slices = text.slices();
    int last = -1;
    for (int row = 0; row < values.length; row++) {
      long digits = lastBytes(bytes, slices[row], ZEROS);
      long whole = PlainNumber.valueOf(digits);
      long value = PlainNumber.areDigits(digits) && whole <= most ? whole : UNREAD;
      values[row] = value;
      last = value == UNREAD ? row : last;
    }
    return last;
  }

  private static int readFloating(TextColumn text, Kind kind, long[] values) {
    byte[] bytes = text.bytes();
    long[] slices = text.slices();
    boolean single = kind == Kind.FLOAT;
    long most = single ? PlainNumber.MOST_IN_A_FLOAT : Long.MAX_VALUE;
    int last = -1;
    for (int row = 0; row < values.length; row++) {
      long digits = lastBytes(bytes, slices[row], ZEROS);
      // A point in the last place may have no digit before it, and is left in.
      long points = digits & POINT_BITS;
      int scale = 0;
      if (points != 0) {
        int bit = Long.numberOfTrailingZeros(points) - 4;
        long throughPoint = -1L >>> (56 - bit);
        boolean isPoint = (byte) (digits >>> bit) == ('.' ^ '0');
        digits = isPoint ? (digits & ~throughPoint) | ((digits << 8) & throughPoint) : -1;
        scale = (56 - bit) >>> 3;
      }
      long whole = PlainNumber.valueOf(digits);
      long value =
          PlainNumber.areDigits(digits) && whole <= most
              ? Double.doubleToRawLongBits(PlainNumber.divide(toDouble(whole), scale, single))
              : UNREAD;
      values[row] = value;
      last = value == UNREAD ? row : last;
    }
    return last;
  }

  /** For a small number. A cast would wait for the register's last use, such as a division. */
  private static double toDouble(long whole) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(0x1p52) | whole) - 0x1p52;
  }

  private static int readTruths(TextColumn text, long[] values) {
    byte[] bytes = text.bytes();
    long[] slices = text.slices();
    int last = -1;
    for (int row = 0; row < values.length; row++) {
      int length = text.end(row) - text.start(row);
      long word = lastBytes(bytes, slices[row], 0) >>> (-8 * length);
      long lower = word | (word & ByteScan.repeat(0x40)) >>> 1;
      long entry = TRUTHS[place(lower, length)];
      long value = entry >>> 1 == lower ? entry & 1 : UNREAD;
      values[row] = value;
      last = value == UNREAD ? row : last;
    }
    return last;
  }

  /** The value's bytes less the pattern, at the top of a word; all ones if no word ends so. */
  private static long lastBytes(byte[] bytes, long slice, long pattern) {
    int end = TextColumn.sliceEnd(slice);
    int length = end - TextColumn.sliceStart(slice);
    return length < 1 || length > Long.BYTES || end < Long.BYTES
        ? -1
        : (ByteScan.word(bytes, end - Long.BYTES) ^ pattern) & (-1L << (-8 * length));
  }

  private static int place(long word, int length) {
    return ((int) word & 31) << 3 | (length & 7);
  }

  private int[] readRest(TextColumn text, int[] rows, int lastUnread) {
    PlainNumber number = new PlainNumber();
    Kind kind = type.kind();
    long most = most();
    IntStream.Builder others = IntStream.builder();
    for (int i = 0; i < rows.length && rows[i] <= lastUnread; i++) {
      int row = rows[i];
      if (values[row] != UNREAD) {
        continue;
      }
      boolean plain = number.read(text, row);
      if (plain && kind.isWhole() && number.isWholeUpTo(most)) {
        values[row] = number.unscaled();
      } else if (plain && kind.isFloating() && number.dividesExactly(kind)) {
        values[row] = Double.doubleToRawLongBits(number.toFloating(kind));
      } else {
        values[row] = 0;
        setPresent(row, false);
        if (!text.isNullOrEmpty(row)) {
          others.add(row);
        }
      }
    }
    return others.build().toArray();
  }

  private void setPresent(int row, boolean isPresent) {
    if (present == null) {
      present = new boolean[values.length];
      Arrays.fill(present, true);
    }
    present[row] = isPresent;
  }

  private long most() {
    if (type.kind() == Kind.SHORT) {
      return Short.MAX_VALUE;
    }
    return type.kind() == Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }
}
