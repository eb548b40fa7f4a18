package dev.winnow.io.file.parquet;

import com.google.common.collect.Lists;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.io.file.OutputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one file, holding a row group's compressed pages at a time. */
final class RowGroupWriter implements OutputFormat.Writer {
  private static final long GROUP_BYTES = 32 << 20;
  private static final int GROUP_ROWS = 1 << 20;

  /** The cells of a batch from which it pays to let idle cores take some of its columns. */
  private static final int SHARED_CELLS = 8192;

  /** Counts the batches of all writers, so that each can tell whether others are at work. */
  private static final AtomicLong TURNS = new AtomicLong();

  private static final int TURNS_TO_BE_ALONE = 8;

  /** Parquet has no file without columns. */
  private static final Schema PLACEHOLDER = Schema.of(new Field("_empty", Type.STRING));

  private final List<Shredder> shredders;
  private final MessageType message;
  private final CompressionCodecName codec;
  private final ParquetProperties properties =
      ParquetProperties.builder().withSizeStatisticsEnabled(false).build();
  private final ParquetFileWriter file;
  private final PageMemory memory = new PageMemory();
  private @Nullable Group group;
  private long lastTurn;
  private int turnsAlone;

  RowGroupWriter(Schema schema, CompressionCodecName codec, OutputStream out) throws IOException {
    this.codec = codec;
    shredders =
        Lists.newArrayList(
            Lists.transform((schema.size() == 0 ? PLACEHOLDER : schema).fields(), Shredder::of));
    message = new MessageType("row", shredders.stream().map(Shredder::parquetType).toList());
    file =
        new ParquetFileWriter(
            new Target(out),
            message,
            ParquetFileWriter.Mode.CREATE,
            GROUP_BYTES,
            0,
            null,
            properties);
    file.start();
  }

  @Override
  public void write(Batch batch, Rejects rejects) throws IOException {
    List<Column> columns =
        batch.columns().isEmpty()
            ? List.of(Column.nulls(Type.STRING, batch.size()))
            : batch.columns();
    // A row must be known to be good before any of its columns is written.
    List<Shredder.Prepared> prepared = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      prepared.add(shredders.get(i).prepare(columns.get(i), rejects));
    }
    int[] rows = RowNumbers.all(batch.size());
    int[] good =
        rejects.size() == 0
            ? rows
            : Arrays.stream(rows).filter(row -> !rejects.contains(row)).toArray();
    if (good.length == 0) {
      return;
    }
    if (group == null) {
      group = new Group();
    }
    boolean shared = isAlone() && (long) good.length * prepared.size() >= SHARED_CELLS;
    (shared ? prepared.parallelStream() : prepared.stream()).forEach(column -> column.write(good));
    group.rows += good.length;
    if (group.rows >= GROUP_ROWS
        || group.chunks.stream().mapToLong(ChunkWriter::bytes).sum() >= GROUP_BYTES) {
      endGroup();
    }
  }

  @Override
  public void finish() throws IOException {
    endGroup();
    file.end(Map.of());
  }

  /** The one writer of a single file leaves cores idle. Those of a folder's parts do not. */
  private boolean isAlone() {
    long turn = TURNS.incrementAndGet();
    turnsAlone = turn == lastTurn + 1 ? Math.min(turnsAlone + 1, TURNS_TO_BE_ALONE) : 0;
    lastTurn = turn;
    return turnsAlone == TURNS_TO_BE_ALONE;
  }

  private void endGroup() throws IOException {
    if (group != null) {
      file.startBlock(group.rows);
      group.chunks.forEach(ChunkWriter::finish);
      group.pages.flushToFileWriter(file);
      file.endBlock();
      group.pages.close();
      memory.clear();
      group = null;
    }
  }

  private final class Group {
    private final ColumnChunkPageWriteStore pages =
        new ColumnChunkPageWriteStore(
            Codecs.compressor(codec), message, memory, properties.getColumnIndexTruncateLength());
    private final List<ChunkWriter> chunks = new ArrayList<>();
    private int rows;

    Group() {
      List<ColumnDescriptor> leaves = message.getColumns();
      // Each column holds a dictionary and an open page, so wide rows get smaller ones.
      long heldBytes = GROUP_BYTES / 4 / leaves.size();
      leaves.forEach(
          leaf -> chunks.add(new ChunkWriter(leaf, pages.getPageWriter(leaf), heldBytes)));
      Iterator<ChunkWriter> writers = chunks.iterator();
      shredders.forEach(shredder -> shredder.bind(writers));
    }
  }

  /** A stream that Parquet's writer takes for a file, and leaves open. */
  private static final class Target extends PositionOutputStream implements OutputFile {
    private final OutputStream out;
    private long position;

    Target(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int singleByte) throws IOException {
      out.write(singleByte);
      position++;
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      out.write(bytes, start, length);
      position += length;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return this;
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return this;
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
