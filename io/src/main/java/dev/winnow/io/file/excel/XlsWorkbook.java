package dev.winnow.io.file.excel;

import dev.winnow.io.file.InputFile;
import dev.winnow.text.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.jspecify.annotations.Nullable;

/** A workbook of Excel 97 to 2003, which is held in memory. */
final class XlsWorkbook implements Workbook {
  private static final int LARGEST_MEGABYTES = 32;

  /** A number takes six bytes of the file, and over a hundred as objects. */
  private static final int HEAP_PER_BYTE = 48;

  private final HSSFWorkbook book;
  private final Map<Short, NumberStyle> styles = new HashMap<>();

  private XlsWorkbook(HSSFWorkbook book) {
    this.book = book;
  }

  static XlsWorkbook open(InputFile file) throws IOException {
    file.requireAtMost(
        LARGEST_MEGABYTES, "an .xls workbook", "Save it as .xlsx, without a password.");
    file.requireAtMost(
        Heap.megabytes(HEAP_PER_BYTE),
        "in this heap an .xls workbook",
        Heap.or("save it as .xlsx"));
    try (InputStream in = file.open(0)) {
      return new XlsWorkbook(new HSSFWorkbook(in, false));
    } catch (EncryptedDocumentException e) {
      throw new IOException("it has a password. Save it without one", e);
    } catch (RuntimeException e) {
      throw new IOException("it is damaged or no .xls workbook (" + e.getMessage() + ")", e);
    }
  }

  @Override
  public List<Tab> tabs() {
    return IntStream.range(0, book.getNumberOfSheets())
        .mapToObj(
            i -> new Tab(book.getSheetName(i), book.isSheetHidden(i) || book.isSheetVeryHidden(i)))
        .toList();
  }

  @Override
  public boolean isOurs() {
    return false;
  }

  @Override
  public long unzippedBytes(int sheet) {
    return 0;
  }

  @Override
  public void read(int sheet, RowReceiver receiver) {
    SheetRow row = new SheetRow(false);
    for (Row cells : book.getSheetAt(sheet)) {
      row.start(cells.getRowNum() + 1);
      cells.forEach(cell -> row.set(cell.getColumnIndex(), value(cell)));
      if (!receiver.accept(row)) {
        return;
      }
    }
  }

  @Override
  public List<Range> merged(int sheet) {
    return book.getSheetAt(sheet).getMergedRegions().stream()
        .map(
            cells ->
                new Range(
                    cells.getFirstRow() + 1,
                    cells.getLastRow() + 1,
                    cells.getFirstColumn(),
                    cells.getLastColumn()))
        .toList();
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  private @Nullable Object value(Cell cell) {
    CellType type =
        cell.getCellType() == CellType.FORMULA
            ? cell.getCachedFormulaResultType()
            : cell.getCellType();
    return switch (type) {
      case NUMERIC ->
          style(cell)
              .value(
                  cell.getNumericCellValue(),
                  book.getInternalWorkbook().isUsing1904DateWindowing());
      case STRING -> SharedStrings.checked(cell.getStringCellValue());
      case BOOLEAN -> cell.getBooleanCellValue();
      case ERROR -> SheetRow.Fault.error(FormulaError.forInt(cell.getErrorCellValue()).getString());
      case BLANK, FORMULA, _NONE -> null;
    };
  }

  private NumberStyle style(Cell cell) {
    return styles.computeIfAbsent(
        cell.getCellStyle().getDataFormat(),
        id -> {
          String code = cell.getCellStyle().getDataFormatString();
          return NumberStyle.of(
              id, Objects.equals(code, BuiltinFormats.getBuiltinFormat(id)) ? null : code);
        });
  }
}
