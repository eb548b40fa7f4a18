package dev.winnow.data;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the values of a column have been, from which follows the narrowest type for them all. */
public final class TypeEvidence implements Serializable {
  private static final long LARGEST_EXACT_IN_DOUBLE = 1L << 53;
  private static final double[] POWERS_OF_TEN =
      IntStream.rangeClosed(0, 22).mapToDouble(n -> Math.pow(10, n)).toArray();

  private final EnumSet<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Map<String, TypeEvidence> members = new TreeMap<>();
  private final Map<String, Integer> memberPlaces = new TreeMap<>();
  private @Nullable TypeEvidence element;
  private boolean beyondDouble;
  private boolean beyondDecimal;
  private long scale;
  private long wholeDigits;

  public void add(Column column) {
    Kind kind = column.type().kind();
    if (column instanceof LongColumn longs && kind.isWhole()) {
      addWholes(kind, longs);
      return;
    }
    if (column instanceof DoubleColumn doubles && kind == Kind.DOUBLE) {
      addDoubles(doubles);
      return;
    }
    boolean decidedByOne =
        kind == Kind.STRING || kind == Kind.BOOLEAN || kind == Kind.JSON || kind.isTemporal();
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        continue;
      }
      add(column.get(row));
      if (decidedByOne) {
        return;
      }
    }
  }

  public void add(@Nullable Object value) {
    if (value == null) {
      return;
    }
    Kind kind = Kind.of(value);
    kinds.add(kind);
    if (kind.isWhole()) {
      addWhole(kind, ((Number) value).longValue());
    } else if (value instanceof Double number) {
      addDouble(number);
    } else if (value instanceof Float number) {
      addFloating(number);
    } else if (value instanceof BigDecimal decimal) {
      addDigits(decimal);
      beyondDouble = beyondDouble || !Casts.fitsDouble(decimal);
    } else if (value instanceof List<?> list) {
      list.forEach(element()::add);
    } else if (value instanceof Struct struct) {
      for (int i = 0; i < struct.width(); i++) {
        member(struct.getColumn(i), i).add(struct.getValue(i));
      }
    }
  }

  public void merge(TypeEvidence other) {
    kinds.addAll(other.kinds);
    beyondDouble |= other.beyondDouble;
    beyondDecimal |= other.beyondDecimal;
    scale = Math.max(scale, other.scale);
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    if (other.element != null) {
      element().merge(other.element);
    }
    other.members.forEach(
        (name, member) -> member(name, other.memberPlaces.getOrDefault(name, 0)).merge(member));
  }

  /** The narrowest type that holds every value; string if there was none. */
  public Type type() {
    if (kinds.contains(Kind.JSON)) {
      return Type.JSON;
    }
    if (!kinds.isEmpty() && kinds.stream().allMatch(Kind::isNumber)) {
      return numberType();
    }
    if (kinds.size() != 1) {
      return Type.STRING;
    }
    Kind kind = kinds.iterator().next();
    if (kind == Kind.RECORD) {
      return members.isEmpty() ? Type.JSON : Type.record(fields());
    }
    return kind == Kind.LIST ? Type.list(element().type()) : Type.of(kind);
  }

  /** {@link #type}, or where no value was seen the most that {@code declared} says. */
  public Type type(Type declared) {
    if (declared.isDetermined()) {
      return declared;
    }
    if (!kinds.isEmpty() || declared.kind() == Kind.ANY) {
      return type();
    }
    TypeEvidence implied = new TypeEvidence();
    implied.kinds.add(declared.kind());
    return implied.type();
  }

  private Type numberType() {
    Kind widest = Collections.max(kinds);
    boolean floating = kinds.stream().anyMatch(Kind::isFloating);
    if (widest != Kind.DECIMAL && (!floating || kinds.size() == 1)) {
      return Type.of(widest);
    }
    if (floating && !beyondDouble) {
      return Type.DOUBLE;
    }
    long precision = Math.max(wholeDigits + scale, Type.USUAL_PRECISION);
    return beyondDecimal || precision > Casts.MOST_DIGITS
        ? Type.STRING
        : Type.decimal((int) precision, (int) scale);
  }

  private List<Field> fields() {
    return members.entrySet().stream()
        .sorted(Comparator.comparing(member -> memberPlaces.getOrDefault(member.getKey(), 0)))
        .map(member -> new Field(member.getKey(), member.getValue().type()))
        .toList();
  }

  private void addWholes(Kind kind, LongColumn longs) {
    boolean seen = false;
    for (int row = 0; row < longs.size(); row++) {
      if (!longs.isNull(row) && (!seen || !isSmall(longs.getLong(row)))) {
        addWhole(kind, longs.getLong(row));
        seen = true;
      }
    }
  }

  private void addDoubles(DoubleColumn doubles) {
    boolean seen = false;
    for (int row = 0; row < doubles.size(); row++) {
      if (!doubles.isNull(row) && (!seen || !addsNoDigits(Math.abs(doubles.getDouble(row))))) {
        addDouble(doubles.getDouble(row));
        seen = true;
      }
    }
  }

  private void addWhole(Kind kind, long whole) {
    kinds.add(kind);
    wholeDigits = Math.max(wholeDigits, 19);
    beyondDouble = beyondDouble || !(isSmall(whole) || Casts.fitsDouble(whole));
  }

  private static boolean isSmall(long whole) {
    return whole <= LARGEST_EXACT_IN_DOUBLE && whole >= -LARGEST_EXACT_IN_DOUBLE;
  }

  private void addDouble(double number) {
    kinds.add(Kind.DOUBLE);
    if (!addsNoDigits(Math.abs(number))) {
      addFloating(number);
    }
  }

  /** Printing a double is slow, and mostly it is plain that its digits are within those seen. */
  private boolean addsNoDigits(double size) {
    if (scale < 1 || wholeDigits < 7 || !(size < powerOfTen(Math.min(wholeDigits, 15)))) {
      return false;
    }
    if (size < 1e-3) {
      return size == 0;
    }
    double shift = powerOfTen(scale);
    double shifted = size * shift;
    // A double prints with at most 17 digits, and as any 15 or fewer that it is the nearest to.
    return shifted > 1e16 || (shifted < 1e15 && Math.rint(shifted) / shift == size);
  }

  /** That power, or a lower one. */
  private static double powerOfTen(long exponent) {
    return POWERS_OF_TEN[(int) Math.min(exponent, POWERS_OF_TEN.length - 1)];
  }

  private void addFloating(Number number) {
    beyondDecimal |= !Double.isFinite(number.doubleValue());
    if (!beyondDecimal) {
      wholeDigits = Math.max(wholeDigits, 7);
      addDigits(Casts.decimal(number));
    }
  }

  private void addDigits(BigDecimal decimal) {
    scale = Math.max(scale, decimal.scale());
    wholeDigits = Math.max(wholeDigits, (long) decimal.precision() - decimal.scale());
  }

  private TypeEvidence element() {
    if (element == null) {
      element = new TypeEvidence();
    }
    return element;
  }

  private TypeEvidence member(String name, int place) {
    memberPlaces.merge(name, place, Math::max);
    return members.computeIfAbsent(name, unused -> new TypeEvidence());
  }
}
