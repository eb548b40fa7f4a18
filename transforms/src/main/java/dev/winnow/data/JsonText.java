package dev.winnow.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values and rows as compact JSON in UTF-8. */
public final class JsonText {
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);
  private static final int LONG_TEXT = 1 << 20;
  private static final int LONGEST_ESCAPE = 6;
  private static final long QUOTES = ByteScan.repeat('"');
  private static final long BACKSLASHES = ByteScan.repeat('\\');
  private static final long NOT_CONTROL = ByteScan.repeat(0xE0);

  private final byte[][] keys;

  /** A writer of rows with those columns. */
  public JsonText(List<String> names) {
    keys = new byte[names.size()][];
    for (int i = 0; i < keys.length; i++) {
      ByteBuilder key = new ByteBuilder(16);
      if (i > 0) {
        key.append(',');
      }
      appendString(names.get(i), key);
      key.append(':');
      keys[i] = key.toByteArray();
    }
  }

  public static String of(@Nullable Object value) {
    ByteBuilder out = new ByteBuilder(64);
    append(value, out);
    return out.toString();
  }

  public void appendRow(List<Column> columns, int row, ByteBuilder out) {
    out.append('{');
    for (int i = 0; i < keys.length; i++) {
      out.append(keys[i]);
      Column column = columns.get(i);
      TextColumn json = ObjectColumn.jsonText(column);
      if (column.isNull(row)) {
        out.append(NULL);
      } else if (column instanceof TextColumn text) {
        appendString(text.bytes(), text.start(row), text.end(row), out);
      } else if (column instanceof LongColumn longs && column.type().kind().isWhole()) {
        out.appendDigits(longs.getLong(row));
      } else if (json != null) {
        out.append(json.bytes(), json.start(row), json.end(row));
      } else {
        append(column.get(row), out);
      }
    }
    out.append('}');
  }

  /** What JSON has no literal for, NaN included, is written as its stored text in a string. */
  private static void append(@Nullable Object value, ByteBuilder out) {
    if (value == null) {
      out.append(NULL);
    } else if (value instanceof JsonElement json) {
      out.append(json.toString());
    } else if (value instanceof List<?> list) {
      out.append('[');
      for (int i = 0; i < list.size(); i++) {
        if (i > 0) {
          out.append(',');
        }
        append(list.get(i), out);
      }
      out.append(']');
    } else if (value instanceof Struct struct) {
      out.append('{');
      for (int i = 0; i < struct.width(); i++) {
        if (i > 0) {
          out.append(',');
        }
        appendString(struct.getColumn(i), out);
        out.append(':');
        append(struct.getValue(i), out);
      }
      out.append('}');
    } else if (isLiteral(value)) {
      out.append(Values.storedText(value));
    } else {
      appendString(Values.storedText(value), out);
    }
  }

  static boolean isLiteral(Object value) {
    return value instanceof Boolean
        || value instanceof BigDecimal
        || (value instanceof Number number && Double.isFinite(number.doubleValue()));
  }

  private static void appendString(String text, ByteBuilder out) {
    byte[] utf8 = text.getBytes(UTF_8);
    appendString(utf8, 0, utf8.length, out);
  }

  private static void appendString(byte[] utf8, int start, int end, ByteBuilder out) {
    byte[] target = out.reserve(escapedLength(utf8, start, end) + 2 + Long.BYTES);
    int to = out.size();
    target[to++] = '"';
    int at = start;
    while (at < end) {
      // The zeros past the end count as control characters, so the copy stops there too.
      long word = ByteScan.word(utf8, at, end);
      ByteScan.putWord(target, to, word);
      long special =
          ByteScan.matches(word, QUOTES)
              | ByteScan.matches(word, BACKSLASHES)
              | ByteScan.matches(word & NOT_CONTROL, 0);
      int plain = ByteScan.first(special);
      at += plain;
      to += plain;
      if (special != 0 && at < end) {
        to = escape(utf8[at++], target, to);
      }
    }
    target[to++] = '"';
    out.setSize(to);
  }

  /** A bound, which is close only for long text. */
  private static int escapedLength(byte[] utf8, int start, int end) {
    if (end - start <= LONG_TEXT) {
      return LONGEST_ESCAPE * (end - start);
    }
    long length = 0;
    for (int at = start; at < end; at++) {
      length +=
          (utf8[at] & 0xE0) == 0 ? LONGEST_ESCAPE : utf8[at] == '"' || utf8[at] == '\\' ? 2 : 1;
    }
    return Math.toIntExact(length);
  }

  private static int escape(byte special, byte[] target, int start) {
    int to = start;
    target[to++] = '\\';
    switch (special) {
      case '"', '\\' -> target[to++] = special;
      case '\n' -> target[to++] = 'n';
      case '\r' -> target[to++] = 'r';
      case '\t' -> target[to++] = 't';
      default -> {
        target[to++] = 'u';
        target[to++] = '0';
        target[to++] = '0';
        target[to++] = HEX[special >> 4];
        target[to++] = HEX[special & 0xF];
      }
    }
    return to;
  }
}
