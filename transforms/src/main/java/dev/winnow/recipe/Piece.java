package dev.winnow.recipe;

import dev.winnow.data.RowNumbers;
import java.util.ArrayList;
import java.util.List;

/**
 * Consecutive rows of a batch that have the same columns. A batch is one piece, unless a directive
 * depends on the order of columns that depend on the data.
 *
 * @param rows those that still count
 * @param inputRows for every row of the columns, the input row that it came of
 */
record Piece(List<Slot> slots, int[] rows, int[] inputRows) {
  /** Only those rows, which may repeat. */
  Piece select(int[] selected) {
    List<Slot> narrowed = new ArrayList<>(slots.size());
    slots.forEach(slot -> narrowed.add(slot.holding(slot.column().select(selected))));
    return new Piece(narrowed, RowNumbers.all(selected.length), inputRowsOf(selected));
  }

  int[] inputRowsOf(int[] selected) {
    boolean unmoved = RowNumbers.isAll(inputRows, inputRows.length);
    return unmoved ? selected : RowNumbers.select(inputRows, selected);
  }

  /** Without the rows that no longer count. */
  Piece compact() {
    return rows.length == inputRows.length ? this : select(rows);
  }
}
