package dev.winnow.keyed;

import dev.winnow.data.Batch;
import dev.winnow.data.RowNumbers;

/** Those rows of a batch in that order, not yet copied. */
public record Selection(Batch batch, int[] rows) {
  public static Selection all(Batch batch) {
    return new Selection(batch, RowNumbers.all(batch.size()));
  }

  public Batch toBatch() {
    return RowNumbers.isAll(rows, batch.size()) ? batch : batch.select(rows);
  }
}
