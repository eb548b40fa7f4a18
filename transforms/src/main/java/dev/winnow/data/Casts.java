package dev.winnow.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.winnow.text.Hints;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts values between types without changing what they mean. */
public final class Casts {
  /** A decimal column holds no more digits than this, so that 1E+999999999 cannot fill the heap. */
  public static final int MOST_DIGITS = 1000;

  private static final Pattern WHOLE = Pattern.compile("[+-]?\\d+");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?[\\d. ]*\\d,[\\d,.]*\\d");
  static final ImmutableSet<String> TRUE = ImmutableSet.of("true", "t", "yes", "y", "1");
  static final ImmutableSet<String> FALSE = ImmutableSet.of("false", "f", "no", "n", "0");

  private Casts() {}

  /** {@link #exact} for a value that may be null. Blank text is null in every type but string. */
  public static @Nullable Object nullable(@Nullable Object value, Type type) {
    boolean keepsText = type.kind() == Kind.STRING || type.kind() == Kind.JSON;
    boolean blank = !keepsText && value instanceof String text && text.isBlank();
    return value == null || (blank && type.kind() != Kind.ANY) ? null : exact(value, type);
  }

  /**
   * The value in that type. Text is read as {@link Values#storedText} writes it, except that it
   * becomes bytes as UTF-8 and JSON as a JSON string.
   *
   * @throws RowException if the type cannot hold the value
   */
  public static Object exact(Object value, Type type) {
    Kind kind = Kind.of(value);
    if (kind == type.kind() && type.precision() == 0 && type.fields().isEmpty()) {
      return value;
    }
    return switch (type.kind()) {
      case ANY -> value;
      case STRING -> Values.exactText(value);
      case BOOLEAN -> parseBoolean(text(value, type));
      case SHORT -> (short) whole(value, type, Short.MIN_VALUE, Short.MAX_VALUE);
      case INT -> (int) whole(value, type, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case LONG -> whole(value, type, Long.MIN_VALUE, Long.MAX_VALUE);
      case FLOAT -> (float) floating(value, type);
      case DOUBLE -> floating(value, type);
      case DECIMAL -> fit(decimal(value), type);
      case BYTES -> text(value, type).getBytes(UTF_8);
      case DATE, TIME, DATETIME, TIMESTAMP -> temporal(text(value, type).strip(), type);
      case JSON -> JsonValues.toJson(value);
      case LIST -> list(value, type);
      case RECORD -> record(value, type);
    };
  }

  /** Reads the words for true and false that {@code set-type} takes. */
  public static boolean parseBoolean(String text) {
    String word = text.strip().toLowerCase(Locale.ROOT);
    if (!TRUE.contains(word) && !FALSE.contains(word)) {
      throw new RowException(
          ErrorCode.NOT_A_BOOLEAN, "Cannot read " + Hints.quote(text) + " as true or false");
    }
    return TRUE.contains(word);
  }

  /** A number, or text of one, as a decimal. A float or double converts by its printed digits. */
  public static BigDecimal decimal(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal;
    }
    if (Kind.of(value).isWhole()) {
      return BigDecimal.valueOf(((Number) value).longValue());
    }
    String text =
        value instanceof Number ? Values.storedText(value) : text(value, Type.DECIMAL).strip();
    if (text.length() > 2 * MOST_DIGITS) {
      throw outOfRange(text, Type.DECIMAL);
    }
    try {
      return new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw notANumber(text, Type.DECIMAL);
    }
  }

  public static RowException notANumber(String text, Type type) {
    String hint =
        text.indexOf(',') >= 0 && DECIMAL_COMMA.matcher(text.strip()).matches()
            ? "; a comma is ambiguous, so first remove it or make it a point with find-and-replace,"
                + " or give the column's type in the source's schema: along with its locale:"
            : "";
    return new RowException(
        ErrorCode.NOT_A_NUMBER, "Cannot read " + Hints.quote(text) + " as " + type.kind() + hint);
  }

  public static RowException outOfRange(Object value, Type type) {
    return new RowException(
        ErrorCode.OUT_OF_RANGE, Hints.quote(Values.text(value)) + " does not fit in " + type);
  }

  private static String text(Object value, Type type) {
    if (value instanceof String text) {
      return text;
    }
    throw RowException.wrongType(value, type.toString());
  }

  private static long whole(Object value, Type type, long least, long most) {
    if (value instanceof String text && !WHOLE.matcher(text.strip()).matches()) {
      throw notANumber(text, type);
    }
    try {
      long whole = decimal(value).longValueExact();
      if (whole >= least && whole <= most) {
        return whole;
      }
    } catch (ArithmeticException e) {
      throw outOfRange(value, type);
    }
    throw outOfRange(value, type);
  }

  private static double floating(Object value, Type type) {
    boolean single = type.kind() == Kind.FLOAT;
    String text = value instanceof Number ? Values.storedText(value) : text(value, type).strip();
    double result;
    try {
      result = single ? Float.parseFloat(text) : Double.parseDouble(text);
    } catch (NumberFormatException e) {
      throw notANumber(text, type);
    }
    if (Double.isNaN(result) || text.endsWith("Infinity")) {
      return result;
    }
    // Text is read to the nearest value, as any reader does. A number must keep its digits.
    if (Double.isInfinite(result) || (value instanceof Number && !holds(result, single, value))) {
      throw outOfRange(value, type);
    }
    return result;
  }

  /** Whether a double holds the number exactly, or prints as its digits. */
  public static boolean fitsDouble(Number number) {
    double nearest = number.doubleValue();
    return Double.isFinite(nearest) && holds(nearest, false, number);
  }

  private static boolean holds(double nearest, boolean single, Object number) {
    BigDecimal wanted = decimal(number);
    if (wanted.compareTo(new BigDecimal(nearest)) == 0) {
      return true;
    }
    // A workbook gives a large float, such as 1.5E14, back as a whole number.
    if (!single && Kind.of(number).isWhole()) {
      return false;
    }
    // Before version 19, the JDK prints some numbers with more digits than they need.
    Object held = single ? (Object) (float) nearest : (Object) nearest;
    return wanted.compareTo(new BigDecimal(held.toString())) == 0
        || wanted.compareTo(new BigDecimal(Values.storedText(held))) == 0;
  }

  private static BigDecimal fit(BigDecimal decimal, Type type) {
    if (type.precision() == 0) {
      return decimal;
    }
    if (decimal.signum() == 0) {
      return BigDecimal.valueOf(0, type.scale());
    }
    BigDecimal shortest = decimal.scale() > type.scale() ? decimal.stripTrailingZeros() : decimal;
    if (shortest.scale() > type.scale()
        || (long) shortest.precision() - shortest.scale() > type.precision() - type.scale()) {
      throw outOfRange(decimal, type);
    }
    return shortest.setScale(type.scale(), RoundingMode.UNNECESSARY);
  }

  private static Object temporal(String text, Type type) {
    try {
      if (type.kind() == Kind.DATE) {
        return LocalDate.parse(text);
      }
      if (type.kind() == Kind.TIME) {
        return LocalTime.parse(text);
      }
      String iso = text.replaceFirst(" ", "T");
      return type.kind() == Kind.DATETIME
          ? LocalDateTime.parse(iso)
          : ZonedDateTime.parse(iso).withZoneSameInstant(Times.UTC);
    } catch (DateTimeParseException e) {
      throw new RowException(
          ErrorCode.NOT_A_DATE,
          "Cannot read %s as an ISO %s; read other spellings with a pattern, as parse-as-simple-date does"
              .formatted(Hints.quote(text), type));
    }
  }

  private static Object list(Object value, Type type) {
    List<@Nullable Object> elements = new ArrayList<>();
    if (value instanceof JsonArray array) {
      array.forEach(element -> elements.add(nullable(JsonValues.value(element), type.element())));
    } else if (value instanceof List<?> list) {
      list.forEach(element -> elements.add(nullable(element, type.element())));
    } else {
      throw RowException.wrongType(value, type.toString());
    }
    return elements;
  }

  private static Struct record(Object value, Type type) {
    Object members = value instanceof JsonObject object ? JsonValues.members(object) : value;
    if (!(members instanceof Struct struct)) {
      throw RowException.wrongType(value, type.toString());
    }
    if (type.fields().isEmpty()) {
      return struct;
    }
    List<String> names = Lists.transform(type.fields(), Field::name);
    boolean[] taken = new boolean[struct.width()];
    List<@Nullable Object> values = new ArrayList<>();
    for (Field field : type.fields()) {
      int position = struct.find(field.name());
      // A member goes to the field of its own spelling if there is one.
      boolean found =
          position >= 0
              && (struct.getColumn(position).equals(field.name())
                  || !names.contains(struct.getColumn(position)));
      values.add(toField(found ? struct.getValue(position) : null, field));
      if (found) {
        taken[position] = true;
      }
    }
    for (int position = 0; position < taken.length; position++) {
      if (!taken[position] && struct.getValue(position) != null) {
        throw outOfRange(struct, type);
      }
    }
    return new Struct(names, values);
  }

  /** {@link #nullable}, refusing null in a required field. */
  public static @Nullable Object toField(@Nullable Object value, Field field) {
    Object cast = nullable(value, field.type());
    if (cast == null && field.required()) {
      throw new RowException(ErrorCode.NULL_VALUE, "A value is required for " + field.name());
    }
    return cast;
  }
}
