package dev.winnow.io.file.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.winnow.data.Batch;
import dev.winnow.data.Origins;
import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteScan;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * Reads a stream in blocks and finds the records in them. A block is never changed once records lie
 * in it, so they go into batches without a copy.
 */
public abstract class RecordScanner implements Closeable {
  public static final int LARGEST_RECORD = 32 << 20;

  /** A block grows from the first size to the second so as to hold a usual batch. */
  private static final int LEAST_BLOCK_BYTES = 128 << 10;

  private static final int MOST_BLOCK_BYTES = 1000 << 10;

  /** A channel reads through a buffer of its own, which should stay in the processor's cache. */
  private static final int BYTES_AT_ONCE = 64 << 10;

  private static final int FIRST_BLOCK_BYTES = 16 << 10;
  private static final int MOST_RECORDS = 2 * Batch.USUAL_ROWS;
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private final InputStream in;
  private final String source;

  /** False in a chunk whose lines are counted from its own start. */
  private final boolean knowsLine;

  private long[] slices = new long[64];
  private long[] lines = new long[64];
  private int count;
  private int recordsInBlock;
  private long blockOffset;
  private boolean started;

  /** The block, valid up to {@link #filled}. */
  protected byte[] bytes = new byte[0];

  protected int filled;

  /** The first byte that no record has taken yet. */
  protected int cursor;

  /** The line of the cursor. */
  protected long line;

  /** Whether the block reaches the end of the stream. */
  protected boolean atEnd;

  /** Whether only the offset and line are wanted from here on, and records may be passed over. */
  private boolean skimming;

  /** Scans a stream that stands at that offset and line of the named file. */
  protected RecordScanner(InputStream in, String source, long offset, long line) {
    this.in = in;
    this.source = source;
    this.blockOffset = offset;
    this.line = line;
    this.knowsLine = line > (offset == 0 ? 0 : 1);
  }

  /** Takes whole records from the cursor on, with {@link #add}, while {@link #hasRoom}. */
  protected abstract void scan() throws IOException;

  /** Moves past some records without taking them, if there is a quick way, and says if it did. */
  protected boolean skip() {
    return false;
  }

  /** Hears that there is a new block. */
  protected void startBlock() {}

  /** Whether no more records are wanted, though the stream goes on. */
  protected boolean isDone() {
    return false;
  }

  /** Whether no two records have the same line. */
  protected boolean linesRise() {
    return false;
  }

  protected final boolean hasRoom() {
    return count < MOST_RECORDS;
  }

  protected final void add(int start, int end, long recordLine) {
    if (count == slices.length) {
      slices = Arrays.copyOf(slices, 2 * count);
      lines = Arrays.copyOf(lines, 2 * count);
    }
    slices[count] = TextColumn.slice(start, end);
    lines[count++] = recordLine;
  }

  /** Moves past all remaining records. Those that were found earlier are no longer valid. */
  public final void skipRest() throws IOException {
    skimming = true;
    while (next()) {
      // Only where they end is wanted.
    }
  }

  /** Finds the next records, and returns whether there are any. */
  public final boolean next() throws IOException {
    count = 0;
    while (!isDone()) {
      if (!(skimming && skip())) {
        scan();
      }
      if (count > 0 || atEnd) {
        break;
      }
      if (!isDone()) {
        refill();
      }
    }
    recordsInBlock += count;
    return count > 0;
  }

  /** The records that {@link #next} found. Their bytes may not be valid UTF-8. */
  public TextColumn records() {
    return new TextColumn(bytes, Arrays.copyOf(slices, count));
  }

  public final Origins origins() {
    return count > 0 && lines[count - 1] - lines[0] == count - 1 && linesRise()
        ? Origins.numbered(source, lines[0], count)
        : Origins.of(source, Arrays.copyOf(lines, count));
  }

  /** The cursor's offset in the file. */
  public final long offset() {
    return offsetOf(cursor);
  }

  public final long offsetOf(int index) {
    return blockOffset + index;
  }

  public final long line() {
    return line;
  }

  protected final IOException malformed(String cause) {
    return new IOException(
        source + (knowsLine ? ":" + line : ", near byte " + offset()) + ": " + cause);
  }

  @Override
  public final void close() throws IOException {
    in.close();
  }

  private int read(byte[] block, int start) throws IOException {
    try {
      int at = start;
      int read = 0;
      while (read >= 0 && at < block.length) {
        read = in.read(block, at, Math.min(BYTES_AT_ONCE, block.length - at));
        at += Math.max(read, 0);
      }
      return at - start;
    } catch (IOException e) {
      throw new IOException(
          source + ": " + TextStreams.explain(e) + ", from line " + line + " on", e);
    }
  }

  private int usualSize() {
    long fitting = (long) cursor * Batch.USUAL_ROWS / Math.max(1, recordsInBlock);
    return skimming
        ? LEAST_BLOCK_BYTES
        : Ints.constrainToRange(Ints.saturatedCast(fitting), LEAST_BLOCK_BYTES, MOST_BLOCK_BYTES);
  }

  private void refill() throws IOException {
    int kept = filled - cursor;
    if (kept > LARGEST_RECORD + 1) {
      throw malformed("the record is larger than " + (LARGEST_RECORD >> 20) + " MB");
    }
    int size =
        Math.max(started ? usualSize() : FIRST_BLOCK_BYTES, Math.min(2 * kept, LARGEST_RECORD + 2));
    recordsInBlock = 0;
    byte[] block = skimming && bytes.length == size ? bytes : new byte[size];
    System.arraycopy(bytes, cursor, block, 0, kept);
    blockOffset += cursor;
    bytes = block;
    filled = kept + read(block, kept);
    atEnd = filled < size;
    boolean marked =
        !started && blockOffset == 0 && ByteScan.startsWith(block, 0, filled, BYTE_ORDER_MARK);
    cursor = marked ? BYTE_ORDER_MARK.length : 0;
    started = true;
    startBlock();
  }
}
