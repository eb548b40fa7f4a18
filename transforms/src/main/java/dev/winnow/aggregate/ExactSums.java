package dev.winnow.aggregate;

import static java.util.Objects.requireNonNull;

import dev.winnow.data.Casts;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.DoubleColumn;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Type;
import dev.winnow.keyed.Groups;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A sum for each group that is never rounded, and so is the same in any order. Each is a few
 * doubles, of which one takes the rounding error of the one before, and a decimal for what is left.
 */
final class ExactSums {
  /** The columns of {@link #partial}. */
  static final int WIDTH = 3;

  private static final int TERMS = 4;

  /** Any number of doubles below this can be added without overflow. */
  private static final double LARGEST_TERM = 1e280;

  /** Between this and its inverse, a square and its rounding error are both doubles. */
  private static final double LARGEST_FACTOR = 1e130;

  private static final long LARGEST_EXACT = 1L << 53;

  private final int groups;

  /** The first term of every group, then the second, and so on, as far as any group needs. */
  private double[] terms;

  private @Nullable BigDecimal @Nullable [] rest;

  /** The sum of the infinities and NaNs, or 0. */
  private double @Nullable [] unbounded;

  ExactSums(int groups) {
    this.groups = groups;
    terms = new double[groups];
  }

  /** Adds each row's number, to the power of 1 or 2, to its group. */
  void addAll(Groups of, Column numbers, int power) {
    int[] ofRow = of.ofRow();
    for (int row = 0; row < ofRow.length; row++) {
      int group = ofRow[row];
      if (group < 0 || numbers.isNull(row)) {
        continue;
      }
      if (numbers instanceof DoubleColumn doubles) {
        addPower(group, doubles.getDouble(row), power);
      } else if (numbers instanceof LongColumn longs && isExact(longs.getLong(row))) {
        addPower(group, (double) longs.getLong(row), power);
      } else {
        BigDecimal number = Casts.decimal(requireNonNull(numbers.get(row)));
        add(group, power == 1 ? number : number.multiply(number));
      }
    }
  }

  /** Columns whose sum is each group's. */
  List<Column> partial() {
    DoubleColumn.Builder first = new DoubleColumn.Builder(Type.DOUBLE, groups);
    DoubleColumn.Builder second = new DoubleColumn.Builder(Type.DOUBLE, groups);
    ColumnBuilder others = ColumnBuilder.of(Type.DECIMAL, groups);
    for (int group = 0; group < groups; group++) {
      first.setDouble(group, isFinite(group) ? terms[group] : nearest(group));
      second.setDouble(group, second(group));
      if (!endsBefore(group, 2)) {
        others.set(group, from(group, 2));
      }
    }
    return List.of(first.build(groups), second.build(groups), others.build(groups));
  }

  static ExactSums merge(Groups groups, List<Column> partials) {
    ExactSums sums = new ExactSums(groups.count());
    partials.forEach(column -> sums.addAll(groups, column, 1));
    return sums;
  }

  boolean isFinite(int group) {
    return unbounded == null || unbounded[group] == 0;
  }

  BigDecimal exact(int group) {
    return from(group, 0);
  }

  /** The double nearest to the sum. */
  double nearest(int group) {
    if (!isFinite(group)) {
      return requireNonNull(unbounded)[group];
    }
    return endsBefore(group, 2) ? terms[group] + second(group) : exact(group).doubleValue();
  }

  /**
   * A sum of whole numbers.
   *
   * @throws RowException if a long cannot hold it
   */
  long whole(int group) {
    return endsBefore(group, 1) && Math.abs(terms[group]) <= LARGEST_EXACT
        ? (long) terms[group]
        : (Long) Casts.exact(exact(group), Type.LONG);
  }

  private void add(int group, double number) {
    if (!Double.isFinite(number)) {
      unbounded = unbounded == null ? new double[groups] : unbounded;
      unbounded[group] += number;
      return;
    }
    double left = number;
    if (Math.abs(number) < LARGEST_TERM) {
      for (int at = group; left != 0 && at < TERMS * groups; at += groups) {
        if (at >= terms.length) {
          terms = Arrays.copyOf(terms, terms.length + groups);
        }
        double before = terms[at];
        double sum = before + left;
        double taken = sum - before;
        left = (before - (sum - taken)) + (left - taken);
        terms[at] = sum;
      }
    }
    if (left != 0) {
      add(group, new BigDecimal(left));
    }
  }

  private void addPower(int group, double number, int power) {
    double size = Math.abs(number);
    if (power == 1) {
      add(group, number);
    } else if (size == 0 || (size < LARGEST_FACTOR && size > 1 / LARGEST_FACTOR)) {
      double square = number * number;
      add(group, square);
      add(group, Math.fma(number, number, -square));
    } else if (Double.isFinite(number)) {
      add(group, new BigDecimal(number).pow(2));
    }
  }

  private void add(int group, BigDecimal number) {
    rest = rest == null ? new BigDecimal[groups] : rest;
    BigDecimal before = rest[group];
    rest[group] = before == null ? number : before.add(number);
  }

  private double second(int group) {
    return terms.length > groups ? terms[groups + group] : 0;
  }

  private @Nullable BigDecimal rest(int group) {
    return rest == null ? null : rest[group];
  }

  private boolean endsBefore(int group, int term) {
    for (int at = term * groups + group; at < terms.length; at += groups) {
      if (terms[at] != 0) {
        return false;
      }
    }
    return rest(group) == null;
  }

  private BigDecimal from(int group, int term) {
    BigDecimal sum = Objects.requireNonNullElse(rest(group), BigDecimal.ZERO);
    for (int at = term * groups + group; at < terms.length; at += groups) {
      if (terms[at] != 0) {
        sum = sum.add(new BigDecimal(terms[at]));
      }
    }
    return sum;
  }

  private static boolean isExact(long whole) {
    return whole <= LARGEST_EXACT && whole >= -LARGEST_EXACT;
  }
}
