package dev.winnow.builtin.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.winnow.csv.CsvFields;
import dev.winnow.csv.CsvSyntax;
import dev.winnow.csv.HeaderNames;
import dev.winnow.data.Column;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.directive.FileHeaders;
import dev.winnow.directive.Frame;
import dev.winnow.directive.HeaderStep;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code parse-as-csv} where each file's first record names the columns. */
final class ParseAsCsvWithHeader extends ParseAsCsv implements HeaderStep {
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private final Map<String, List<String>> namesByHeader = new HashMap<>();
  private @Nullable List<String> allNames;

  ParseAsCsvWithHeader(String column, String delimiter) {
    super(column, delimiter);
  }

  @Override
  public String header(String firstValue) {
    byte[] bytes = firstValue.replaceFirst("^[\r\n]+", "").getBytes(UTF_8);
    int end = syntax().parseRecord(bytes, 0, bytes.length, (start, stop, quoting) -> {});
    if (end < 0) {
      throw CsvSyntax.malformed(end);
    }
    return new String(bytes, 0, end, UTF_8);
  }

  @Override
  void addColumns(Frame frame, TextColumn records, CsvFields fields) {
    if (allNames == null) {
      allNames = HeaderNames.union(Lists.transform(frame.headers().texts(), this::names));
    }
    List<String> names = allNames;
    // A batch that a header applies to comes from one file.
    FileHeaders.Header header =
        frame.rows().length == 0 ? null : frame.headers().of(frame.source(frame.rows()[0]));
    if (header != null) {
      names = names(header.text());
      checkRecords(frame, records, fields.counts(), header, names.size());
    }
    List<Column> columns = HeaderNames.arrange(fields.columns(), names, allNames, frame.size());
    for (int i = 0; i < columns.size(); i++) {
      int index = i;
      frame.putIfUsed(allNames.get(i), Type.STRING, () -> columns.get(index));
    }
  }

  private static void checkRecords(
      Frame frame, TextColumn records, int[] counts, FileHeaders.Header header, int width) {
    boolean given = header.line() < 0;
    boolean ahead = !given && frame.line(frame.rows()[0]) <= header.line();
    byte[] text = header.text().getBytes(UTF_8);
    for (int row : frame.rows()) {
      if (counts[row] > width) {
        frame.fail(row, CsvFields.surplus(counts[row], width));
      } else if (ahead && counts[row] > 0 && frame.line(row) == header.line()) {
        frame.filter(row);
        ahead = false;
      } else if (given
          && counts[row] > 0
          && Arrays.equals(
              records.bytes(), records.start(row), records.end(row), text, 0, text.length)) {
        frame.filter(row);
      }
    }
  }

  private List<String> names(String header) {
    return namesByHeader.computeIfAbsent(
        header,
        unused ->
            HeaderNames.of(
                Lists.transform(
                    syntax().fields(header), name -> BLANKS.matcher(name.strip()).replaceAll("_")),
                column() + "_"));
  }
}
