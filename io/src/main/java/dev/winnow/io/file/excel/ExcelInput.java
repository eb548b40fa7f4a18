package dev.winnow.io.file.excel;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.io.file.FileSource;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.InputFormat;
import dev.winnow.io.file.blob.BlobSource;
import dev.winnow.io.file.table.HeaderRule;
import dev.winnow.io.file.table.Heading;
import dev.winnow.io.file.table.TableRow;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Split;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one sheet of each workbook. Its cells decide each column's type. */
public final class ExcelInput implements InputFormat {
  /** Zipped rows take about this many times their size once they are read. */
  private static final int EXPANSION = 4;

  private static final int MARKUP_PER_BYTE = 4;

  private static final int SAMPLED_BYTES = 16 << 20;

  /** Unless told, it keeps the empty rows of a workbook that Winnow wrote. */
  record Options(boolean fillsMerged, @Nullable Boolean keepsEmptyRows, SheetBatch.Faults faults)
      implements Serializable {}

  private record Table(int sheet, String sheetName, Heading heading, long unzippedBytes) {}

  @Override
  public FileSource open(List<InputFile> files, Settings settings, @Nullable RawRecords raw) {
    HeaderRule rule = HeaderRule.of(settings);
    String sheet = settings.optionalText("sheet");
    Options options =
        new Options(
            settings.flag("fillMerged", false),
            settings.has("keepEmptyRows") ? settings.flag("keepEmptyRows", false) : null,
            settings.choice(
                "errorCells",
                ImmutableMap.of(
                    "reject",
                    SheetBatch.Faults.REJECT,
                    "empty",
                    SheetBatch.Faults.NULL,
                    "text",
                    SheetBatch.Faults.TEXT),
                SheetBatch.Faults.REJECT));
    if (BlobSource.isWantedBy(raw)) {
      return new BlobSource(files);
    }
    // One at a time, as an .xls workbook is held in memory.
    List<Table> tables =
        files.stream()
            .map(file -> FileSource.inspect(file, one -> table(one, sheet, rule)))
            .toList();
    Schema schema = Schema.of(Heading.union(Lists.transform(tables, Table::heading)), Type.ANY);
    Table first = tables.get(0);
    String header =
        rule.hasHeader() && first.heading.line() > 1
            ? ", header in row " + first.heading.line()
            : "";
    return new FileSource("excel, sheet '" + first.sheetName + "'" + header, files, schema) {
      @Override
      protected Split whole(InputFile file, ReadRequest request) {
        Table table = tables.get(file.index());
        return new SheetSplit(file, request.number(), table.sheet, table.heading, schema, options);
      }

      @Override
      public long estimatedBytes() {
        // Long texts that are alike zip far better.
        return Math.max(
            EXPANSION * super.estimatedBytes(),
            tables.stream().mapToLong(Table::unzippedBytes).sum() / MARKUP_PER_BYTE);
      }
    };
  }

  /** The names of a workbook's sheets, in order. */
  public static List<String> sheets(InputFile file) {
    return FileSource.inspect(
        file,
        one -> {
          try (Workbook book = Workbook.open(one)) {
            return book.tabs().stream().map(Workbook.Tab::name).toList();
          }
        });
  }

  private static Table table(InputFile file, @Nullable String wanted, HeaderRule rule)
      throws IOException {
    try (Workbook book = Workbook.open(file)) {
      List<Workbook.Tab> tabs = book.tabs();
      if (tabs.isEmpty()) {
        throw new IOException("it has no sheet");
      }
      int sheet =
          wanted == null
              ? usualSheet(file, book, rule)
              : find(file, Lists.transform(tabs, Workbook.Tab::name), wanted);
      return new Table(
          sheet,
          tabs.get(sheet).name(),
          rule.heading(file.name(), sample(book, sheet, rule)),
          book.unzippedBytes(sheet));
    }
  }

  /** The first visible sheet that holds something, unless a later one holds a table. */
  private static int usualSheet(InputFile file, Workbook book, HeaderRule rule) throws IOException {
    List<Workbook.Tab> tabs = book.tabs();
    int first = -1;
    for (int sheet = 0; tabs.size() > 1 && sheet < tabs.size(); sheet++) {
      List<TableRow> rows = tabs.get(sheet).hidden() ? List.of() : sample(book, sheet, rule);
      if (first >= 0 && rows.stream().filter(row -> row.extent() > 1).count() > 1) {
        throw new InvalidInputException(
            "AMBIGUOUS_SHEET",
            "%s has rows in the sheets %s and %s"
                .formatted(
                    file.name(),
                    Hints.quote(tabs.get(first).name()),
                    Hints.quote(tabs.get(sheet).name())),
            "Name the one to read in the source's sheet:.");
      }
      if (first < 0 && !rows.isEmpty()) {
        first = sheet;
      }
    }
    return Math.max(first, 0);
  }

  /** By name, or else by number from 1. */
  private static int find(InputFile file, List<String> names, String wanted) {
    int sheet = Iterables.indexOf(names, wanted::equalsIgnoreCase);
    if (sheet < 0 && wanted.matches("\\d{1,9}")) {
      sheet = Integer.parseInt(wanted) - 1;
    }
    if (sheet < 0 || sheet >= names.size()) {
      throw new InvalidInputException(
          "UNKNOWN_SHEET",
          file.name() + " has no sheet " + Hints.quote(wanted),
          "Give a number from 1, or one of: " + Hints.shorten(String.join(", ", names), 200));
    }
    return sheet;
  }

  /** The first rows that hold something, all equally wide, as in a saved CSV file. */
  private static List<TableRow> sample(Workbook book, int sheet, HeaderRule rule)
      throws IOException {
    List<TableRow> rows = new ArrayList<>();
    long[] bytes = {0};
    book.read(
        sheet,
        row -> {
          List<String> cells = new ArrayList<>();
          for (int column = 0; column < row.width(); column++) {
            Object value = row.get(column);
            boolean special = value instanceof SheetRow.Text || value instanceof SheetRow.Fault;
            cells.add(value == null ? "" : special ? value.toString() : Values.storedText(value));
          }
          TableRow sampled = new TableRow(row.number(), cells);
          if (row.number() > rule.skipped() && sampled.extent() > 0) {
            rows.add(sampled);
            bytes[0] += row.textBytes();
          }
          return rows.size() < TableRow.SAMPLED && bytes[0] < SAMPLED_BYTES;
        });
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElse(0);
    rows.forEach(row -> row.cells().addAll(Collections.nCopies(width - row.cells().size(), "")));
    return rows;
  }
}
