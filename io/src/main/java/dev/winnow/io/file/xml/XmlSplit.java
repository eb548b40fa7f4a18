package dev.winnow.io.file.xml;

import dev.winnow.data.Batch;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.io.file.MemberColumns;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.Split;
import java.io.IOException;
import java.util.Arrays;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.LocationInfo;
import org.jspecify.annotations.Nullable;

/**
 * The records of one XML file.
 *
 * @param record their element's name; null for every element at {@code depth}
 * @param raw whether each is left as markup in {@code body}
 */
record XmlSplit(XmlFile xml, int source, @Nullable String record, int depth, boolean raw)
    implements Split {
  private static final int BATCH_CHARACTERS = 256 << 10;

  @Override
  public void read(Output out) throws IOException {
    xml.read(
        cursor -> {
          XmlName names = new XmlName("");
          boolean more = nextRecord(cursor);
          for (long number = 0; more; number++) {
            more = readBatch(cursor, names, new Position(source, xml.file().index(), number), out);
          }
          return more;
        });
  }

  /** Reads from the record that the cursor is at, and returns whether to go on. */
  private boolean readBatch(XmlCursor cursor, XmlName names, Position position, Output out)
      throws XMLStreamException {
    MemberColumns columns = new MemberColumns(xml.file().name(), Batch.USUAL_ROWS);
    long[] lines = new long[Batch.USUAL_ROWS];
    XmlElement element = new XmlElement();
    long end = offset(cursor) + BATCH_CHARACTERS;
    int size = 0;
    boolean more;
    do {
      int row = size++;
      lines[row] = cursor.line();
      if (raw) {
        columns.column(row, RawRecords.COLUMN).set(row, XmlMarkup.of(cursor));
      } else {
        element.read(cursor, names);
        element.setRow(row, columns);
      }
      more = nextRecord(cursor);
    } while (more && size < lines.length && offset(cursor) < end);
    Origins origins = Origins.of(xml.file().name(), Arrays.copyOf(lines, size));
    return out.rows(columns.build(origins, position)) && more;
  }

  private boolean nextRecord(XmlCursor cursor) throws XMLStreamException {
    while (cursor.nextElement()) {
      if (record == null ? cursor.depth() == depth : cursor.is(record)) {
        return true;
      }
    }
    return false;
  }

  private static long offset(XmlCursor cursor) {
    LocationInfo place = cursor.event().getLocationInfo();
    // The parser knows the one in which it reads.
    return Math.max(place.getStartingCharOffset(), place.getStartingByteOffset());
  }
}
