package dev.winnow.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;
import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import dev.winnow.text.CsvMarks;
import dev.winnow.text.FieldEnds;
import dev.winnow.text.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * RFC 4180 with any delimiter. A quote opens a field only as its first character, and blanks may
 * follow the closing one. A record ends at CR or LF outside quotes.
 */
public final class CsvSyntax {
  /** The result of {@link #parseRecord} when the text ends inside quotes. */
  public static final int UNCLOSED_QUOTE = -1;

  /** The result of {@link #parseRecord} when a field goes on after its closing quote. */
  public static final int TEXT_AFTER_QUOTE = -2;

  /** How a field was written. */
  public enum Quoting {
    NONE,
    QUOTED,
    /** Quoted, with doubled quotes inside. */
    ESCAPED
  }

  /** Takes the bounds of each field, without its outer quotes. */
  public interface FieldSink {
    void field(int start, int end, Quoting quoting);
  }

  private final byte[] delimiter;
  private final long delimiters;

  private final boolean quotes;
  private final byte @Nullable [] recordDelimiter;
  private final long recordEnds;
  private final long otherRecordEnds;

  public CsvSyntax(String delimiter) {
    this(delimiter, true, null);
  }

  /**
   * A dialect.
   *
   * @param quotes false if a quote is a character like any other
   * @param recordDelimiter ends a record in place of a line break
   */
  public CsvSyntax(String delimiter, boolean quotes, @Nullable String recordDelimiter) {
    if (delimiter.isEmpty() || delimiter.chars().anyMatch(c -> "\"\r\n".indexOf(c) >= 0)) {
      throw new InvalidInputException(
          "INVALID_DELIMITER", "A delimiter cannot be empty or hold a quote or a line break", "");
    }
    this.delimiter = delimiter.getBytes(UTF_8);
    this.delimiters = ByteScan.repeat(this.delimiter[0]);
    byte[] ending = recordDelimiter == null ? null : recordDelimiter.getBytes(UTF_8);
    this.quotes = quotes;
    this.recordDelimiter = ending;
    this.recordEnds = ByteScan.repeat(ending == null ? '\n' : ending[0]);
    this.otherRecordEnds = ending == null ? ByteScan.repeat('\r') : recordEnds;
  }

  /** The marks of the bytes before the end. A delimiter of several bytes gets none. */
  public CsvMarks marks(byte[] bytes, int end) {
    return new CsvMarks(bytes, end, markedDelimiter(), markedQuote());
  }

  /** Those rows with their {@link FieldEnds}. Where those are not known, they become lines. */
  TextColumn withFieldEnds(TextColumn records, int[] rows) {
    FieldEnds known = records.fieldEnds();
    if (known != null && known.marks().areOf(markedDelimiter(), markedQuote())) {
      return records;
    }
    ByteBuilder text = new ByteBuilder(records.roomFor(rows) + rows.length);
    long[] lines = new long[records.size()];
    for (int row : rows) {
      if (!records.isNullOrEmpty(row)) {
        int start = text.size();
        text.append(records.bytes(), records.start(row), records.end(row));
        lines[row] = TextColumn.slice(start, text.size());
        text.append('\n');
      }
    }
    FieldEnds ends = new FieldEnds(marks(text.array(), text.size()));
    for (int row : rows) {
      int start = TextColumn.sliceStart(lines[row]);
      int end = TextColumn.sliceEnd(lines[row]);
      if (start < end && ends.recordEnd(start, end + 1) != end) {
        ends.reject(start);
      }
    }
    return new TextColumn(text.array(), lines).with(ends);
  }

  private int markedDelimiter() {
    return delimiter.length == 1 ? delimiter[0] : CsvMarks.NONE;
  }

  private int markedQuote() {
    return quotes ? '"' : CsvMarks.NONE;
  }

  /**
   * Whether a quoted field may be open at the start of a line. It cannot be if the record would
   * then prove malformed before {@code end}, where a line ends too.
   */
  public boolean mayStartInQuotes(byte[] bytes, int start, int end) {
    FieldSink none = (from, to, quoting) -> {};
    int at = quotedField(bytes, start, end, none);
    if (at < 0 || at == end || endsRecord(bytes, at, end)) {
      return true;
    }
    return isDelimiter(bytes, at, end)
        && parseRecord(bytes, at + delimiter.length, end, none) != TEXT_AFTER_QUOTE;
  }

  byte[] delimiter() {
    return delimiter;
  }

  /**
   * Reads one record.
   *
   * @return the place of its line break, or {@code end}; negative if it is malformed
   */
  public int parseRecord(byte[] bytes, int start, int end, FieldSink sink) {
    int at = start;
    while (true) {
      if (at < end && bytes[at] == '"' && quotes) {
        at = quotedField(bytes, at + 1, end, sink);
        if (at < 0) {
          return at;
        }
      } else {
        int fieldStart = at;
        at = plainFieldEnd(bytes, at, end);
        sink.field(fieldStart, at, Quoting.NONE);
      }
      if (at == end || endsRecord(bytes, at, end)) {
        return at;
      }
      if (!isDelimiter(bytes, at, end)) {
        return TEXT_AFTER_QUOTE;
      }
      at += delimiter.length;
    }
  }

  /** The fields of the text's first record. */
  public List<String> fields(String record) {
    byte[] bytes = record.getBytes(UTF_8);
    List<String> fields = new ArrayList<>();
    FieldSink collect =
        (start, end, quoting) -> {
          String field = new String(bytes, start, end - start, UTF_8);
          fields.add(quoting == Quoting.ESCAPED ? field.replace("\"\"", "\"") : field);
        };
    int result = parseRecord(bytes, 0, bytes.length, collect);
    if (result < 0) {
      throw malformed(result);
    }
    return fields;
  }

  /** Whether the record is delimiters alone, as a spreadsheet saves an empty row. */
  public boolean isEmptyRow(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && isDelimiter(bytes, at, end)) {
      at += delimiter.length;
    }
    return at == end;
  }

  /** Explains a negative result of {@link #parseRecord}. */
  public static RowException malformed(int result) {
    return new RowException(
        ErrorCode.MALFORMED_CSV,
        result == UNCLOSED_QUOTE
            ? "A quoted field is not closed"
            : "A field goes on after its closing quote; a quote inside quotes must be doubled");
  }

  public static boolean isLineBreak(byte b) {
    return b == '\n' || b == '\r';
  }

  private int quotedField(byte[] bytes, int start, int end, FieldSink sink) {
    Quoting quoting = Quoting.QUOTED;
    int quote = ByteScan.indexOf(bytes, start, end, '"');
    while (quote >= 0 && quote + 1 < end && bytes[quote + 1] == '"') {
      quoting = Quoting.ESCAPED;
      quote = ByteScan.indexOf(bytes, quote + 2, end, '"');
    }
    if (quote < 0) {
      return UNCLOSED_QUOTE;
    }
    sink.field(start, quote, quoting);
    int at = quote + 1;
    while (at < end && (bytes[at] == ' ' || bytes[at] == '\t') && !isDelimiter(bytes, at, end)) {
      at++;
    }
    return at;
  }

  private int plainFieldEnd(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at += Long.BYTES) {
      long word = ByteScan.word(bytes, at, end);
      long marks =
          ByteScan.matches(word, delimiters)
              | ByteScan.matches(word, recordEnds)
              | ByteScan.matches(word, otherRecordEnds);
      for (; marks != 0; marks &= marks - 1) {
        int found = at + ByteScan.first(marks);
        if (found < end && (endsRecord(bytes, found, end) || isDelimiter(bytes, found, end))) {
          return found;
        }
      }
    }
    return end;
  }

  private boolean endsRecord(byte[] bytes, int at, int end) {
    return recordDelimiter == null
        ? isLineBreak(bytes[at])
        : ByteScan.startsWith(bytes, at, end, recordDelimiter);
  }

  private boolean isDelimiter(byte[] bytes, int at, int end) {
    return bytes[at] == delimiter[0]
        && (delimiter.length == 1 || ByteScan.startsWith(bytes, at, end, delimiter));
  }
}
