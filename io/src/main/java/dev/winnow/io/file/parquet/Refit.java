package dev.winnow.io.file.parquet;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Maps;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.io.file.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** Writes a file again in a wider schema. Only the columns that are new or change are encoded. */
final class Refit {
  /** Few, as a dictionary hides how long values are. */
  private static final int READ_ROWS = 256;

  private Refit() {}

  static void write(InputFile draft, Schema schema, CompressionCodecName codec, OutputStream out)
      throws IOException {
    List<Shredder> shredders = schema.fields().stream().map(Shredder::of).toList();
    try (ParquetFile parquet = new ParquetFile(draft)) {
      ParquetMetadata footer = parquet.footer();
      Map<String, Assembler> drafted =
          Maps.uniqueIndex(
              Assembler.columns(footer.getFileMetaData().getSchema()),
              column -> Field.key(column.parquetType().getName()));
      ParquetFileWriter file = RowGroupWriter.startFile(shredders, out);
      for (BlockMetaData group : footer.getBlocks()) {
        Map<ColumnPath, ColumnChunkMetaData> chunks = ParquetFile.chunks(group);
        file.startBlock(group.getRowCount());
        for (int i = 0; i < schema.size(); i++) {
          Assembler old = drafted.get(Field.key(schema.field(i).name()));
          if (old != null && old.parquetType().equals(shredders.get(i).parquetType())) {
            parquet.copy(old, chunks, file);
            continue;
          }
          if (old != null) {
            parquet.bind(old, chunks);
          }
          RowGroup pages = new RowGroup(List.of(shredders.get(i)), codec);
          encode(old, schema.field(i), group.getRowCount(), pages);
          pages.writeTo(file);
        }
        file.endBlock();
      }
      file.end(Map.of());
    }
  }

  private static void encode(@Nullable Assembler old, Field field, long rows, RowGroup pages) {
    while (pages.rows() < rows) {
      int size = (int) Math.min(old == null ? Batch.USUAL_ROWS : READ_ROWS, rows - pages.rows());
      Column read = old == null ? null : old.read(old.field().type(), size, Refit::fail);
      List<Column> column =
          List.of(Conform.column(read, size, RowNumbers.all(size), field, Refit::fail));
      Rejects rejects =
          new Rejects(
              new Batch(Schema.of(field), column, Origins.of("", new long[size]), Position.FIRST));
      pages.add(column, rejects);
      checkState(rejects.size() == 0, "Cannot store a drafted value as %s", field);
    }
  }

  private static void fail(int row, RowException cause) {
    throw new IllegalStateException("The union of all types must hold a drafted value", cause);
  }
}
