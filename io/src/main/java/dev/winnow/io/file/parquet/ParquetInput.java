package dev.winnow.io.file.parquet;

import com.google.common.collect.Lists;
import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.io.file.FileSource;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.InputFormat;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Split;
import dev.winnow.io.source.Splits;
import dev.winnow.location.TemporaryFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.values.PCollection;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files, split by row group. A record's line is its number in its file. */
public final class ParquetInput implements InputFormat {
  /** Dictionaries and runs can store a value in far less than it takes in a batch. */
  private static final int LEAST_BYTES_PER_VALUE = 8;

  /** What a footer says of a file. */
  private record Outline(Schema schema, long[] groupBytes) {}

  @Override
  public FileSource open(List<InputFile> files, Settings settings, @Nullable RawRecords raw) {
    TemporaryFolder.requireRoom();
    List<Outline> outlines = FileSource.inspect(files, ParquetInput::outline);
    Schema schema = Flow.unionSchema(outlines.stream().map(Outline::schema).distinct().toList());
    return new FileSource("parquet", files, schema) {
      @Override
      protected Split whole(InputFile file, ReadRequest request) {
        return split(file, request, 0, Integer.MAX_VALUE);
      }

      @Override
      public PCollection<Split> splits(Ledger ledger, ReadRequest request) {
        List<Split> splits = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
          long[] groups = outlines.get(i).groupBytes;
          int first = 0;
          long bytes = 0;
          for (int end = 1; end <= groups.length; end++) {
            bytes += groups[end - 1];
            if (bytes >= request.splitBytes() || end == groups.length) {
              splits.add(split(files.get(i), request, first, end));
              first = end;
              bytes = 0;
            }
          }
        }
        return Splits.spread(ledger, request, splits, estimatedBytes());
      }

      @Override
      public long estimatedBytes() {
        return outlines.stream().flatMapToLong(outline -> Arrays.stream(outline.groupBytes)).sum();
      }

      private Split split(InputFile file, ReadRequest request, int first, int end) {
        Set<String> used = Set.copyOf(request.columns());
        List<Field> fields =
            schema.fields().stream().filter(field -> used.contains(field.name())).toList();
        return new ParquetSplit(file, request.number(), Schema.of(fields), first, end);
      }
    };
  }

  private static Outline outline(InputFile file) throws IOException {
    try (ParquetFile parquet = new ParquetFile(file)) {
      ParquetMetadata footer = parquet.footer();
      long[] groupBytes = new long[footer.getBlocks().size()];
      for (int i = 0; i < groupBytes.length; i++) {
        BlockMetaData group = footer.getBlocks().get(i);
        for (ColumnChunkMetaData chunk : group.getColumns()) {
          Codecs.requireReadable(chunk.getCodec());
          groupBytes[i] +=
              chunk.getTotalUncompressedSize() + LEAST_BYTES_PER_VALUE * chunk.getValueCount();
        }
      }
      List<Assembler> columns = Assembler.columns(footer.getFileMetaData().getSchema());
      return new Outline(Schema.of(Lists.transform(columns, Assembler::field)), groupBytes);
    }
  }
}
