package dev.winnow.io.file.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.StoredText;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Values;
import dev.winnow.io.file.BlockFormat;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;

/** Encodes rows as delimited text, quoting only the fields that need it. */
final class DelimitedEncoder implements BlockFormat.Encoder {
  private static final long QUOTES = ByteScan.repeat('"');
  private static final long LINE_FEEDS = ByteScan.repeat('\n');
  private static final long RETURNS = ByteScan.repeat('\r');

  /** Room for a longer value is worth counting. */
  private static final int LONG_TEXT = 1 << 16;

  private final Schema schema;
  private final boolean hasHeader;
  private final boolean oneColumn;
  private final byte[] delimiter;
  private final long delimiters;
  private final boolean scalarsArePlain;

  DelimitedEncoder(Schema schema, String delimiter, boolean hasHeader) {
    this.schema = schema;
    this.hasHeader = hasHeader;
    this.oneColumn = schema.size() == 1;
    this.delimiter = delimiter.getBytes(UTF_8);
    this.delimiters = ByteScan.repeat(this.delimiter[0]);
    this.scalarsArePlain = StoredText.CHARACTERS.indexOf(this.delimiter[0]) < 0;
  }

  @Override
  public byte[] header() {
    if (!hasHeader || schema.size() == 0) {
      return new byte[0];
    }
    ByteBuilder out = new ByteBuilder(256);
    for (int i = 0; i < schema.size(); i++) {
      if (i > 0) {
        out.append(delimiter);
      }
      appendField(schema.field(i).name(), out);
    }
    out.append('\n');
    return out.toByteArray();
  }

  @Override
  public void encode(Batch batch, Rejects rejects, ByteBuilder out) {
    Column[] columns =
        batch.columns().stream().map(ObjectColumn::asTextIfJson).toArray(Column[]::new);
    for (int row = 0; row < batch.size(); row++) {
      for (int i = 0; i < columns.length; i++) {
        if (i > 0 && delimiter.length == 1) {
          out.append(delimiter[0]);
        } else if (i > 0) {
          out.append(delimiter);
        }
        Column column = columns[i];
        if (column instanceof TextColumn text && !text.isNull(row)) {
          appendField(text.bytes(), text.start(row), text.end(row), out);
        } else if (column.isNull(row)) {
          if (i == 0 && isAllNull(columns, row)) {
            // Readers pass over a line that is blank or holds only delimiters.
            appendField("", out);
          }
        } else if (scalarsArePlain && StoredText.serves(column)) {
          StoredText.append(column, row, out);
        } else {
          appendField(Values.storedText(requireNonNull(column.get(row))), out);
        }
      }
      out.append('\n');
    }
  }

  private static boolean isAllNull(Column[] columns, int row) {
    for (Column column : columns) {
      if (!column.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  private void appendField(String text, ByteBuilder out) {
    byte[] utf8 = text.getBytes(UTF_8);
    appendField(utf8, 0, utf8.length, out);
  }

  private void appendField(byte[] utf8, int start, int end, ByteBuilder out) {
    byte[] target = out.reserve(end - start + Long.BYTES);
    long special = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      long word = ByteScan.word(utf8, at, end);
      ByteScan.putWord(target, out.size() + at - start, word);
      special |=
          ByteScan.firstZero(word ^ delimiters)
              | ByteScan.firstZero(word ^ QUOTES)
              | ByteScan.firstZero(word ^ LINE_FEEDS)
              | ByteScan.firstZero(word ^ RETURNS);
    }
    boolean mayLookBlank = start == end || (oneColumn && utf8[start] == ' ');
    if ((special & ByteScan.HIGH_BITS) == 0 && !mayLookBlank) {
      out.setSize(out.size() + end - start);
      return;
    }
    appendQuoted(utf8, start, end, out);
  }

  private static void appendQuoted(byte[] utf8, int start, int end, ByteBuilder out) {
    out.append('"');
    int mostQuotes = end - start <= LONG_TEXT ? end - start : ByteScan.count(utf8, start, end, '"');
    byte[] target = out.reserve(Math.addExact(end - start, mostQuotes + Long.BYTES));
    int to = out.size();
    int at = start;
    while (at < end) {
      long word = ByteScan.word(utf8, at, end);
      ByteScan.putWord(target, to, word);
      int plain = ByteScan.first(ByteScan.firstZero(word ^ QUOTES) & ByteScan.HIGH_BITS);
      int taken = Math.min(end - at, Math.min(plain + 1, Long.BYTES));
      at += taken;
      to += taken;
      if (plain < Long.BYTES) {
        target[to++] = '"';
      }
    }
    target[to++] = '"';
    out.setSize(to);
  }
}
