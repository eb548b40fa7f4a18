package dev.winnow.csv;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.winnow.csv.CsvSyntax.Quoting;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.TextColumn;
import dev.winnow.text.CsvMarks;
import dev.winnow.text.FieldEnds;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts a column of records into a column for each field. The fields share their bytes. */
public final class CsvFields {
  public static final int MOST_FIELDS = 10_000;

  /** What an empty field becomes. */
  public enum Empty {
    TEXT,
    NULL,
    NULL_UNLESS_QUOTED
  }

  private final CsvSyntax syntax;
  private final TextColumn records;
  private final FieldEnds ends;
  private final Empty empty;
  private final IntPredicate keeps;

  private final int[] counts;
  private final CsvSyntax.FieldSink sink = this::addField;

  /** The fields as they are written, with their quotes. */
  private long[][] slices = new long[0][];

  private @Nullable TextColumn[] columns = {};
  private int currentRow;
  private boolean severalRecords;

  private CsvFields(CsvSyntax syntax, TextColumn records, Empty empty, IntPredicate keeps) {
    this.keeps = keeps;
    this.syntax = syntax;
    this.records = records;
    this.ends = requireNonNull(records.fieldEnds());
    this.empty = empty;
    this.counts = new int[records.size()];
  }

  /**
   * Splits the first record in each of those rows. A null or empty value has no fields.
   *
   * @param keeps is asked before a field, numbered from 0, gets a column; the others are only
   *     counted
   */
  public static CsvFields split(
      CsvSyntax syntax,
      TextColumn records,
      int[] rows,
      Empty empty,
      IntPredicate keeps,
      Conform.Failures failures) {
    TextColumn marked = syntax.withFieldEnds(records, rows);
    CsvFields fields = new CsvFields(syntax, marked, empty, keeps);
    boolean oneByte = syntax.delimiter().length == 1;
    for (int row : rows) {
      if (!marked.isNullOrEmpty(row) && !(oneByte && fields.splitRegular(row))) {
        fields.splitFully(row, failures);
      }
    }
    fields.columns = new TextColumn[fields.slices.length];
    return fields;
  }

  /** Refuses a record with that many fields, where the header has fewer. */
  public static RowException surplus(int fields, int headerFields) {
    return new RowException(
        ErrorCode.SURPLUS_FIELDS,
        "The record has " + fields + " fields but the header has " + headerFields);
  }

  /** Whether a value went on after its first record. */
  public boolean hasSeveralRecords() {
    return severalRecords;
  }

  /** The number of fields in each row. */
  public int[] counts() {
    return counts;
  }

  /** As many columns as the longest record has fields. Each is finished when it is asked for. */
  public List<Column> columns() {
    return Lists.transform(Ints.asList(RowNumbers.all(columns.length)), this::column);
  }

  private TextColumn column(int field) {
    TextColumn column = columns[field];
    if (column == null) {
      if (empty != Empty.TEXT) {
        TextColumn.replaceEmpties(slices[field], TextColumn.NULL);
      }
      column =
          ends.marks().hasQuotes()
              ? new QuotedFields(records.bytes(), ends.marks(), empty).values(slices[field])
              : new TextColumn(records.bytes(), slices[field]);
      columns[field] = column;
    }
    return column;
  }

  /** Takes a regular record that has no more fields than an earlier one. */
  private boolean splitRegular(int row) {
    long[][] fields = slices;
    int start = records.start(row);
    int end = records.end(row);
    if (!ends.isRegular(start)) {
      return false;
    }
    int field = 0;
    long slice = TextColumn.slice(0, start - 1);
    // The record's line break ends its last field.
    for (int at = start; at <= end; at += Long.SIZE) {
      long stops = ends.from(at) & CsvMarks.firstBits(end + 1 - at);
      if (field + Long.bitCount(stops) > fields.length) {
        clear(row, field);
        return false;
      }
      for (; stops != 0; stops &= stops - 1) {
        slice = TextColumn.sliceAfter(slice, at + Long.numberOfTrailingZeros(stops));
        fields[field++][row] = slice;
      }
    }
    counts[row] = field;
    return true;
  }

  private void splitFully(int row, Conform.Failures failures) {
    currentRow = row;
    int end = records.end(row);
    int at = syntax.parseRecord(records.bytes(), records.start(row), end, sink);
    if (at < 0 || counts[row] > MOST_FIELDS) {
      failures.fail(
          row,
          at < 0
              ? CsvSyntax.malformed(at)
              : new RowException(
                  ErrorCode.LIMIT_EXCEEDED, "The record has more than " + MOST_FIELDS + " fields"));
      clear(row, Math.min(counts[row], slices.length));
      return;
    }
    while (at < end && CsvSyntax.isLineBreak(records.bytes()[at])) {
      at++;
    }
    severalRecords |= at < end;
  }

  private void addField(int start, int end, Quoting quoting) {
    int field = counts[currentRow]++;
    if (field >= MOST_FIELDS
        || field > slices.length
        || (field == slices.length && !keeps.test(field))) {
      return;
    }
    if (field == slices.length) {
      slices = Arrays.copyOf(slices, field + 1);
      slices[field] = new long[counts.length];
    }
    slices[field][currentRow] =
        quoting == Quoting.NONE
            ? TextColumn.slice(start, end)
            : TextColumn.slice(start - 1, end + 1);
  }

  private void clear(int row, int fields) {
    for (int field = 0; field < fields; field++) {
      slices[field][row] = TextColumn.NULL;
    }
    counts[row] = 0;
  }
}
