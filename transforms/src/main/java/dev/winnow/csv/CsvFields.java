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
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Cuts a column of records into a column for each field. The fields share the records' bytes. */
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
  private final CsvMarks marks;
  private final Empty empty;
  private final IntPredicate keeps;

  private final int[] counts;
  private final CsvSyntax.FieldSink sink = this::addField;

  /** The fields as they are written, with their quotes. */
  private long[][] slices = new long[0][];

  private @Nullable TextColumn[] columns = {};
  private int currentRow;
  private boolean severalRecords;

  private CsvFields(
      CsvSyntax syntax, TextColumn records, CsvMarks marks, Empty empty, IntPredicate keeps) {
    this.keeps = keeps;
    this.syntax = syntax;
    this.records = records;
    this.marks = marks;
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
    TextColumn marked = syntax.marked(records, rows);
    CsvFields fields = new CsvFields(syntax, marked, requireNonNull(marked.marks()), empty, keeps);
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
          marks.hasQuotes()
              ? new QuotedFields(records.bytes(), marks, empty).values(slices[field])
              : new TextColumn(records.bytes(), slices[field]);
      columns[field] = column;
    }
    return column;
  }

  /**
   * Takes, 64 bytes at a time, a record with no more fields than an earlier one, whose quotes all
   * enclose whole fields or are doubled within them, and which has no line break outside those.
   */
  private boolean splitRegular(int row) {
    long[][] fields = slices;
    int start = records.start(row);
    int end = records.end(row);
    int field = 0;
    long slice = TextColumn.slice(0, start - 1);
    // What the bytes before those in hand leave behind: all bits, and two single ones.
    long open = 0;
    long afterBoundary = 1;
    long afterClosing = 0;
    for (int at = start; at < end; at += Long.SIZE) {
      long inRecord = CsvMarks.firstBits(end - at);
      long separators = marks.separators(at) & inRecord;
      long specials = marks.specials(at) & inRecord;
      long boundaries = separators | specials;
      long irregular = 0;
      if ((specials | open | afterClosing) != 0) {
        long quotes = specials & ~separators;
        long inside = afterOddCount(quotes) ^ open;
        long closing = quotes & ~inside;
        separators &= ~inside;
        irregular =
            (separators & specials)
                | (quotes & inside & ~(boundaries << 1 | afterBoundary))
                | ((closing << 1 | afterClosing) & ~boundaries & inRecord);
        open = inside >> 63;
        afterClosing = closing >>> 63;
      }
      afterBoundary = boundaries >>> 63;
      if (irregular != 0 || field + Long.bitCount(separators) >= fields.length) {
        clear(row, field);
        return false;
      }
      for (; separators != 0; separators &= separators - 1) {
        slice = TextColumn.sliceAfter(slice, at + Long.numberOfTrailingZeros(separators));
        fields[field++][row] = slice;
      }
    }
    if (open != 0) {
      clear(row, field);
      return false;
    }
    fields[field][row] = TextColumn.sliceAfter(slice, end);
    counts[row] = field + 1;
    return true;
  }

  /** Sets each bit up to which an odd number of bits are set. */
  private static long afterOddCount(long bits) {
    long odd = bits ^ bits << 1;
    odd ^= odd << 2;
    odd ^= odd << 4;
    odd ^= odd << 8;
    odd ^= odd << 16;
    return odd ^ odd << 32;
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
