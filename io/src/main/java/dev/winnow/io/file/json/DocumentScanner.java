package dev.winnow.io.file.json;

import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.text.RecordScanner;
import dev.winnow.io.file.text.TextStreams;
import dev.winnow.text.ByteScan;
import java.io.IOException;

/**
 * Finds the values of a JSON stream by their brackets and quotes alone, so that a mistake within
 * one spoils no other.
 */
final class DocumentScanner extends RecordScanner {
  private static final long QUOTES = ByteScan.repeat('"');
  private static final long BACKSLASHES = ByteScan.repeat('\\');
  private static final long LINE_FEEDS = ByteScan.repeat('\n');

  private final boolean opensArrays;
  private boolean inArray;
  private boolean seenArray;

  /** With {@code opensArrays}, the elements of a top-level array are the records. */
  DocumentScanner(InputFile file, String encoding, boolean opensArrays) throws IOException {
    super(TextStreams.utf8(file, encoding), file.name(), 0, 1);
    this.opensArrays = opensArrays;
  }

  boolean hasSeenArray() {
    return seenArray;
  }

  @Override
  protected void scan() throws IOException {
    while (cursor < filled && hasRoom()) {
      byte next = bytes[cursor];
      if (isSpace(next) || next == ',') {
        line += next == '\n' ? 1 : 0;
        cursor++;
      } else if (opensArrays && next == (inArray ? ']' : '[')) {
        inArray = !inArray;
        seenArray = true;
        cursor++;
      } else {
        int end = valueEnd();
        if (end < 0) {
          return;
        }
        add(cursor, end, line);
        line += ByteScan.count(bytes, cursor, end, '\n');
        cursor = end;
      }
    }
    if (atEnd && cursor == filled && inArray) {
      throw malformed("the file ends before its array does");
    }
  }

  /** The end of the value at the cursor, or -1 if the block does not hold it. */
  private int valueEnd() throws IOException {
    int depth = 0;
    int at = cursor;
    while (at < filled) {
      byte next = bytes[at++];
      if (next == '"') {
        at = stringEnd(at);
      } else if (next == '{' || next == '[') {
        depth++;
      } else if (depth > 0 && (next == '}' || next == ']')) {
        if (--depth == 0) {
          return at;
        }
      } else if (depth == 0 && at - 1 > cursor && (isSpace(next) || next == ',' || next == ']')) {
        return at - 1;
      }
    }
    if (atEnd && depth > 0) {
      throw malformed("the value that starts on this line is not closed");
    }
    return atEnd ? filled : -1;
  }

  /** No string spans lines, so a lost quote reaches no further than its own. */
  private int stringEnd(int start) {
    int at = start;
    while (at < filled) {
      long word = ByteScan.word(bytes, at, filled);
      long marks =
          ByteScan.firstZero(word ^ QUOTES)
              | ByteScan.firstZero(word ^ BACKSLASHES)
              | ByteScan.firstZero(word ^ LINE_FEEDS);
      int plain = ByteScan.first(marks & ByteScan.HIGH_BITS);
      at += plain;
      if (plain < Long.BYTES) {
        if (bytes[at] != '\\') {
          return at + 1;
        }
        at += 2;
      }
    }
    return at;
  }

  private static boolean isSpace(byte next) {
    return next == ' ' || next == '\n' || next == '\r' || next == '\t';
  }
}
