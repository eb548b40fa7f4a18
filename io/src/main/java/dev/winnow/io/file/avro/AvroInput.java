package dev.winnow.io.file.avro;

import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Schema;
import dev.winnow.io.file.FileSource;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.InputFormat;
import dev.winnow.io.file.blob.BlobSource;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Split;
import dev.winnow.io.source.Splits;
import dev.winnow.location.TemporaryFolder;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** Reads Avro container files. A record's line is its number in its file. */
public final class AvroInput implements InputFormat {
  /** Compressed rows take about this many times their size once they are read. */
  private static final int EXPANSION = 4;

  @Override
  public FileSource open(List<InputFile> files, Settings settings, @Nullable RawRecords raw) {
    TemporaryFolder.requireRoom();
    List<Schema> schemas =
        FileSource.inspect(files, AvroInput::schema).stream().distinct().toList();
    Schema schema = Flow.unionSchema(schemas);
    return BlobSource.isWantedBy(raw) && schema.indexOf(RawRecords.COLUMN) < 0
        ? new BlobSource(files)
        : new AvroSource(files, schema);
  }

  private static Schema schema(InputFile file) throws IOException {
    try (InputStream in = file.open(0);
        DataFileStream<Object> stream = new DataFileStream<>(in, new GenericDatumReader<>())) {
      if (stream.getSchema().getType() != org.apache.avro.Schema.Type.RECORD) {
        throw new IOException("it holds no records");
      }
      return AvroDecoder.columns(stream.getSchema());
    } catch (AvroRuntimeException e) {
      throw new IOException(e.getMessage(), e);
    } catch (EOFException e) {
      throw new IOException("it is cut short", e);
    }
  }

  private static final class AvroSource extends FileSource {
    AvroSource(List<InputFile> files, Schema schema) {
      super("avro", files, schema);
    }

    @Override
    protected AvroSplit whole(InputFile file, ReadRequest request) {
      Set<String> used = Set.copyOf(request.columns());
      Schema pruned =
          Schema.of(
              schema().fields().stream().filter(field -> used.contains(field.name())).toList());
      return new AvroSplit(file, request.number(), pruned, 0, file.size(), 1);
    }

    @Override
    public PCollection<Split> splits(Ledger ledger, ReadRequest request) {
      long splitBytes = request.splitBytes();
      if (inputFiles().stream().allMatch(file -> file.size() <= splitBytes)) {
        return super.splits(ledger, request);
      }
      PCollection<Split> cut =
          super.splits(ledger, request)
              .apply(request.node() + "/Find blocks", ParDo.of(new CutFn(splitBytes)))
              .setCoder(Splits.coder());
      return Ledger.spread(request.node() + "/Spread blocks", cut);
    }

    @Override
    public long estimatedBytes() {
      return EXPANSION * super.estimatedBytes();
    }
  }

  private static final class CutFn extends DoFn<Split, Split> {
    private final long splitBytes;

    CutFn(long splitBytes) {
      this.splitBytes = splitBytes;
    }

    @ProcessElement
    public void processElement(ProcessContext context) throws IOException {
      ((AvroSplit) context.element()).cut(splitBytes).forEach(context::output);
    }
  }
}
