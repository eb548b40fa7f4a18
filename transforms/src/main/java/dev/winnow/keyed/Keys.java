package dev.winnow.keyed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.winnow.data.Column;
import dev.winnow.data.DoubleColumn;
import dev.winnow.data.LongColumn;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Times;
import dev.winnow.data.Values;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The key of each row of a batch, as bytes that are equal exactly where the values are. Whole
 * numbers are equal across all number types, and timestamps across zones. A key that is one whole
 * number is kept as that word, without bytes.
 */
public final class Keys {
  private static final int NULL = 0;
  private static final int BYTES = 1;
  private static final int WORD = 2;
  private static final int FRACTION = 3;
  private static final int LONG_DIGITS = 19;

  final byte[] bytes;

  /** Each key itself, or the {@link TextColumn#slice} of its bytes. */
  final long[] words;

  /** Odd exactly for the keys that have bytes. */
  final int[] hashes;

  private Keys(byte[] bytes, long[] words, int[] hashes) {
    this.bytes = bytes;
    this.words = words;
    this.hashes = hashes;
  }

  public static Keys of(List<Column> keyColumns, int size) {
    Column[] columns = keyColumns.toArray(Column[]::new);
    int[] hashes = new int[size];
    if (columns.length == 1 && columns[0] instanceof LongColumn longs && !longs.mayHaveNulls()) {
      long[] words = longs.values();
      for (int row = 0; row < size; row++) {
        hashes[row] = hash(words[row]);
      }
      return new Keys(new byte[0], words, hashes);
    }
    ByteBuilder out = new ByteBuilder(size * Math.min(columns.length, 8) * 16 + Long.BYTES);
    long[] words = new long[size];
    for (int row = 0; row < size; row++) {
      int start = out.size();
      for (Column column : columns) {
        append(column, row, out);
      }
      words[row] = TextColumn.slice(start, out.size());
    }
    byte[] bytes = out.array();
    for (int row = 0; row < size; row++) {
      int start = TextColumn.sliceStart(words[row]);
      if (columns.length == 1 && bytes[start] == WORD) {
        words[row] = ByteScan.word(bytes, start + 1);
        hashes[row] = hash(words[row]);
      } else {
        hashes[row] = ByteScan.hash(bytes, start, TextColumn.sliceEnd(words[row])) | 1;
      }
    }
    return new Keys(bytes, words, hashes);
  }

  private static int hash(long word) {
    long mixed = word * 0x9E3779B97F4A7C15L;
    return (int) (((mixed ^ mixed >>> 32) * 0xD6E8FEB86659FD93L) >>> 32) & ~1;
  }

  public int size() {
    return hashes.length;
  }

  /** The keys of that many evenly spaced runs of rows. */
  Keys runs(int count, int rows) {
    long[] someWords = new long[count * rows];
    int[] someHashes = new int[count * rows];
    for (int run = 0; run < count; run++) {
      System.arraycopy(words, size() / count * run, someWords, run * rows, rows);
      System.arraycopy(hashes, size() / count * run, someHashes, run * rows, rows);
    }
    return new Keys(bytes, someWords, someHashes);
  }

  /** The partition of each of those rows. It takes the hash's high bits, and a table the low. */
  public int[] partitions(int[] rows, int count) {
    int[] partitions = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      partitions[i] = (int) ((Integer.toUnsignedLong(hashes[rows[i]]) * count) >>> 32);
    }
    return partitions;
  }

  private static void append(Column column, int row, ByteBuilder out) {
    if (column instanceof TextColumn text && !text.isNull(row)) {
      appendBytes(text.bytes(), text.start(row), text.end(row), out);
    } else if (column instanceof LongColumn longs && !longs.isNull(row)) {
      appendWord(WORD, longs.getLong(row), out);
    } else if (column instanceof DoubleColumn doubles && !doubles.isNull(row)) {
      double value = doubles.getDouble(row);
      if (value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63) {
        appendWord(WORD, (long) value, out);
      } else {
        appendWord(FRACTION, Double.doubleToLongBits(value), out);
      }
    } else {
      appendObject(column.get(row), out);
    }
  }

  /** A value that a long could hold gets the bytes that it would have in a {@link LongColumn}. */
  private static void appendObject(@Nullable Object value, ByteBuilder out) {
    if (value == null) {
      out.append(NULL);
    } else if (value instanceof BigDecimal decimal) {
      appendDecimal(decimal.stripTrailingZeros(), out);
    } else if (value instanceof ZonedDateTime timestamp) {
      appendObject(timestamp.withZoneSameInstant(ZoneOffset.UTC).toLocalDateTime(), out);
    } else if (value instanceof LocalDateTime datetime && Times.fitsMicros(datetime)) {
      appendWord(WORD, Times.micros(datetime), out);
    } else {
      byte[] form = value instanceof byte[] raw ? raw : Values.storedText(value).getBytes(UTF_8);
      appendBytes(form, 0, form.length, out);
    }
  }

  private static void appendDecimal(BigDecimal shortest, ByteBuilder out) {
    if (shortest.scale() <= 0
        && (long) shortest.precision() - shortest.scale() <= LONG_DIGITS
        && shortest.toBigInteger().bitLength() < Long.SIZE) {
      appendWord(WORD, shortest.longValue(), out);
    } else {
      byte[] digits = shortest.unscaledValue().toByteArray();
      appendBytes(digits, 0, digits.length, out);
      appendWord(FRACTION, shortest.scale(), out);
    }
  }

  private static void appendWord(int tag, long word, ByteBuilder out) {
    byte[] target = out.reserve(1 + Long.BYTES);
    target[out.size()] = (byte) tag;
    ByteScan.putWord(target, out.size() + 1, word);
    out.setSize(out.size() + 1 + Long.BYTES);
  }

  private static void appendBytes(byte[] source, int start, int end, ByteBuilder out) {
    ByteScan.putWord(out.reserve(Long.BYTES), out.size(), BYTES | ((long) (end - start) << 8));
    out.setSize(out.size() + 1 + Integer.BYTES);
    out.append(source, start, end);
  }
}
