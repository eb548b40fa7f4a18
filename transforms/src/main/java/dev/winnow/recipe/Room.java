package dev.winnow.recipe;

import dev.winnow.data.Column;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.TextColumn;
import dev.winnow.directive.BatchTooLarge;
import java.util.List;

/**
 * Watches the size of one batch in a recipe. It looks at the values only when the directives may
 * have added much.
 */
final class Room {
  private static final long MOST_BYTES = 32 << 20;

  private boolean divisible;
  private boolean outgrown;

  /** What the current directive has announced. */
  private long reserved;

  /** A rough bound on what was added since the rows were last weighed. */
  private long unweighed;

  /** {@code divisible} says whether the batch could run again in halves. */
  Room(boolean divisible) {
    this.divisible = divisible;
  }

  /** From now on the batch must run to its end, however large it gets. */
  void keepWhole() {
    divisible = false;
  }

  /** Whether the rows have been too large for one batch, and could not be halved. */
  boolean outgrown() {
    return outgrown;
  }

  void reserve(long bytes) {
    reserved += bytes;
    if (reserved > MOST_BYTES) {
      outgrow();
    }
  }

  void added(Column column) {
    unweighed += (long) Long.BYTES * column.size() + arrayBytes(column);
  }

  /** Copies of a row share their text, until somebody writes them. */
  void expanded(Piece piece) {
    int[] inputRows = piece.inputRows();
    int mostCopies = 1;
    for (int row = 1, copies = 1; row < inputRows.length; row++) {
      copies = inputRows[row] == inputRows[row - 1] ? copies + 1 : 1;
      mostCopies = Math.max(mostCopies, copies);
    }
    unweighed +=
        mostCopies
            * piece.slots().stream().mapToLong(slot -> arrayBytes(slot.column())).max().orElse(0);
  }

  void endDirective(List<Piece> pieces) {
    // A plugin may have caught the exception.
    reserve(0);
    unweighed += reserved;
    reserved = 0;
    if (unweighed > MOST_BYTES && !outgrown) {
      unweighed = 0;
      if (pieces.stream()
              .flatMap(piece -> piece.slots().stream())
              .mapToLong(slot -> slot.column().weight())
              .sum()
          > MOST_BYTES) {
        outgrow();
      }
    }
  }

  private void outgrow() {
    if (divisible) {
      throw new BatchTooLarge();
    }
    outgrown = true;
  }

  private static long arrayBytes(Column column) {
    TextColumn text = column instanceof TextColumn plain ? plain : ObjectColumn.jsonText(column);
    return text == null ? 0 : text.bytes().length;
  }
}
