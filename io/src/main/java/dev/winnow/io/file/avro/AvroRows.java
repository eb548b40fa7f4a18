package dev.winnow.io.file.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.winnow.data.Casts;
import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.LongColumn;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.data.Struct;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Times;
import dev.winnow.data.Type;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.util.List;
import org.apache.avro.io.BinaryData;
import org.jspecify.annotations.Nullable;

/**
 * Encodes rows under {@link WrittenSchema} straight from their columns, without a record object.
 */
public final class AvroRows {
  private static final int LONGEST_NUMBER = 10;
  private static final int SHORT_TEXT = 64;
  private static final byte NULL_BRANCH = 0;
  private static final byte VALUE_BRANCH = 2;

  private final Field[] fields;
  private ByteBuilder out = new ByteBuilder(0);
  private Column[] columns = {};

  /** The arrays of each optional column of text; null for the others. */
  private final byte[][] texts;

  private final long[][] slices;

  public AvroRows(Schema schema) {
    fields = schema.fields().toArray(Field[]::new);
    texts = new byte[fields.length][];
    slices = new long[fields.length][];
  }

  /** Sets the columns whose rows are encoded from now on. */
  public void use(Column[] batch) {
    columns = batch;
    for (int i = 0; i < columns.length; i++) {
      TextColumn text =
          columns[i] instanceof TextColumn each && !fields[i].required() ? each : null;
      texts[i] = text == null ? null : text.bytes();
      slices[i] = text == null ? null : text.slices();
    }
  }

  /**
   * Appends the row.
   *
   * @throws RowException if Avro cannot hold a value unchanged; a part of the row is then there
   */
  public void encode(int row, ByteBuilder target) {
    out = target;
    for (int i = appendShortTexts(0, row); i < fields.length; i = appendShortTexts(i + 1, row)) {
      append(columns[i], row, fields[i]);
    }
  }

  /**
   * Appends the usual values: null, and text whose branch and length take a byte each.
   *
   * @return the first column from that one on that has another
   */
  private int appendShortTexts(int first, int row) {
    long[][] all = slices;
    byte[][] sources = texts;
    byte[] bytes = out.reserve(all.length * (2 + SHORT_TEXT));
    int size = out.size();
    int i = first;
    for (; i < all.length; i++) {
      long[] column = all[i];
      if (column == null) {
        break;
      }
      long slice = column[row];
      int start = TextColumn.sliceStart(slice);
      int end = TextColumn.sliceEnd(slice);
      if (end - start >= SHORT_TEXT) {
        break;
      }
      if (slice == TextColumn.NULL) {
        bytes[size++] = NULL_BRANCH;
      } else {
        bytes[size] = VALUE_BRANCH;
        bytes[size + 1] = (byte) ((end - start) << 1);
        size = ByteScan.copy(sources[i], start, end, bytes, size + 2);
      }
    }
    out.setSize(size);
    return i;
  }

  private void append(Column column, int row, Field field) {
    if (column instanceof TextColumn text && !text.isNull(row)) {
      branch(field);
      bytes(text.bytes(), text.start(row), text.end(row));
    } else if (column instanceof LongColumn longs && !longs.isNull(row) && isStoredAsIs(field)) {
      branch(field);
      number(longs.getLong(row));
    } else {
      try {
        slot(column.get(row), field);
      } catch (RowException e) {
        throw new RowException(e.code(), field.name() + ": " + e.reason());
      }
    }
  }

  private static boolean isStoredAsIs(Field field) {
    Kind kind = field.type().kind();
    return kind.isWhole() || kind == Kind.DATETIME || kind == Kind.TIMESTAMP;
  }

  private void branch(Field field) {
    if (!field.required()) {
      out.append(VALUE_BRANCH);
    }
  }

  private void slot(@Nullable Object value, Field field) {
    if (value != null) {
      branch(field);
      value(Casts.exact(value, field.type()), field.type());
    } else if (field.required()) {
      throw new RowException(ErrorCode.NULL_VALUE, "A value is required");
    } else {
      out.append(NULL_BRANCH);
    }
  }

  private void value(Object value, Type type) {
    switch (type.kind()) {
      case STRING, JSON, ANY -> bytes(value.toString().getBytes(UTF_8));
      case BOOLEAN -> out.append((Boolean) value ? 1 : 0);
      case SHORT, INT, LONG -> number(((Number) value).longValue());
      case FLOAT -> advance(BinaryData.encodeFloat((Float) value, out.reserve(4), out.size()));
      case DOUBLE -> advance(BinaryData.encodeDouble((Double) value, out.reserve(8), out.size()));
      case DECIMAL -> bytes(((BigDecimal) value).unscaledValue().toByteArray());
      case BYTES -> bytes((byte[]) value);
      case DATE -> number((Integer) Casts.exact(((LocalDate) value).toEpochDay(), Type.INT));
      case TIME -> number(Times.micros(((LocalTime) value).atDate(LocalDate.EPOCH)));
      case DATETIME -> number(Times.micros((LocalDateTime) value));
      case TIMESTAMP -> number(Times.micros((ZonedDateTime) value));
      case LIST -> {
        List<?> elements = (List<?>) value;
        if (!elements.isEmpty()) {
          number(elements.size());
          elements.forEach(element -> slot(element, type.fields().get(0)));
        }
        number(0);
      }
      case RECORD -> {
        for (int i = 0; i < type.fields().size(); i++) {
          slot(((Struct) value).getValue(i), type.fields().get(i));
        }
      }
    }
  }

  private void bytes(byte[] bytes) {
    bytes(bytes, 0, bytes.length);
  }

  private void bytes(byte[] bytes, int start, int end) {
    number(end - (long) start);
    out.append(bytes, start, end);
  }

  private void number(long number) {
    advance(BinaryData.encodeLong(number, out.reserve(LONGEST_NUMBER), out.size()));
  }

  private void advance(int written) {
    out.setSize(out.size() + written);
  }
}
