package dev.winnow.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import dev.winnow.text.FieldEnds;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Text as slices of valid UTF-8 in one array, which other columns may share. Every column of type
 * {@link Type#STRING} is one.
 */
public final class TextColumn extends Column {
  /** The {@link #slice} of a null value. */
  public static final long NULL = 0;

  /** The bytes for each row above which its value is taken for a sliver of the array. */
  private static final long SLIVER = 128;

  private final byte[] bytes;
  private final long[] slices;
  private final @Nullable FieldEnds fieldEnds;

  /** Wraps the arrays, which nobody may change afterwards. */
  public TextColumn(byte[] bytes, long[] slices) {
    this(bytes, slices, null);
  }

  private TextColumn(byte[] bytes, long[] slices, @Nullable FieldEnds fieldEnds) {
    this.bytes = bytes;
    this.slices = slices;
    this.fieldEnds = fieldEnds;
  }

  /** This column with what was found while its values were gone through as records. */
  public TextColumn with(FieldEnds found) {
    return new TextColumn(bytes, slices, found);
  }

  /** If false, the values may be ASCII all the same. */
  public boolean isSurelyAscii() {
    return fieldEnds != null && fieldEnds.marks().isAscii();
  }

  public @Nullable FieldEnds fieldEnds() {
    return fieldEnds;
  }

  /** Packs a value's bounds into one number. */
  public static long slice(int start, int end) {
    return (long) start << 32 | (end + 1);
  }

  /** The slice that starts one byte after the end of another. */
  public static long sliceAfter(long slice, int end) {
    return slice << 32 | (end + 1);
  }

  public static int sliceStart(long slice) {
    return (int) (slice >>> 32);
  }

  public static int sliceEnd(long slice) {
    return (int) slice - 1;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** The {@link #slice} of each row, which nobody may change. */
  public long[] slices() {
    return slices;
  }

  public int start(int row) {
    return sliceStart(slices[row]);
  }

  /** The end of the row's bytes; below their start if the value is null. */
  public int end(int row) {
    return sliceEnd(slices[row]);
  }

  public boolean isNullOrEmpty(int row) {
    return end(row) <= start(row);
  }

  /** The bytes to reserve for a copy of those rows. It is too few only if values repeat. */
  public int roomFor(int[] rows) {
    long length = 0;
    for (int row : rows) {
      length += Math.max(0, end(row) - start(row));
    }
    return (int) Math.min(length, bytes.length);
  }

  @Override
  public long textBytes() {
    long length = 0;
    for (int row = 0; row < size(); row++) {
      length += Math.max(0, end(row) - start(row));
    }
    return length;
  }

  /** Those rows in an array of their own, followed by words of zeros. The others are null. */
  public TextColumn copy(int[] rows) {
    return copy(rows, 0);
  }

  private TextColumn copy(int[] rows, int front) {
    long length = 0;
    for (int row : rows) {
      length += Math.max(0, end(row) - start(row));
    }
    byte[] own = new byte[Math.toIntExact(front + length + ByteScan.COPIED_AT_ONCE)];
    long[] copies = new long[slices.length];
    int size = front;
    for (int row : rows) {
      long slice = slices[row];
      if (slice != NULL) {
        int end = ByteScan.copy(bytes, sliceStart(slice), sliceEnd(slice), own, size);
        copies[row] = slice(size, end);
        size = end;
      }
    }
    Arrays.fill(own, size, own.length, (byte) 0);
    return new TextColumn(own, copies);
  }

  /** Those rows with that UTF-8 in place of each null or empty value. */
  public TextColumn withEmptiesAs(byte[] filler, int[] rows) {
    // Copying a whole array is far quicker than copying its values, unless they are a sliver of it.
    boolean sliver = bytes.length > SLIVER * rows.length;
    TextColumn own =
        sliver
            ? copy(rows, filler.length)
            : new TextColumn(Arrays.copyOf(bytes, bytes.length + filler.length), slices.clone());
    int start = sliver ? 0 : bytes.length;
    System.arraycopy(filler, 0, own.bytes, start, filler.length);
    replaceEmpties(own.slices, slice(start, start + filler.length));
    return own;
  }

  /** Replaces the null and empty ones, without a branch, as they come at random. */
  public static void replaceEmpties(long[] slices, long replacement) {
    for (int row = 0; row < slices.length; row++) {
      long slice = slices[row];
      long kept = -(((slice >>> 32) + 1 - (slice & 0xFFFFFFFFL)) >>> 63);
      slices[row] = ((slice ^ replacement) & kept) ^ replacement;
    }
  }

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public int size() {
    return slices.length;
  }

  @Override
  public boolean isNull(int row) {
    return slices[row] == NULL;
  }

  @Override
  public @Nullable String get(int row) {
    return isNull(row) ? null : new String(bytes, start(row), end(row) - start(row), UTF_8);
  }

  @Override
  public TextColumn select(int[] rows) {
    long[] selected = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      // The JIT compiler makes one comparison of these two and its own check of bounds.
      selected[i] = row >= 0 && row < slices.length ? slices[row] : noRow(row);
    }
    return new TextColumn(bytes, selected, fieldEnds);
  }

  private long noRow(int row) {
    return row < 0 ? NULL : slices[row];
  }

  /** Copies values into a new array. */
  public static final class Builder extends ColumnBuilder {
    /** Up to this length, a loop over the characters beats the JDK's encoder and its array. */
    private static final int SHORT_TEXT = 16;

    private final ByteBuilder bytes;
    private long[] slices;
    private int valueStart;

    public Builder(int capacity) {
      this(capacity, 8 * capacity);
    }

    public Builder(int capacity, int expectedBytes) {
      bytes = new ByteBuilder(expectedBytes);
      slices = new long[capacity];
    }

    /** Starts a value: append its UTF-8 to the result, then call {@link #end}. */
    public ByteBuilder begin() {
      valueStart = bytes.size();
      return bytes;
    }

    public void end(int row) {
      setSlice(row, slice(valueStart, bytes.size()));
    }

    /** Gives the row the value of an earlier one without a copy, and says if that has one. */
    public boolean repeat(int row, int earlier) {
      setSlice(row, slices[earlier]);
      return slices[row] != NULL;
    }

    public void set(int row, byte[] utf8, int start, int end) {
      begin().append(utf8, start, end);
      end(row);
    }

    @Override
    public void set(int row, @Nullable Object value) {
      if (value == null) {
        setSlice(row, NULL);
        return;
      }
      String text = (String) value;
      if (text.length() <= SHORT_TEXT && appendIfAscii(text)) {
        end(row);
        return;
      }
      byte[] utf8 = text.getBytes(UTF_8);
      if (ByteScan.indexOf(utf8, 0, utf8.length, '?') >= 0) {
        Values.requireWholeCharacters(text);
      }
      set(row, utf8, 0, utf8.length);
    }

    @Override
    public void copy(int row, Column source, int sourceRow) {
      if (source instanceof TextColumn text && !text.isNull(sourceRow)) {
        set(row, text.bytes, text.start(sourceRow), text.end(sourceRow));
      } else {
        set(row, source.get(sourceRow));
      }
    }

    @Override
    public TextColumn build(int size) {
      return new TextColumn(
          bytes.array(), size == slices.length ? slices : Arrays.copyOf(slices, size));
    }

    private boolean appendIfAscii(String text) {
      byte[] room = begin().reserve(text.length());
      int all = 0;
      for (int i = 0; i < text.length(); i++) {
        char character = text.charAt(i);
        all |= character;
        room[valueStart + i] = (byte) character;
      }
      if (all >= 0x80) {
        return false;
      }
      bytes.setSize(valueStart + text.length());
      return true;
    }

    private void setSlice(int row, long slice) {
      if (row >= slices.length) {
        slices = Arrays.copyOf(slices, grown(slices.length, row));
      }
      slices[row] = slice;
    }
  }
}
