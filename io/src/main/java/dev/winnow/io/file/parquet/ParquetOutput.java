package dev.winnow.io.file.parquet;

import com.google.common.collect.ImmutableMap;
import dev.winnow.data.Schema;
import dev.winnow.io.file.DraftFormat;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.OutputFormat;
import dev.winnow.io.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Writes Parquet files. */
public record ParquetOutput(CompressionCodecName codec) implements DraftFormat {
  private static final ImmutableMap<String, CompressionCodecName> CODECS =
      ImmutableMap.of(
          "snappy", CompressionCodecName.SNAPPY,
          "zstd", CompressionCodecName.ZSTD,
          "gzip", CompressionCodecName.GZIP,
          "none", CompressionCodecName.UNCOMPRESSED);

  public static ParquetOutput of(Settings settings) {
    return new ParquetOutput(settings.choice("compression", CODECS, CompressionCodecName.SNAPPY));
  }

  @Override
  public String extension() {
    return "parquet";
  }

  @Override
  public Columns columns() {
    return Columns.TYPED;
  }

  @Override
  public OutputFormat.Writer writer(Schema schema, OutputStream out) throws IOException {
    return new RowGroupWriter(schema, codec, out);
  }

  @Override
  public void refit(InputFile draft, Schema schema, OutputStream out) throws IOException {
    Refit.write(draft, schema, codec, out);
  }
}
