package dev.winnow.keyed;

import dev.winnow.data.Batch;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Position;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Several batches as one, in input order, of which each row's place is still known. */
public final class Stretch {
  private final Batch rows;
  private final Position[] positions;
  private final int[] starts;
  private final int[] batchOfRow;

  /** Takes at least one batch. */
  public Stretch(List<Batch> batches) {
    List<Batch> ordered = batches.stream().sorted(Comparator.comparing(Batch::position)).toList();
    rows = Batch.concat(ordered);
    positions = ordered.stream().map(Batch::position).toArray(Position[]::new);
    starts = new int[ordered.size() + 1];
    batchOfRow = new int[rows.size()];
    for (int i = 0; i < ordered.size(); i++) {
      starts[i + 1] = starts[i] + ordered.get(i).size();
      Arrays.fill(batchOfRow, starts[i], starts[i + 1], i);
    }
  }

  public Batch rows() {
    return rows;
  }

  /** The places of those rows. Row -1 gives nulls. */
  public Stamps stamps(int[] selected) {
    boolean[] present = null;
    long[] inputs = new long[selected.length];
    long[] offsets = new long[selected.length];
    long[] numbers = new long[selected.length];
    for (int i = 0; i < selected.length; i++) {
      if (selected[i] >= 0) {
        int batch = batchOfRow[selected[i]];
        Position position = positions[batch];
        inputs[i] = (long) position.source() << 32 | position.input();
        offsets[i] = position.offset();
        numbers[i] = position.part() + selected[i] - starts[batch];
      } else {
        if (present == null) {
          present = new boolean[selected.length];
          Arrays.fill(present, true);
        }
        present[i] = false;
      }
    }
    return new Stamps(
        new LongColumn(Type.LONG, inputs, present),
        new LongColumn(Type.LONG, offsets, present),
        new LongColumn(Type.LONG, numbers, present));
  }

  /** Those rows with their {@link Stamps}. */
  public Batch stamped(int[] selected) {
    return stamps(selected).appendTo(new Selection(rows, selected).toBatch());
  }

  public Batch stamped() {
    return stamps(RowNumbers.all(rows.size())).appendTo(rows);
  }
}
