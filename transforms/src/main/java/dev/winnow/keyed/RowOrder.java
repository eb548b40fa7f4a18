package dev.winnow.keyed;

import static java.util.Objects.requireNonNull;

import dev.winnow.data.Column;
import dev.winnow.data.DoubleColumn;
import dev.winnow.data.LongColumn;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Values;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;

/** Compares two rows of one batch. */
public interface RowOrder {
  /** The order in which the rows stand. */
  RowOrder AS_THEY_STAND = Integer::compare;

  int compare(int a, int b);

  /** Least first and nulls last. Text goes by code point, and NaN is above every number. */
  static RowOrder ascending(Column column) {
    return nullsLast(column, ofValues(column));
  }

  /** Greatest first and nulls last. */
  static RowOrder descending(Column column) {
    return nullsLast(column, ofValues(column).reversed());
  }

  default RowOrder reversed() {
    return (a, b) -> compare(b, a);
  }

  default RowOrder then(RowOrder next) {
    return (a, b) -> {
      int order = compare(a, b);
      return order != 0 ? order : next.compare(a, b);
    };
  }

  /** The rows in this order. Equal ones keep theirs, and sorted stretches cost little. */
  default int[] sorted(int[] rows) {
    for (int at = 1; at < rows.length; at++) {
      if (compare(rows[at - 1], rows[at]) > 0) {
        int[] sorted = rows.clone();
        mergeSort(rows.clone(), sorted, 0, rows.length);
        return sorted;
      }
    }
    return rows;
  }

  /** The JDK sorts no primitives by a comparator. Both arrays start with the same rows. */
  private void mergeSort(int[] spare, int[] target, int from, int to) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(target, spare, from, middle);
    mergeSort(target, spare, middle, to);
    if (compare(spare[middle - 1], spare[middle]) <= 0) {
      System.arraycopy(spare, from, target, from, to - from);
      return;
    }
    int left = from;
    int right = middle;
    for (int at = from; at < to; at++) {
      boolean takesLeft = right == to || (left < middle && compare(spare[left], spare[right]) <= 0);
      target[at] = takesLeft ? spare[left++] : spare[right++];
    }
  }

  private static RowOrder nullsLast(Column column, RowOrder values) {
    if (!column.mayHaveNulls()) {
      return values;
    }
    return (a, b) ->
        column.isNull(a) || column.isNull(b)
            ? Boolean.compare(column.isNull(a), column.isNull(b))
            : values.compare(a, b);
  }

  private static RowOrder ofValues(Column column) {
    if (column instanceof LongColumn longs) {
      return (a, b) -> Long.compare(longs.getLong(a), longs.getLong(b));
    }
    if (column instanceof DoubleColumn doubles) {
      return (a, b) -> Double.compare(doubles.getDouble(a), doubles.getDouble(b));
    }
    if (column instanceof TextColumn text) {
      return (a, b) ->
          Arrays.compareUnsigned(
              text.bytes(), text.start(a), text.end(a), text.bytes(), text.start(b), text.end(b));
    }
    return (a, b) -> compareObjects(requireNonNull(column.get(a)), requireNonNull(column.get(b)));
  }

  private static int compareObjects(Object a, Object b) {
    if (a instanceof BigDecimal left && b instanceof BigDecimal right) {
      return left.compareTo(right);
    }
    if (a instanceof ZonedDateTime left && b instanceof ZonedDateTime right) {
      return left.compareTo(right);
    }
    if (a instanceof LocalDateTime left && b instanceof LocalDateTime right) {
      return left.compareTo(right);
    }
    if (a instanceof byte[] left && b instanceof byte[] right) {
      return Arrays.compareUnsigned(left, right);
    }
    return Values.storedText(a).compareTo(Values.storedText(b));
  }
}
