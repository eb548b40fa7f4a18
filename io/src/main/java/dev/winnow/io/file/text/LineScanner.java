package dev.winnow.io.file.text;

import dev.winnow.csv.CsvSyntax;
import dev.winnow.data.TextColumn;
import dev.winnow.io.file.InputFile;
import dev.winnow.text.ByteScan;
import dev.winnow.text.CsvMarks;
import dev.winnow.text.LineBreaks;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds records that end at LF, CRLF or CR. In delimited text a line break inside quotes ends none,
 * unless the record then proves malformed: it is cut at its first line, so that a stray quote
 * spoils one line and swallows no others.
 */
final class LineScanner extends RecordScanner {
  private static final int MOST_LINES_TRIED = 8;
  private static final int NEEDS_MORE = -1;

  private final @Nullable CsvSyntax csv;
  private final boolean skipsBlankLines;
  private final long end;
  private boolean midLine;

  /** Null until the block needs them. */
  private @Nullable CsvMarks blockMarks;

  /** Scans the records that start from {@code start}, which is on that line, up to {@code end}. */
  LineScanner(InputFile file, LineSyntax syntax, long start, long end, long line)
      throws IOException {
    super(
        start == 0 ? TextStreams.utf8(file, syntax.encoding()) : file.open(start),
        file.name(),
        start,
        line);
    this.csv = syntax.quoting();
    this.skipsBlankLines = syntax.skipsBlankLines();
    this.end = end;
  }

  /** Passes over the rest of the line in which the scanner starts. */
  void skipFirstLine() {
    midLine = true;
  }

  @Override
  protected boolean isDone() {
    return !midLine && offset() >= end;
  }

  @Override
  protected boolean linesRise() {
    return true;
  }

  @Override
  protected void startBlock() {
    blockMarks = null;
  }

  private CsvMarks marks() {
    if (blockMarks == null) {
      blockMarks =
          csv == null
              ? new CsvMarks(bytes, 0, filled, CsvMarks.NONE, CsvMarks.NONE)
              : csv.marks(bytes, 0, filled);
    }
    return blockMarks;
  }

  @Override
  public TextColumn records() {
    return super.records().with(marks());
  }

  @Override
  protected void scan() {
    int limit = wholeLinesEnd();
    if (midLine && cursor < limit) {
      midLine = false;
      line++;
      cursor = afterBreak(marks().nextBreak(cursor, limit), limit);
    }
    if (cursor == limit || (skimming && !atEnd && offsetOf(limit) <= end && skip(limit))) {
      return;
    }
    CsvMarks found = marks();
    int lastStart = (int) Math.min(limit, end - offsetOf(0));
    while (cursor < lastStart && hasRoom()) {
      if (!(takePlainLines(found, lastStart) || takeRecord(found, limit))) {
        return;
      }
    }
  }

  /** Moves to where one of the block's last records surely starts, if it can tell. */
  private boolean skip(int limit) {
    LineBreaks breaks = LineBreaks.in(bytes, cursor, limit);
    int start = csv != null && breaks.amongQuotes() ? lateRecordStart(csv, limit) : limit;
    line += breaks.count() - LineBreaks.in(bytes, start, limit).count();
    boolean moved = start > cursor;
    cursor = start;
    return moved;
  }

  private int lateRecordStart(CsvSyntax syntax, int limit) {
    int start = limit;
    for (int tried = 0; tried < MOST_LINES_TRIED; tried++) {
      start = lineStart(ByteScan.afterLast(bytes, cursor, start, '"'));
      if (!syntax.mayStartInQuotes(bytes, start, limit)) {
        return start;
      }
    }
    return cursor;
  }

  /** Takes those lines of the next 64 bytes that surely are records, and says if there are any. */
  private boolean takePlainLines(CsvMarks marks, int limit) {
    int first = cursor;
    long specials = marks.specials(first) & CsvMarks.firstBits(limit - first);
    long quotes = specials & ~marks.separators(first);
    int start = first;
    long number = line;
    for (long breaks = specials & (quotes - 1) & ~quotes; breaks != 0; breaks &= breaks - 1) {
      int stop = first + Long.numberOfTrailingZeros(breaks);
      if (bytes[stop] != '\n' || bytes[start] == ' ' || stop == start) {
        break;
      }
      add(start, stop, number++);
      start = stop + 1;
    }
    line = number;
    cursor = start;
    return start > first;
  }

  /** Whether the block holds all of the record at the cursor. */
  private boolean takeRecord(CsvMarks marks, int limit) {
    int start = cursor;
    int stop = marks.nextBreak(start, limit);
    int innerBreaks = 0;
    if (csv != null
        && marks.hasQuotes()
        && csv.mayEndInQuotes(bytes, start, marks.afterLastQuote(start, stop))) {
      int firstBreak = stop;
      stop = quotedRecordEnd(csv, firstBreak, limit);
      if (stop == NEEDS_MORE) {
        return false;
      }
      innerBreaks = LineBreaks.in(bytes, firstBreak, stop).count();
    }
    if (!(skipsBlankLines && isBlank(start, stop))) {
      add(start, stop, line);
    }
    line += 1 + innerBreaks;
    cursor = afterBreak(stop, limit);
    return true;
  }

  private int afterBreak(int stop, int limit) {
    boolean crlf = stop + 1 < limit && bytes[stop] == '\r' && bytes[stop + 1] == '\n';
    return Math.min(limit, stop + (crlf ? 2 : 1));
  }

  /** The end of the block's last line that the next block cannot prolong. */
  private int wholeLinesEnd() {
    if (atEnd) {
      return filled;
    }
    return lineStart(filled > cursor && bytes[filled - 1] == '\r' ? filled - 1 : filled);
  }

  private int lineStart(int within) {
    int at = within;
    while (at > cursor && !CsvSyntax.isLineBreak(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  private int quotedRecordEnd(CsvSyntax syntax, int firstBreak, int limit) {
    int bound = (int) Math.min(limit, (long) cursor + LARGEST_RECORD);
    int stop = syntax.parseRecord(bytes, cursor, bound, (from, to, quoting) -> {});
    if (stop == CsvSyntax.UNCLOSED_QUOTE && !atEnd && filled - cursor <= LARGEST_RECORD + 1) {
      return NEEDS_MORE;
    }
    return stop < 0 || (stop == bound && bound < limit) ? firstBreak : stop;
  }

  private boolean isBlank(int start, int stop) {
    int at = start;
    while (at < stop && bytes[at] == ' ') {
      at++;
    }
    return at == stop;
  }
}
