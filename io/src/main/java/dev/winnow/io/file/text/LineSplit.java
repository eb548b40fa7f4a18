package dev.winnow.io.file.text;

import dev.winnow.data.Batch;
import dev.winnow.io.source.Split;
import java.io.IOException;

/**
 * The records of a file that start from {@code start}, which is on that line, up to {@code end}.
 */
record LineSplit(RecordReader reader, LineSyntax syntax, long start, long end, long line)
    implements Split {
  @Override
  public void read(Output out) throws IOException {
    try (RecordScanner scanner =
        syntax.recordDelimiter() == null ? scanner() : syntax.scanner(reader.file())) {
      reader.read(scanner, out);
    }
  }

  @Override
  public void reread(Batch records, Output out) {
    reader.reread(records, out);
  }

  /** Whether it reaches the end of the file. */
  boolean isLast() {
    return end == Long.MAX_VALUE;
  }

  LineScanner scanner() throws IOException {
    return new LineScanner(reader.file(), syntax, start, end, line);
  }

  LineSplit from(long offset, long lineAtOffset) {
    return new LineSplit(reader, syntax, offset, end, lineAtOffset);
  }
}
