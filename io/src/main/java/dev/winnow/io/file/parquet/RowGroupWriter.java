package dev.winnow.io.file.parquet;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.io.file.OutputFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one file, holding a row group's compressed pages at a time. */
final class RowGroupWriter implements OutputFormat.Writer {
  /** Parquet has no file without columns. */
  private static final Schema PLACEHOLDER = Schema.of(new Field("_empty", Type.STRING));

  private final List<Shredder> shredders;
  private final CompressionCodecName codec;
  private final ParquetFileWriter file;
  private @Nullable RowGroup group;

  RowGroupWriter(Schema schema, CompressionCodecName codec, OutputStream out) throws IOException {
    this.codec = codec;
    shredders =
        (schema.size() == 0 ? PLACEHOLDER : schema).fields().stream().map(Shredder::of).toList();
    file = startFile(shredders, out);
  }

  static ParquetFileWriter startFile(List<Shredder> columns, OutputStream out) throws IOException {
    ParquetFileWriter file =
        new ParquetFileWriter(
            new Target(out),
            Shredder.message(columns),
            ParquetFileWriter.Mode.CREATE,
            RowGroup.MOST_BYTES,
            0,
            null,
            ParquetProperties.builder().withSizeStatisticsEnabled(false).build());
    file.start();
    return file;
  }

  @Override
  public void write(Batch batch, Rejects rejects) throws IOException {
    if (group == null) {
      group = new RowGroup(shredders, codec);
    }
    group.add(
        batch.columns().isEmpty()
            ? List.of(Column.nulls(Type.STRING, batch.size()))
            : batch.columns(),
        rejects);
    if (group.isFull()) {
      endGroup();
    }
  }

  @Override
  public void finish() throws IOException {
    endGroup();
    file.end(Map.of());
  }

  private void endGroup() throws IOException {
    if (group != null && group.rows() > 0) {
      file.startBlock(group.rows());
      group.writeTo(file);
      file.endBlock();
      group = null;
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
