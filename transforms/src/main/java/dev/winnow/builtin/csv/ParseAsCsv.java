package dev.winnow.builtin.csv;

import dev.winnow.csv.CsvFields;
import dev.winnow.csv.CsvSyntax;
import dev.winnow.data.Column;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.directive.Discovery;
import dev.winnow.directive.Expansion;
import dev.winnow.directive.Frame;
import dev.winnow.directive.Step;
import dev.winnow.directive.Steps;
import java.util.List;
import java.util.function.IntPredicate;

/** The step of {@code parse-as-csv}. */
public class ParseAsCsv implements Step {
  private final String column;
  private final String delimiter;
  private final CsvSyntax syntax;

  ParseAsCsv(String column, String delimiter) {
    this.column = column;
    this.delimiter = delimiter;
    this.syntax = new CsvSyntax(delimiter);
  }

  public String column() {
    return column;
  }

  /** Lets a source that feeds this step keep quoted line breaks within their record. */
  public String delimiter() {
    return delimiter;
  }

  CsvSyntax syntax() {
    return syntax;
  }

  @Override
  public void apply(Frame frame) {
    Column values = frame.column(column);
    if (values == null) {
      return;
    }
    TextColumn records = Steps.requireText(frame, values);
    CsvFields fields = split(frame, records);
    if (fields.hasSeveralRecords()) {
      records = expandRecords(frame, records);
      fields = split(frame, records);
    }
    addColumns(frame, records, fields);
  }

  void addColumns(Frame frame, TextColumn records, CsvFields fields) {
    frame.discover(
        Discovery.numbered(column + "_", Type.STRING, fields.columns(), fields.counts()));
  }

  private CsvFields split(Frame frame, TextColumn records) {
    IntPredicate reserve =
        field -> {
          frame.reserve((long) Long.BYTES * records.size());
          return true;
        };
    return CsvFields.split(
        syntax, records, frame.rows(), CsvFields.Empty.TEXT, reserve, frame::fail);
  }

  /** Gives each record of a value a row of its own, and returns the records. */
  private TextColumn expandRecords(Frame frame, TextColumn values) {
    Expansion expansion = new Expansion(frame, List.of());
    TextColumn.Builder records = new TextColumn.Builder(frame.size());
    byte[] bytes = values.bytes();
    Steps.forEachRow(
        frame,
        row -> {
          int made = expansion.size();
          int at = values.start(row);
          while (at < values.end(row)) {
            int end = syntax.parseRecord(bytes, at, values.end(row), (from, to, quoting) -> {});
            if (end < 0) {
              throw CsvSyntax.malformed(end);
            }
            if (end > at) {
              records.set(expansion.add(row), bytes, at, end);
            }
            at = end + 1;
          }
          if (expansion.size() == made) {
            records.set(expansion.add(row), null);
          }
        });
    expansion.finish();
    return records.build(expansion.size());
  }
}
