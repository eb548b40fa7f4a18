package dev.winnow.directive;

import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;

/** Counts what one step makes of each input row, so that no row can fill the heap. */
public final class Allowance {
  public static final int MOST_ROWS = 1_000_000;
  public static final int MOST_VALUES = 10_000_000;

  private final Frame frame;
  private final int most;
  private final String things;
  private final int bytesEach;
  private int inputRow = -1;
  private long spent;

  private Allowance(Frame frame, int most, String things, int width) {
    this.bytesEach = Long.BYTES * width;
    this.frame = frame;
    this.most = most;
    this.things = things;
  }

  /** For rows, each of which repeats the frame's columns and gets that many more. */
  public static Allowance ofRows(Frame frame, int newColumns) {
    int width = Math.max(1, frame.declaredWidth() + newColumns);
    return new Allowance(frame, Math.min(MOST_ROWS, MOST_VALUES / width), "rows", width);
  }

  public static Allowance ofValues(Frame frame) {
    return new Allowance(frame, MOST_VALUES, "values", 1);
  }

  /**
   * Counts that many as made of the row. Take the rows in order.
   *
   * @throws RowException if its input row has then given too many
   */
  public void spend(int row, int count) {
    int input = frame.inputRow(row);
    spent = input == inputRow ? spent + count : count;
    inputRow = input;
    if (spent > most) {
      throw exceeded(most, things);
    }
    frame.reserve((long) count * bytesEach);
  }

  public static RowException exceeded(int most, String things) {
    return new RowException(
        ErrorCode.LIMIT_EXCEEDED, "The row would give more than " + most + " " + things);
  }
}
