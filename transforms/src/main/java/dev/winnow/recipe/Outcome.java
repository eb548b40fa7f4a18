package dev.winnow.recipe;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Rank;
import dev.winnow.data.Rejects;
import dev.winnow.data.SchemaEvidence;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * What a recipe made of a batch.
 *
 * @param rows in the plan's output schema if that is determined; otherwise in their own
 * @param inputRows the input row that each came of
 * @param ranks of the columns, for {@link #addTo}
 * @param large whether the rows may be too large for one batch
 */
public record Outcome(
    Batch rows, int[] inputRows, List<Rank> ranks, Rejects rejects, boolean large) {
  private static final long PIECE_BYTES = 4 << 20;

  /** Gives the rows, if there are any, in batches that a sink can encode whole. */
  public void forEachBatch(Consumer<Batch> receiver) {
    long bytes = large ? rows.columns().stream().mapToLong(Column::weight).sum() : 0;
    long count = Math.min(rows.size(), bytes / PIECE_BYTES + 1);
    if (count == 1) {
      receiver.accept(rows);
      return;
    }
    for (long i = 0; i < count; i++) {
      int[] taken =
          IntStream.range((int) (i * rows.size() / count), (int) ((i + 1) * rows.size() / count))
              .toArray();
      receiver.accept(rows.select(taken).at(rows.position().piece(i, count)));
    }
  }

  /** Adds the columns and types of these rows to those of other batches. */
  public void addTo(SchemaEvidence evidence) {
    for (int i = 0; i < ranks.size(); i++) {
      evidence.add(rows.schema().field(i).name(), ranks.get(i), rows.column(i));
    }
  }
}
