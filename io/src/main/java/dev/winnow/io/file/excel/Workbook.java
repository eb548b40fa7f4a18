package dev.winnow.io.file.excel;

import dev.winnow.io.file.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;

/** An open workbook of either kind. */
interface Workbook extends Closeable {
  /** A sheet's tab. */
  record Tab(String name, boolean hidden) {}

  /** Cells that are merged, by rows from 1 and columns from 0. */
  record Range(int firstRow, int lastRow, int firstColumn, int lastColumn) {}

  /** Takes rows in order, and returns whether more are wanted. The row is reused. */
  interface RowReceiver {
    boolean accept(SheetRow row);
  }

  /** Tells the two kinds by content, since people rename them. */
  static Workbook open(InputFile file) throws IOException {
    String start;
    try (InputStream in = file.open(0)) {
      start = HexFormat.of().formatHex(in.readNBytes(4));
    }
    return switch (start) {
      case "504b0304" -> XlsxWorkbook.open(file);
      case "d0cf11e0" -> XlsWorkbook.open(file);
      default -> throw new IOException("it is no workbook. If it is text, state its format:");
    };
  }

  List<Tab> tabs();

  /** Whether Winnow wrote it, so that its empty text and empty rows are data. */
  boolean isOurs();

  /** The size of the sheet and of the shared texts, unzipped; 0 if they are not zipped. */
  long unzippedBytes(int sheet);

  void read(int sheet, RowReceiver receiver) throws IOException;

  List<Range> merged(int sheet) throws IOException;
}
