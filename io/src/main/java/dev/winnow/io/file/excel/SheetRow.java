package dev.winnow.io.file.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of one row. A value may also be {@link Text} or a {@link Fault}. */
final class SheetRow {
  static final int MOST_COLUMNS = 16_384;

  /** Text that stays UTF-8 on its way from the workbook into a column. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Text(byte[] bytes, int start, int end) {
    static Text of(String text) {
      byte[] utf8 = text.getBytes(UTF_8);
      return new Text(utf8, 0, utf8.length);
    }

    int length() {
      return end - start;
    }

    boolean is(String ascii) {
      boolean same = length() == ascii.length();
      for (int i = 0; same && i < ascii.length(); i++) {
        same = bytes[start + i] == ascii.charAt(i);
      }
      return same;
    }

    @Override
    public String toString() {
      return new String(bytes, start, length(), UTF_8);
    }
  }

  /**
   * A cell without a value.
   *
   * @param shown what a spreadsheet shows in it
   * @param reason follows the cell's name
   */
  record Fault(String shown, String reason) {
    static Fault error(String code) {
      return new Fault(code, "holds the error " + code);
    }

    @Override
    public String toString() {
      return shown;
    }
  }

  private @Nullable Object[] values = new Object[16];
  private int width;
  private int number;
  private long textBytes;
  private final boolean keepsEmptyText;

  /** Unless it is kept, empty text is no value, as in a saved CSV file. */
  SheetRow(boolean keepsEmptyText) {
    this.keepsEmptyText = keepsEmptyText;
  }

  /** Empties the row, and makes it the one of that number from 1. */
  void start(int rowNumber) {
    Arrays.fill(values, 0, width, null);
    width = 0;
    textBytes = 0;
    number = rowNumber;
  }

  int number() {
    return number;
  }

  /** The number of cells up to the last that holds something. */
  int width() {
    return width;
  }

  @Nullable Object get(int column) {
    return column < width ? values[column] : null;
  }

  long textBytes() {
    return textBytes;
  }

  void set(int column, @Nullable Object value) {
    int length =
        value instanceof Text text
            ? text.length()
            : value instanceof String text ? text.length() : 1;
    if (value == null || (length == 0 && !keepsEmptyText)) {
      return;
    }
    textBytes += length;
    if (column >= values.length) {
      values = Arrays.copyOf(values, 2 * column);
    }
    values[column] = value;
    width = Math.max(width, column + 1);
  }

  /** The cell's name, such as {@code AB7}. */
  String address(int column) {
    StringBuilder letters = new StringBuilder();
    for (int rest = column + 1; rest > 0; rest = (rest - 1) / 26) {
      letters.append((char) ('A' + (rest - 1) % 26));
    }
    return letters.reverse().append(number).toString();
  }
}
