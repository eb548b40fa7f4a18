package dev.winnow.keyed;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Position;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Each row's place in input order, as columns that go with it through a shuffle. In a stamped batch
 * they are the last. They differ little within a batch, so they encode in few bytes.
 */
public record Stamps(LongColumn inputs, LongColumn offsets, LongColumn rows) implements RowOrder {
  public static final int WIDTH = 3;

  /** The stamps at the end of those columns. */
  public static Stamps of(List<Column> columns) {
    int first = columns.size() - WIDTH;
    return new Stamps(
        (LongColumn) columns.get(first),
        (LongColumn) columns.get(first + 1),
        (LongColumn) columns.get(first + 2));
  }

  public static Batch strip(Batch stamped) {
    return stamped.columnRange(0, stamped.schema().size() - WIDTH);
  }

  /** Those rows of a stamped batch in input order, without their stamps. */
  public static Selection inInputOrder(Batch stamped, int[] rows) {
    return new Selection(strip(stamped), of(stamped.columns()).sorted(rows));
  }

  /** The batch with these as its last columns. */
  public Batch appendTo(Batch batch) {
    List<Field> fields = new ArrayList<>(batch.schema().fields());
    fields.addAll(Collections.nCopies(WIDTH, new Field("", Type.LONG)));
    List<Column> columns = new ArrayList<>(batch.columns());
    columns.addAll(columns());
    return new Batch(Schema.of(fields), columns, batch.origins(), batch.position());
  }

  public List<Column> columns() {
    return List.of(inputs, offsets, rows);
  }

  /** A position from that of the row's batch up to that of the next batch. */
  public Position position(int row) {
    long input = inputs.getLong(row);
    return new Position((int) (input >>> 32), (int) input, offsets.getLong(row), rows.getLong(row));
  }

  /**
   * Takes distinct rows. Parcels are opened in input order, so by number they are nearly sorted.
   */
  @Override
  public int[] sorted(int[] picked) {
    BitSet present = new BitSet(rows.size());
    for (int row : picked) {
      present.set(row);
    }
    int[] rising = new int[picked.length];
    for (int i = 0, row = -1; i < rising.length; i++) {
      row = present.nextSetBit(row + 1);
      rising[i] = row;
    }
    return RowOrder.super.sorted(rising);
  }

  @Override
  public int compare(int a, int b) {
    int order = Long.compare(inputs.getLong(a), inputs.getLong(b));
    if (order == 0) {
      order = Long.compare(offsets.getLong(a), offsets.getLong(b));
    }
    return order != 0 ? order : Long.compare(rows.getLong(a), rows.getLong(b));
  }
}
