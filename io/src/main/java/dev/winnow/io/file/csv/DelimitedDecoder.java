package dev.winnow.io.file.csv;

import dev.winnow.csv.CsvFields;
import dev.winnow.csv.CsvSyntax;
import dev.winnow.csv.HeaderNames;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.TextColumn;
import dev.winnow.io.file.table.Heading;
import dev.winnow.io.file.text.RecordDecoder;
import java.util.List;

/**
 * Splits the records of a file with that header into the source's columns, by name.
 *
 * @param header as in {@link Heading#names}
 */
record DelimitedDecoder(
    Dialect dialect,
    List<String> header,
    Schema schema,
    CsvFields.Empty empty,
    boolean keepsEmptyRows)
    implements RecordDecoder {
  @Override
  public Batch withoutEmptyRows(Batch records) {
    return keepsEmptyRows ? records : dialect.withoutEmptyRows(records);
  }

  @Override
  public Batch decode(Batch records, Rejects rejects) {
    TextColumn text = (TextColumn) records.column(0);
    int[] rows = RowNumbers.all(records.size());
    int width = header.size();
    CsvFields fields =
        CsvFields.split(
            dialect.fields(),
            text,
            withoutNullRows(text, rows),
            empty,
            field -> field < width,
            (row, cause) -> rejects.add(row, null, cause));
    int[] counts = fields.counts();
    for (int row : rows) {
      if (counts[row] > width) {
        rejects.add(row, null, CsvFields.surplus(counts[row], width));
      } else if (counts[row] < width && dialect.spansLines(text, row)) {
        rejects.add(row, null, Dialect.joinedLines(counts[row], width));
      }
    }
    List<Column> found = fields.columns();
    for (int i = 0; i < Math.min(width, found.size()); i++) {
      for (int row = 0; header.get(i).isEmpty() && row < rows.length; row++) {
        if (!((TextColumn) found.get(i)).isNullOrEmpty(row)) {
          rejects.add(row, null, Heading.strayValue(i));
        }
      }
    }
    List<Column> columns = HeaderNames.arrange(found, header, schema.names(), rows.length);
    return new Batch(schema, columns, records.origins(), records.position());
  }

  /** A row of nulls is written with {@code ""} first, which tells it from an empty row. */
  private int[] withoutNullRows(TextColumn text, int[] rows) {
    CsvSyntax syntax = dialect.fields();
    byte[] bytes = text.bytes();
    if (!dialect.quotes() || (text.fieldEnds() != null && !text.fieldEnds().marks().hasQuotes())) {
      return rows;
    }
    boolean[] nulls = new boolean[rows.length];
    for (int row = 0; row < rows.length; row++) {
      int start = text.start(row);
      nulls[row] =
          bytes[start] == '"'
              && start + 1 < text.end(row)
              && bytes[start + 1] == '"'
              && syntax.isEmptyRow(bytes, start + 2, text.end(row));
    }
    return RowNumbers.without(rows, nulls);
  }
}
