package dev.winnow.io.file.parquet;

import dev.winnow.data.Column;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowNumbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;

/** The compressed pages of some or all fields of a row group, until they go to the file. */
final class RowGroup {
  static final long MOST_BYTES = 32 << 20;
  private static final int MOST_ROWS = 1 << 20;

  /** The cells of a batch from which it pays to let idle cores take some of its columns. */
  private static final int SHARED_CELLS = 8192;

  /** Counts the batches of all writers, so that each can tell whether others are at work. */
  private static final AtomicLong TURNS = new AtomicLong();

  private static final int TURNS_TO_BE_ALONE = 8;

  private final List<Shredder> shredders;
  private final PageMemory memory = new PageMemory();
  private final ColumnChunkPageWriteStore pages;
  private final List<ChunkWriter> chunks = new ArrayList<>();
  private int rows;
  private long lastTurn;
  private int turnsAlone;

  /** It has the shredders to itself until it is written. */
  RowGroup(List<Shredder> shredders, CompressionCodecName codec) {
    this.shredders = shredders;
    MessageType message = Shredder.message(shredders);
    pages =
        new ColumnChunkPageWriteStore(
            Codecs.compressor(codec),
            message,
            memory,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
    List<ColumnDescriptor> leaves = message.getColumns();
    // Each column holds a dictionary and an open page, so wide rows get smaller ones.
    long heldBytes = MOST_BYTES / 4 / leaves.size();
    leaves.forEach(leaf -> chunks.add(new ChunkWriter(leaf, pages.getPageWriter(leaf), heldBytes)));
    Iterator<ChunkWriter> writers = chunks.iterator();
    shredders.forEach(shredder -> shredder.bind(writers));
  }

  /** Adds the rows that Parquet can hold unchanged, and rejects the others. */
  void add(List<Column> columns, Rejects rejects) {
    // A row must be known to be good before any of its columns is written.
    List<Shredder.Prepared> prepared = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      prepared.add(shredders.get(i).prepare(columns.get(i), rejects));
    }
    int[] all = RowNumbers.all(columns.get(0).size());
    int[] good =
        rejects.size() == 0
            ? all
            : Arrays.stream(all).filter(row -> !rejects.contains(row)).toArray();
    boolean shared = isAlone() && (long) good.length * prepared.size() >= SHARED_CELLS;
    (shared ? prepared.parallelStream() : prepared.stream()).forEach(column -> column.write(good));
    rows += good.length;
  }

  int rows() {
    return rows;
  }

  boolean isFull() {
    return rows >= MOST_ROWS || chunks.stream().mapToLong(ChunkWriter::bytes).sum() >= MOST_BYTES;
  }

  /** Adds its columns to the file's open block. */
  void writeTo(ParquetFileWriter file) throws IOException {
    chunks.forEach(ChunkWriter::finish);
    pages.flushToFileWriter(file);
    pages.close();
    memory.clear();
  }

  /** The one writer of a single file leaves cores idle. Those of a folder's parts do not. */
  private boolean isAlone() {
    long turn = TURNS.incrementAndGet();
    turnsAlone = turn == lastTurn + 1 ? Math.min(turnsAlone + 1, TURNS_TO_BE_ALONE) : 0;
    lastTurn = turn;
    return turnsAlone == TURNS_TO_BE_ALONE;
  }
}
