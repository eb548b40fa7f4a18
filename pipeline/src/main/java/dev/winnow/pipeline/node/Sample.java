package dev.winnow.pipeline.node;

import dev.winnow.data.Batch;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Tally;
import dev.winnow.io.source.Split;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes the first records of a source, whether they are rows or errors. */
final class Sample implements Split.Output {
  private final String node;
  private final Evaluator evaluator;
  private final List<Batch> batches = new ArrayList<>();
  private final List<Batch> pendingErrors = new ArrayList<>();
  private long left;

  Sample(String node, Evaluator evaluator) {
    this.node = node;
    this.evaluator = evaluator;
    this.left = evaluator.limit();
  }

  boolean wantsMore() {
    return left > 0;
  }

  List<Batch> batches() {
    takeErrors(Long.MAX_VALUE);
    return batches;
  }

  @Override
  public void errors(Rejects rejects) {
    pendingErrors.add(rejects.withRows(node));
  }

  /** A batch's errors come before its rows, and those past the last row taken are left out. */
  @Override
  public boolean rows(Batch batch) {
    long[] lines =
        Stream.concat(pendingErrors.stream(), Stream.of(batch))
            .flatMapToLong(records -> Arrays.stream(records.origins().lines()))
            .sorted()
            .toArray();
    takeErrors(lines.length <= left ? Long.MAX_VALUE : lines[(int) Math.max(0, left - 1)]);
    Batch taken = take(batch, RowNumbers.all(batch.size()), Tally.OUT);
    evaluator.hold(node, taken);
    batches.add(taken);
    return wantsMore();
  }

  private void takeErrors(long lastLine) {
    for (Batch errors : pendingErrors) {
      int[] rows =
          IntStream.range(0, errors.size())
              .filter(r -> errors.origins().line(r) <= lastLine)
              .toArray();
      evaluator.reject(node, take(errors, rows, Tally.ERRORS));
    }
    pendingErrors.clear();
  }

  private Batch take(Batch batch, int[] rows, String outcome) {
    int taken = (int) Math.min(left, rows.length);
    left -= taken;
    evaluator.tally().add(Tally.Scope.of(node), Tally.IN, taken);
    evaluator.tally().add(Tally.Scope.of(node), outcome, taken);
    return taken == batch.size() ? batch : batch.select(Arrays.copyOf(rows, taken));
  }
}
