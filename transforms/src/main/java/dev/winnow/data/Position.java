package dev.winnow.data;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ComparisonChain;
import com.google.common.math.LongMath;
import java.io.Serializable;
import java.math.RoundingMode;

/**
 * A batch's place in input order. A batch that comes of one batch keeps its position.
 *
 * @param source the source's number in its job
 * @param input the file or key range within the source
 * @param offset rises within the input
 * @param part tells apart the {@link #piece}s of one batch. It is the middle of a range, and its
 *     lowest set bit is half of that range's width, so a row number can be added to it
 */
public record Position(int source, int input, long offset, long part)
    implements Comparable<Position>, Serializable {
  private static final long WHOLE = 1L << 62;

  public static final Position FIRST = new Position(0, 0, 0);
  public static final Position LAST = new Position(Integer.MAX_VALUE, 0, 0);

  public Position(int source, int input, long offset) {
    this(source, input, offset, WHOLE);
  }

  /** The place of one of {@code count} batches that come of this one. */
  public Position piece(long index, long count) {
    long half = Long.lowestOneBit(part);
    long narrower = half >> LongMath.log2(count, RoundingMode.CEILING);
    checkState(narrower > Integer.MAX_VALUE, "One batch has grown into too many");
    return new Position(source, input, offset, part - half + (2 * index + 1) * narrower);
  }

  @Override
  public int compareTo(Position other) {
    return ComparisonChain.start()
        .compare(source, other.source)
        .compare(input, other.input)
        .compare(offset, other.offset)
        .compare(part, other.part)
        .result();
  }
}
