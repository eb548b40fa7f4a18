package dev.winnow.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.data.Column;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.TextColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.Test;

/** Holds the quick ways through a record equal to {@link CsvSyntax#parseRecord}. */
public class CsvFieldsTest {
  private static final String[] PIECES = {
    ",",
    ",",
    ",",
    ",\"",
    "\",",
    "\",\"",
    "\"",
    "\"\"",
    "a",
    "köln",
    " ",
    "\t",
    "\n",
    "¬",
    "x".repeat(29)
  };
  private final Random random = new Random(5);

  @Test
  public void fieldsAreThoseOfTheParser() {
    for (CsvSyntax syntax :
        List.of(new CsvSyntax(","), new CsvSyntax("\t"), new CsvSyntax(",", false, null))) {
      int size = 30_000;
      TextColumn.Builder builder = new TextColumn.Builder(size);
      for (int row = 0; row < size; row++) {
        builder.set(row, record());
      }
      assertParsedAlike(syntax, builder.build(size), RowNumbers.all(size));
    }
  }

  @Test
  public void noLineWithinQuotesIsTakenForARecordsStart() {
    CsvSyntax syntax = new CsvSyntax(",");
    int within = 0;
    for (int i = 0; i < 50_000; i++) {
      byte[] text = (record() + "\n").getBytes(UTF_8);
      int end = syntax.parseRecord(text, 0, text.length, (from, to, quoting) -> {});
      for (int at = 0; at < end; at++) {
        if (text[at] == '\n') {
          within++;
          assertThat(syntax.mayStartInQuotes(text, at + 1, text.length))
              .as(new String(text, UTF_8))
              .isTrue();
        }
      }
    }
    assertThat(within).isGreaterThan(500);
  }

  @Test
  public void longRegularRecordsInFewRowsAreSplitAlike() {
    CsvSyntax syntax = new CsvSyntax(",");
    TextColumn.Builder builder = new TextColumn.Builder(3000);
    for (int row = 0; row < 3000; row++) {
      StringJoiner fields = new StringJoiner(",");
      for (int left = random.nextInt(1, 9); left > 0; left--) {
        String field = record();
        fields.add(
            random.nextInt(3) == 0
                ? field.replaceAll("[,\"\n]", "")
                : '"' + field.replace("\"", random.nextInt(40) == 0 ? "\"" : "\"\"") + '"');
      }
      builder.set(row, fields + "," + row);
    }
    TextColumn records = builder.build(3000);
    for (int step : new int[] {1, 20}) {
      assertParsedAlike(
          syntax, records, IntStream.iterate(0, r -> r < 3000, r -> r + step).toArray());
    }
  }

  private static void assertParsedAlike(CsvSyntax syntax, TextColumn records, int[] rows) {
    Set<Integer> failed = new HashSet<>();
    CsvFields fields =
        CsvFields.split(
            syntax,
            records,
            rows,
            CsvFields.Empty.TEXT,
            field -> true,
            (row, cause) -> failed.add(row));
    List<Column> columns = fields.columns();
    for (int row : rows) {
      List<Object> found = new ArrayList<>();
      for (Column column : columns) {
        if (!column.isNull(row)) {
          found.add(column.get(row));
        }
      }
      assertThat(fields.counts()[row]).isEqualTo(found.size());
      assertThat(failed.contains(row) ? null : found)
          .as(records.get(row))
          .isEqualTo(parsed(syntax, records.get(row)));
    }
  }

  private String record() {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(1, 16); left > 0; left--) {
      text.append(PIECES[random.nextInt(PIECES.length)]);
    }
    return text.toString();
  }

  private static List<String> parsed(CsvSyntax syntax, String record) {
    try {
      return syntax.fields(record);
    } catch (RowException malformed) {
      return null;
    }
  }
}
