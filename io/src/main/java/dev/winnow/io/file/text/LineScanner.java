package dev.winnow.io.file.text;

import dev.winnow.csv.CsvSyntax;
import dev.winnow.data.TextColumn;
import dev.winnow.io.file.InputFile;
import dev.winnow.text.ByteScan;
import dev.winnow.text.CsvMarks;
import dev.winnow.text.FieldEnds;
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
  private @Nullable FieldEnds blockEnds;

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
    blockEnds = null;
  }

  private FieldEnds fieldEnds() {
    if (blockEnds == null) {
      blockEnds =
          new FieldEnds(
              csv == null
                  ? new CsvMarks(bytes, filled, CsvMarks.NONE, CsvMarks.NONE)
                  : csv.marks(bytes, filled));
    }
    return blockEnds;
  }

  @Override
  public TextColumn records() {
    return super.records().with(fieldEnds());
  }

  @Override
  protected void scan() {
    int limit = wholeLinesEnd();
    if (cursor == limit) {
      return;
    }
    FieldEnds ends = fieldEnds();
    if (midLine) {
      midLine = false;
      line++;
      cursor = afterBreak(ends.marks().nextBreak(cursor, limit), limit);
    }
    int lastStart = (int) Math.min(limit, end - offsetOf(0));
    while (cursor < lastStart && hasRoom()) {
      boolean plain = !ends.marks().hasQuotes() && takePlainLines(ends.marks(), lastStart);
      if (!plain && !takeRecord(ends, limit)) {
        return;
      }
    }
  }

  /** Takes lines up to one that may be blank or ends in CR, and says if there were any. */
  private boolean takePlainLines(CsvMarks marks, int limit) {
    int first = cursor;
    int start = first;
    long number = line;
    boolean plain = true;
    for (int at = first; plain && at < limit && hasRoom(); at += Long.SIZE) {
      long breaks = marks.breaks(at) & CsvMarks.firstBits(limit - at);
      for (; breaks != 0; breaks &= breaks - 1) {
        int stop = at + Long.numberOfTrailingZeros(breaks);
        if (bytes[stop] != '\n' || bytes[start] == ' ' || stop == start) {
          plain = false;
          break;
        }
        add(start, stop, number++);
        start = stop + 1;
      }
    }
    line = number;
    cursor = start;
    return start > first;
  }

  /** Whether the block holds all of the record at the cursor. */
  private boolean takeRecord(FieldEnds ends, int limit) {
    int start = cursor;
    int stop = ends.recordEnd(start, limit);
    boolean regular = stop >= 0 && stop - start < LARGEST_RECORD;
    if (!regular) {
      ends.reject(start);
      stop = irregularEnd(ends.marks().nextBreak(start, limit), limit);
      if (stop == NEEDS_MORE) {
        return false;
      }
    }
    if (!(skipsBlankLines && isBlank(start, stop))) {
      add(start, stop, line);
    }
    if (!regular || ends.hasQuotedBreaks()) {
      line += LineBreaks.in(bytes, ends.marks().nextBreak(start, stop), stop).count();
    }
    line++;
    cursor = afterBreak(stop, limit);
    return true;
  }

  /** Moves to where one of the block's last records surely starts, if it can tell. */
  @Override
  protected boolean skip() {
    int limit = wholeLinesEnd();
    if (midLine || atEnd || blockEnds != null || offsetOf(limit) > end) {
      return false;
    }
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
    return ByteScan.afterLast(bytes, ByteScan.afterLast(bytes, cursor, within, '\n'), within, '\r');
  }

  private int irregularEnd(int firstBreak, int limit) {
    if (csv == null) {
      return firstBreak;
    }
    int bound = (int) Math.min(limit, (long) cursor + LARGEST_RECORD);
    int stop = csv.parseRecord(bytes, cursor, bound, (from, to, quoting) -> {});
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
