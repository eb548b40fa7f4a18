package dev.winnow.io.file.text;

import static dev.winnow.text.ByteScan.isUtf8;

import com.google.common.collect.ImmutableSet;
import dev.winnow.beam.Progress;
import dev.winnow.data.Batch;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Conform;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Split;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Turns what a scanner finds in one file into batches.
 *
 * @param firstLine records before it are a title or a header
 * @param skippedLines further lines that are no data
 */
public record RecordReader(
    InputFile file, int source, RecordDecoder decoder, long firstLine, Set<Long> skippedLines)
    implements Serializable {
  private static final Schema BYTES = Schema.of(new Field(RawRecords.COLUMN, Type.BYTES));

  public static RecordReader of(
      InputFile file, ReadRequest request, RecordDecoder decoder, long firstLine) {
    Set<Long> skipped =
        ImmutableSet.copyOf(request.skippedLines().getOrDefault(file.name(), Set.of()));
    return new RecordReader(file, request.number(), decoder, firstLine, skipped);
  }

  public void read(RecordScanner scanner, Split.Output out) throws IOException {
    long lastSkipped = skippedLines.stream().reduce(firstLine - 1, Math::max);
    boolean wanted = true;
    for (long start = scanner.offset(); wanted && scanner.next(); start = scanner.offset()) {
      Position position = new Position(source, file.index(), start);
      Batch records =
          new Batch(RawRecords.TEXT, List.of(scanner.records()), scanner.origins(), position);
      if (records.origins().line(0) <= lastSkipped) {
        records = withoutSkippedLines(records);
      }
      int found = records.size();
      records = decoder.withoutEmptyRows(records);
      if (records.size() < found) {
        out.filtered(found - records.size());
      }
      records = withoutBadBytes(records, out);
      Rejects rejects = new Rejects(records);
      Batch rows = rejects.remaining(decoder.decode(records, rejects));
      out.errors(rejects);
      wanted = out.rows(rows);
      Progress.BYTES.add(scanner.offset() - start);
    }
  }

  /** See {@link Split#reread}. */
  public void reread(Batch records, Split.Output out) {
    if (!records.schema().names().equals(RawRecords.TEXT.names())) {
      out.rows(records);
      return;
    }
    Rejects notText = new Rejects(records);
    Batch text = Conform.batch(records, RawRecords.TEXT, notText);
    out.errors(notText);
    Rejects rejects = new Rejects(text);
    Batch rows = rejects.remaining(decoder.decode(text, rejects));
    out.errors(rejects);
    out.rows(rows);
  }

  private Batch withoutSkippedLines(Batch records) {
    Origins origins = records.origins();
    return records.select(
        IntStream.range(0, records.size())
            .filter(
                row -> origins.line(row) >= firstLine && !skippedLines.contains(origins.line(row)))
            .toArray());
  }

  /** Records that are not UTF-8 go to errors as bytes, so that nothing of them is replaced. */
  private static Batch withoutBadBytes(Batch records, Split.Output out) {
    TextColumn text = (TextColumn) records.column(0);
    int size = records.size();
    if (size == 0
        || text.isSurelyAscii()
        || isUtf8(text.bytes(), text.start(0), text.end(size - 1))) {
      return records;
    }
    ColumnBuilder bytes = ColumnBuilder.of(Type.BYTES, size);
    int[] bad =
        IntStream.range(0, size)
            .filter(r -> !isUtf8(text.bytes(), text.start(r), text.end(r)))
            .toArray();
    for (int row : bad) {
      bytes.set(row, Arrays.copyOfRange(text.bytes(), text.start(row), text.end(row)));
    }
    Rejects rejects =
        new Rejects(
            new Batch(BYTES, List.of(bytes.build(size)), records.origins(), records.position()));
    RowException cause =
        new RowException(
            ErrorCode.BAD_ENCODING,
            "The record is not UTF-8, and is shown in Base64; state the source's encoding:, such as windows-1252");
    Arrays.stream(bad).forEach(row -> rejects.add(row, null, cause));
    out.errors(rejects);
    return rejects.remaining(records);
  }
}
