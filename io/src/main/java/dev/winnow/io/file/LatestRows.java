package dev.winnow.io.file;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import dev.winnow.beam.Spill;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.ValueCodec;
import dev.winnow.data.Values;
import dev.winnow.location.Location;
import dev.winnow.location.NamedOutput;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a stored table that a later row with the same key replaces. Keys are dealt out
 * to temporary files by hash, and one file at a time is held in memory.
 */
final class LatestRows implements Closeable {
  private static final long BUCKET_BYTES = 16 << 20;
  private static final long BUCKET_ROWS = 250_000;
  private static final int MOST_BUCKETS = 500;

  private final List<String> key;
  private final List<FileChannel> buckets = new ArrayList<>();
  private final List<DataOutputStream> streams = new ArrayList<>();
  private int rows;

  private LatestRows(List<String> key) {
    this.key = key;
  }

  /** Rejects the rows that could not be stored, so that none of them displaces a good one. */
  static void screen(Batch batch, Layout layout, Rejects rejects) throws IOException {
    layout.format().writer(batch.schema(), OutputStream.nullOutputStream()).write(batch, rejects);
    for (String name : layout.key()) {
      Column column = requireNonNull(batch.find(name));
      for (int row = 0; row < batch.size(); row++) {
        if (column.isNull(row)) {
          rejects.add(
              row, null, new RowException(ErrorCode.NULL_VALUE, name + ": A key needs a value"));
        }
      }
    }
  }

  /**
   * The numbers of the rows that lose, counted through the earlier pieces and then the later.
   *
   * @param stored brings a later batch under the names of the earlier ones
   * @param kept is told the ages of the earlier rows that stay
   */
  static BitSet replaced(
      List<String> key,
      List<Spill.Piece> earlier,
      List<Spill.Piece> later,
      UnaryOperator<Batch> stored,
      RowAges ages,
      Consumer<RowAges> kept)
      throws IOException {
    List<Spill.Piece> pieces = ImmutableList.copyOf(Iterables.concat(earlier, later));
    long rows = pieces.stream().mapToLong(Spill.Piece::rows).sum();
    long bytes = pieces.stream().mapToLong(Spill.Piece::length).sum();
    if (rows > BUCKET_ROWS * MOST_BUCKETS) {
      throw new IOException(
          "A stored table takes at most "
              + BUCKET_ROWS * MOST_BUCKETS
              + " rows, old and new together");
    }
    try (LatestRows latest = new LatestRows(key)) {
      long count = Math.min(MOST_BUCKETS, 1 + Math.max(rows / BUCKET_ROWS, bytes / BUCKET_BYTES));
      while (latest.buckets.size() < count) {
        latest.addBucket();
      }
      Spill.read(earlier, latest::deal);
      int earlierRows = latest.rows;
      Spill.read(later, batch -> latest.deal(stored.apply(batch)));
      RowAges known = ages.covering(earlierRows);
      BitSet replaced = latest.compare(earlierRows, known.newer());
      kept.accept(known.without(replaced));
      return replaced;
    }
  }

  private void addBucket() throws IOException {
    Path file = Files.createTempFile("winnow-keys-", "");
    FileChannel bucket =
        FileChannel.open(
            file,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    buckets.add(bucket);
    OutputStream out =
        new NamedOutput(Channels.newOutputStream(bucket), Location.of(file.toString()));
    streams.add(new DataOutputStream(new BufferedOutputStream(out)));
  }

  private void deal(Batch batch) throws IOException {
    List<@Nullable Column> columns = new ArrayList<>();
    key.forEach(name -> columns.add(batch.find(name)));
    StringBuilder joined = new StringBuilder();
    for (int row = 0; row < batch.size(); row++) {
      joined.setLength(0);
      for (Column column : columns) {
        Object value = column == null ? null : column.get(row);
        // The scale of a decimal column can grow from run to run.
        value = value instanceof BigDecimal decimal ? decimal.stripTrailingZeros() : value;
        String text = value == null ? "" : Values.storedText(value);
        joined.append(value == null ? -1 : text.length()).append(':').append(text);
      }
      String text = joined.toString();
      DataOutputStream stream = streams.get(Math.floorMod(text.hashCode(), streams.size()));
      stream.writeInt(rows++);
      ValueCodec.writeString(text, stream);
    }
  }

  private BitSet compare(int earlierRows, BitSet newer) throws IOException {
    BitSet replaced = new BitSet();
    for (int i = 0; i < buckets.size(); i++) {
      streams.get(i).writeInt(-1);
      streams.get(i).flush();
      InputStream bucket = Channels.newInputStream(buckets.get(i).position(0));
      DataInputStream in = new DataInputStream(new BufferedInputStream(bucket));
      Map<String, Integer> latest = new HashMap<>();
      for (int row = in.readInt(); row >= 0; row = in.readInt()) {
        String text = ValueCodec.readString(in);
        Integer before = latest.put(text, row);
        if (before != null && row < earlierRows) {
          throw new IOException(
              "The earlier output is no stored table with the key %s: its rows %s and %s share one"
                  .formatted(key, before + 1, row + 1));
        }
        if (before != null && newer.get(before)) {
          latest.put(text, before);
          replaced.set(row);
        } else if (before != null) {
          replaced.set(before);
        }
      }
    }
    return replaced;
  }

  @Override
  public void close() throws IOException {
    try (Closer closer = Closer.create()) {
      buckets.forEach(closer::register);
    }
  }
}
