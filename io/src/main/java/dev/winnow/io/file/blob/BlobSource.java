package dev.winnow.io.file.blob;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.io.file.FileSource;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Split;
import dev.winnow.text.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A row for each file, with all its bytes in {@code body}. */
public final class BlobSource extends FileSource {
  private static final int LARGEST_MEGABYTES = 128;

  /** Several workers each hold a blob, and what a sink makes of it. */
  private static final int HEAP_PER_BYTE = 16;

  private static final Schema BYTES = Schema.of(new Field(RawRecords.COLUMN, Type.BYTES));

  public BlobSource(List<InputFile> files) {
    super("blob", files, BYTES);
    for (InputFile file : files) {
      file.requireAtMost(
          LARGEST_MEGABYTES,
          "a file that is read as one value",
          "Read it in its own format, which streams it.");
      file.requireAtMost(
          Heap.megabytes(HEAP_PER_BYTE),
          "in this heap a file that is read as one value",
          Heap.or("read it in its own format"));
    }
  }

  /** Whether the recipe's first parsing directive takes a whole binary file. */
  public static boolean isWantedBy(@Nullable RawRecords raw) {
    return raw != null
        && Set.of("parse-as-excel", "parse-as-avro-file", "parse-as-protobuf")
            .contains(raw.directive());
  }

  @Override
  protected Split whole(InputFile file, ReadRequest request) {
    return new BlobSplit(file, request.number());
  }

  private record BlobSplit(InputFile file, int source) implements Split {
    @Override
    public void read(Output out) throws IOException {
      try (InputStream in = file.open(0)) {
        Column body = Column.constant(Type.BYTES, in.readAllBytes(), 1);
        out.rows(
            new Batch(
                BYTES,
                List.of(body),
                Origins.numbered(file.name(), 1, 1),
                new Position(source, file.index(), 0)));
      }
    }
  }
}
