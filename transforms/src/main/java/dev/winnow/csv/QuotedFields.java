package dev.winnow.csv;

import static dev.winnow.data.TextColumn.sliceEnd;
import static dev.winnow.data.TextColumn.sliceStart;

import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteScan;
import dev.winnow.text.CsvMarks;

/** Takes the quotes off a column of well-formed fields in those bytes. */
final class QuotedFields {
  private final byte[] bytes;
  private final CsvMarks marks;
  private final CsvFields.Empty empty;

  QuotedFields(byte[] bytes, CsvMarks marks, CsvFields.Empty empty) {
    this.bytes = bytes;
    this.marks = marks;
    this.empty = empty;
  }

  /** Changes the slices. The values are copied only if one of them has a doubled quote. */
  TextColumn values(long[] slices) {
    for (int row = 0; row < slices.length; row++) {
      long slice = slices[row];
      if (isQuoted(slice)) {
        int start = sliceStart(slice) + 1;
        int end = sliceEnd(slice) - 1;
        if (marks.nextQuote(start, end) < end) {
          return copied(slices, row);
        }
        slices[row] = quotedSlice(start, end);
      }
    }
    return new TextColumn(bytes, slices);
  }

  /** The rows before {@code first} have lost their quotes already. */
  private TextColumn copied(long[] slices, int first) {
    long room = 0;
    for (long slice : slices) {
      room += Math.max(0, sliceEnd(slice) - sliceStart(slice));
    }
    byte[] target = new byte[Math.toIntExact(room)];
    int size = 0;
    for (int row = 0; row < slices.length; row++) {
      long slice = slices[row];
      int start = size;
      if (row >= first && isQuoted(slice)) {
        size = unescape(sliceStart(slice) + 1, sliceEnd(slice) - 1, target, size);
        slices[row] = quotedSlice(start, size);
      } else if (slice != TextColumn.NULL) {
        size = ByteScan.copy(bytes, sliceStart(slice), sliceEnd(slice), target, size);
        slices[row] = TextColumn.slice(start, size);
      }
    }
    return new TextColumn(target, slices);
  }

  private int unescape(int start, int end, byte[] target, int size) {
    int filled = size;
    int at = start;
    while (at < end) {
      int stop = Math.min(end, marks.nextQuote(at, end) + 1);
      filled = ByteScan.copy(bytes, at, stop, target, filled);
      at = stop + 1;
    }
    return filled;
  }

  private boolean isQuoted(long slice) {
    int start = sliceStart(slice);
    return bytes[Math.min(start, bytes.length - 1)] == '"' && start < sliceEnd(slice);
  }

  private long quotedSlice(int start, int end) {
    return empty == CsvFields.Empty.NULL && start == end
        ? TextColumn.NULL
        : TextColumn.slice(start, end);
  }
}
