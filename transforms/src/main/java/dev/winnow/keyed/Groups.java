package dev.winnow.keyed;

import dev.winnow.data.Column;
import dev.winnow.data.RowNumbers;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * The rows of a batch, sorted into numbered groups.
 *
 * @param ofRow each row's group; -1 for a row that is in none
 */
public record Groups(int[] ofRow, int count) {
  // Runs show repeats that are neighbours. A key with over 0.2% of the rows shows too.
  private static final int SAMPLE_RUNS = 128;
  private static final int RUN_ROWS = 64;
  private static final int MOST_SAMPLE_REPEATS = 8;
  private static final int LEAST_SAMPLED = 8 * SAMPLE_RUNS * RUN_ROWS;

  /** The rows of group {@code g} are in {@code rows}, from {@code bounds[g]} to the next bound. */
  public record Members(int[] bounds, int[] rows) {
    public int size(int group) {
      return bounds[group + 1] - bounds[group];
    }

    public int row(int group, int index) {
      return rows[bounds[group] + index];
    }

    public int[] of(int group) {
      return Arrays.copyOfRange(rows, bounds[group], bounds[group + 1]);
    }
  }

  /** A group for each distinct key, in the order of their first rows. */
  public static Groups of(Keys keys) {
    return in(new KeyTable(), keys);
  }

  /** The same, for keys of which a large part differ. */
  public static Groups ofMany(Keys keys) {
    return in(KeyTable.forMany(keys), keys);
  }

  /**
   * As {@link #of}, or a group for each row if a sample has hardly any key twice. It serves to
   * shrink rows before a shuffle, after which equal keys meet anyway.
   */
  public static Groups ifWorthwhile(Keys keys) {
    if (keys.size() >= LEAST_SAMPLED) {
      Keys sample = keys.runs(SAMPLE_RUNS, RUN_ROWS);
      if (ofMany(sample).count >= sample.size() - MOST_SAMPLE_REPEATS) {
        return new Groups(RowNumbers.all(keys.size()), keys.size());
      }
    }
    return of(keys);
  }

  private static Groups in(KeyTable table, Keys keys) {
    int[] ofRow = table.add(keys);
    return new Groups(ofRow, table.size());
  }

  /** The same groups with only the rows that pass. */
  public Groups where(IntPredicate passes) {
    int[] kept = new int[ofRow.length];
    for (int row = 0; row < kept.length; row++) {
      kept[row] = passes.test(row) ? ofRow[row] : -1;
    }
    return new Groups(kept, count);
  }

  /** The same groups without the rows in which the column is null. */
  public Groups having(Column column) {
    for (int row = 0; column.mayHaveNulls() && row < ofRow.length; row++) {
      if (column.isNull(row)) {
        return where(any -> !column.isNull(any));
      }
    }
    return this;
  }

  /** Each group's first row, or -1. */
  public int[] first() {
    int[] first = none();
    for (int row = ofRow.length - 1; row >= 0; row--) {
      if (ofRow[row] >= 0) {
        first[ofRow[row]] = row;
      }
    }
    return first;
  }

  /** Each group's least row in that order, the earliest of equals, or -1. */
  public int[] least(RowOrder order) {
    int[] least = none();
    for (int row = 0; row < ofRow.length; row++) {
      int group = ofRow[row];
      if (group >= 0 && (least[group] < 0 || order.compare(row, least[group]) < 0)) {
        least[group] = row;
      }
    }
    return least;
  }

  public long[] sizes() {
    long[] sizes = new long[count];
    for (int group : ofRow) {
      if (group >= 0) {
        sizes[group]++;
      }
    }
    return sizes;
  }

  /** Each group's rows, in rising order. */
  public Members members() {
    long[] sizes = sizes();
    int[] bounds = new int[count + 1];
    for (int group = 0; group < count; group++) {
      bounds[group + 1] = bounds[group] + (int) sizes[group];
    }
    int[] next = bounds.clone();
    int[] rows = new int[bounds[count]];
    for (int row = 0; row < ofRow.length; row++) {
      if (ofRow[row] >= 0) {
        rows[next[ofRow[row]]++] = row;
      }
    }
    return new Members(bounds, rows);
  }

  private int[] none() {
    int[] rows = new int[count];
    Arrays.fill(rows, -1);
    return rows;
  }
}
