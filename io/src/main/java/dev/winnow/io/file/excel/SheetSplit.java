package dev.winnow.io.file.excel;

import dev.winnow.data.Schema;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.table.Heading;
import dev.winnow.io.source.Split;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** The rows below the heading of one sheet. A row's line is its number in the sheet. */
record SheetSplit(
    InputFile file,
    int source,
    int sheet,
    Heading heading,
    Schema schema,
    ExcelInput.Options options)
    implements Split {
  @Override
  public void read(Output out) throws IOException {
    try (Workbook book = Workbook.open(file)) {
      Rows rows =
          new Rows(
              new MergedCells(options.fillsMerged() ? book.merged(sheet) : List.of()),
              Objects.requireNonNullElse(options.keepsEmptyRows(), book.isOurs()),
              out);
      book.read(sheet, rows);
      rows.batch.send(file, source, out);
    } catch (IOException e) {
      throw new IOException(file.name() + ": " + e.getMessage(), e);
    }
  }

  private final class Rows implements Workbook.RowReceiver {
    private final int[] targets = heading.names().stream().mapToInt(schema::indexOf).toArray();
    private final MergedCells merged;
    private final boolean keepsEmptyRows;
    private final Output out;
    private SheetBatch batch = new SheetBatch(schema, targets, options.faults());

    Rows(MergedCells merged, boolean keepsEmptyRows, Output out) {
      this.keepsEmptyRows = keepsEmptyRows;
      this.merged = merged;
      this.out = out;
    }

    @Override
    public boolean accept(SheetRow row) {
      if (row.number() <= heading.line()) {
        return true;
      }
      if (row.width() == 0 && !keepsEmptyRows) {
        out.filtered(1);
        return true;
      }
      merged.fill(row);
      batch.add(row);
      if (!batch.isFull()) {
        return true;
      }
      SheetBatch full = batch;
      batch = new SheetBatch(schema, targets, options.faults());
      return full.send(file, source, out);
    }
  }
}
