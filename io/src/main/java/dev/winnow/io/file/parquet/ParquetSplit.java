package dev.winnow.io.file.parquet;

import com.google.common.base.Throwables;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.data.TextColumn;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.source.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Some row groups of a file.
 *
 * @param schema the columns to read; those that the file lacks are null
 */
record ParquetSplit(InputFile file, int source, Schema schema, int firstGroup, int endGroup)
    implements Split {
  private static final long BATCH_BYTES = 1 << 20;

  /** For a batch whose every value is the longest of its dictionary. */
  private static final long MOST_BATCH_BYTES = 16 << 20;

  @Override
  public void read(Output out) throws IOException {
    try (ParquetFile parquet = new ParquetFile(file)) {
      ParquetMetadata footer = parquet.footer();
      MessageType message = footer.getFileMetaData().getSchema();
      @Nullable Assembler[] columns = new Assembler[schema.size()];
      for (Assembler column : Assembler.columns(message)) {
        int index = schema.indexOf(column.field().name());
        if (index >= 0) {
          columns[index] = column;
        }
      }
      long line = 1;
      for (int i = 0; i < Math.min(endGroup, footer.getBlocks().size()); i++) {
        BlockMetaData group = footer.getBlocks().get(i);
        if (i >= firstGroup && group.getRowCount() > 0) {
          long fitting = MOST_BATCH_BYTES / (bind(columns, parquet, group) + 1) + 1;
          if (!readGroup(columns, group, line, (int) Math.min(Batch.USUAL_ROWS, fitting), out)) {
            return;
          }
        }
        line += group.getRowCount();
      }
    }
  }

  /** Returns the bytes that dictionaries may add to a row. */
  private long bind(@Nullable Assembler[] columns, ParquetFile parquet, BlockMetaData group)
      throws IOException {
    Map<ColumnPath, ColumnChunkMetaData> chunks = ParquetFile.chunks(group);
    try {
      long hidden = 0;
      for (Assembler column : columns) {
        if (column != null) {
          hidden += parquet.bind(column, chunks);
        }
      }
      return hidden;
    } catch (IOException | RuntimeException e) {
      throw damaged(e);
    }
  }

  private boolean readGroup(
      @Nullable Assembler[] columns, BlockMetaData group, long firstLine, int mostRows, Output out)
      throws IOException {
    // A dictionary hides how long values are, so each batch is sized by the one before it.
    long rowBytes = group.getTotalByteSize() / group.getRowCount();
    int most = Math.min(mostRows, Batch.USUAL_ROWS / 16);
    for (long done = 0; done < group.getRowCount(); ) {
      int size =
          (int)
              Math.min(
                  Math.min(most, group.getRowCount() - done), BATCH_BYTES / (rowBytes + 1) + 1);
      Map<Integer, RowException> failures = new HashMap<>();
      Batch batch = next(columns, size, firstLine + done, failures);
      if (!out.rows(batch, failures)) {
        return false;
      }
      done += size;
      most = mostRows;
      rowBytes = Math.max(group.getTotalByteSize() / group.getRowCount(), textBytes(batch) / size);
    }
    return true;
  }

  private Batch next(
      @Nullable Assembler[] columns, int size, long line, Map<Integer, RowException> failures)
      throws IOException {
    List<Column> values = new ArrayList<>();
    for (int i = 0; i < columns.length; i++) {
      Field field = schema.field(i);
      Assembler column = columns[i];
      Conform.Failures failed =
          (row, cause) ->
              failures.putIfAbsent(
                  row, new RowException(cause.code(), field.name() + ": " + cause.reason()));
      try {
        values.add(
            column == null
                ? Column.nulls(field.type(), size)
                : column.read(field.type(), size, failed));
      } catch (RuntimeException e) {
        throw damaged(e);
      }
    }
    return new Batch(
        schema,
        values,
        Origins.numbered(file.name(), line, size),
        new Position(source, file.index(), line));
  }

  private static long textBytes(Batch batch) {
    return batch.columns().stream()
        .mapToLong(column -> column instanceof TextColumn text ? text.bytes().length : 0)
        .sum();
  }

  private IOException damaged(Exception cause) {
    return new IOException(
        file.name() + " is damaged: " + Throwables.getRootCause(cause).getMessage(), cause);
  }
}
