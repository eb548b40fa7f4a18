package dev.winnow.io.file.typed;

import dev.winnow.builtin.json.JsonDocuments;
import dev.winnow.data.Casts;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.PlainColumn;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Times;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.text.Hints;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Base64;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source's {@code schema:}, and how its text is written.
 *
 * @param pattern of a date or time; null for ISO
 */
record StatedColumn(Field field, @Nullable Locale locale, @Nullable String pattern)
    implements Serializable {
  private interface Results {
    void set(int row, @Nullable Object value);
  }

  /** Reads strictly, so that there is no 31 February. */
  static DateTimeFormatter formatter(String pattern, @Nullable Locale locale) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(locale == null ? Locale.US : locale)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  Column convert(Column values, Rejects rejects) {
    Type type = field.type();
    if (type.equals(Type.STRING) && values instanceof TextColumn && !field.required()) {
      return values;
    }
    // Digits alone mean the same in every locale, but a point does not.
    if (values instanceof TextColumn text
        && (type.kind().isWhole() || (type.kind().isFloating() && locale == null))) {
      PlainColumn plain = new PlainColumn(text, null, type);
      int[] declined = plain.declined();
      IntPredicate isLeft =
          row -> text.isNullOrEmpty(row) || Arrays.binarySearch(declined, row) >= 0;
      convert(
          values,
          field.required() ? IntStream.range(0, text.size()).filter(isLeft).toArray() : declined,
          plain::set,
          rejects);
      return plain.build();
    }
    ColumnBuilder results = ColumnBuilder.of(type, values.size());
    convert(values, RowNumbers.all(values.size()), results::set, rejects);
    return results.build(values.size());
  }

  /** A row that it rejects gets null. */
  private void convert(Column values, int[] rows, Results results, Rejects rejects) {
    Function<String, Object> reader = reader();
    for (int row : rows) {
      try {
        results.set(row, Casts.toField(read(values.get(row), reader), field));
      } catch (RowException e) {
        results.set(row, null);
        rejects.add(row, null, new RowException(e.code(), field.name() + ": " + e.reason()));
      }
    }
  }

  private @Nullable Object read(@Nullable Object value, Function<String, Object> reader) {
    Kind kind = field.type().kind();
    if (value instanceof String text) {
      return text.isBlank() && kind != Kind.STRING ? null : reader.apply(text);
    }
    if (value == null || Kind.of(value) == kind || !(kind == Kind.STRING || kind.isTemporal())) {
      return value;
    }
    return value instanceof LocalDate day && kind == Kind.DATETIME
        ? day.atStartOfDay()
        : reader.apply(Values.storedText(value));
  }

  /** Reads text that is not blank as far as {@link Casts} would not. */
  private Function<String, Object> reader() {
    Kind kind = field.type().kind();
    if (kind.isNumber() && locale != null) {
      return new LocalNumbers(locale)::plain;
    }
    if (kind.isTemporal()) {
      DateTimeFormatter formatter = pattern == null ? null : formatter(pattern, locale);
      return text -> formatter == null ? iso(text) : temporal(text, formatter);
    }
    if (kind == Kind.JSON || kind == Kind.LIST || kind == Kind.RECORD) {
      return JsonDocuments::parse;
    }
    return kind == Kind.BYTES ? StatedColumn::base64 : text -> text;
  }

  private Object iso(String text) {
    try {
      return Casts.exact(text, field.type());
    } catch (RowException e) {
      throw notADate(
          text, "in ISO form; state its pattern, such as dd/MM/yyyy, in the source's patterns:");
    }
  }

  private Object temporal(String text, DateTimeFormatter formatter) {
    Kind kind = field.type().kind();
    try {
      if (kind == Kind.TIMESTAMP) {
        return ZonedDateTime.parse(text.strip(), formatter).withZoneSameInstant(Times.UTC);
      }
      if (kind == Kind.DATETIME) {
        return LocalDateTime.parse(text.strip(), formatter);
      }
      return kind == Kind.DATE
          ? LocalDate.parse(text.strip(), formatter)
          : LocalTime.parse(text.strip(), formatter);
    } catch (DateTimeException e) {
      throw notADate(
          text,
          "with the pattern "
              + pattern
              + (kind == Kind.TIMESTAMP ? ", which needs a zone or offset" : ""));
    }
  }

  private RowException notADate(String text, String how) {
    return new RowException(
        ErrorCode.NOT_A_DATE,
        "Cannot read " + Hints.quote(text) + " as a " + field.type() + " " + how);
  }

  private static byte[] base64(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new RowException(
          ErrorCode.MALFORMED_VALUE, "Cannot read " + Hints.quote(text) + " as Base64");
    }
  }
}
