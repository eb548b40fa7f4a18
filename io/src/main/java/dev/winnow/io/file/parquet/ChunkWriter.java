package dev.winnow.io.file.parquet;

import dev.winnow.data.Column;
import dev.winnow.data.DoubleColumn;
import dev.winnow.data.LongColumn;
import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Encodes one leaf column of a row group into pages, straight from numbers and slices of bytes. It
 * starts with a dictionary, and goes on in the plain encoding if values do not repeat.
 */
final class ChunkWriter {
  private static final int PAGE_BYTES = 256 << 10;
  private static final int PAGE_VALUES = 20_000;

  /** Fewer values say too little about how often they repeat. */
  private static final int TELLING_VALUES = 4000;

  private static final int[] FIRST_ROW = {0};

  private final ColumnDescriptor column;
  private final PrimitiveTypeName physical;
  private final PageWriter pages;
  private final long mostDictionaryBytes;
  private final long mostPageValues;
  private final SmallNumbers repetitions = new SmallNumbers();
  private final SmallNumbers definitions = new SmallNumbers();

  /** Ids in the dictionary, or booleans. */
  private final SmallNumbers ids = new SmallNumbers();

  private final BitSet idsInPage = new BitSet();
  private final int width;
  private final long[] oneNumber = new long[1];
  private PlainValues values;
  private boolean usesDictionary;
  private long idsInEarlierPages;
  private PageBounds bounds;
  private int rows;

  /** Keeps its dictionary, and the levels of its open page, to about that many bytes each. */
  ChunkWriter(ColumnDescriptor column, PageWriter pages, long heldBytes) {
    this.column = column;
    this.pages = pages;
    this.mostDictionaryBytes = Math.min(PAGE_BYTES, heldBytes);
    mostPageValues = Math.min(PAGE_VALUES, heldBytes / Integer.BYTES);
    physical = column.getPrimitiveType().getPrimitiveTypeName();
    width =
        switch (physical) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> column.getPrimitiveType().getTypeLength();
          case BINARY, BOOLEAN, INT96 -> 0;
        };
    values = new PlainValues(width);
    usesDictionary =
        physical != PrimitiveTypeName.BOOLEAN && physical != PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    bounds = new PageBounds(column.getPrimitiveType());
  }

  void addNull(int repetition, int definition) {
    addLevels(repetition, definition);
    bounds.addNulls(1);
  }

  /** Adds a whole number, or the bits of a double. */
  void addNumber(long number, int repetition, int definition) {
    addLevels(repetition, definition);
    oneNumber[0] = number;
    addNumbers(oneNumber, FIRST_ROW);
  }

  void addBytes(byte[] bytes, int repetition, int definition) {
    addLevels(repetition, definition);
    if (usesDictionary) {
      ids.add(idOf(bytes, 0, bytes.length));
    } else {
      addPlain(bytes, 0, bytes.length);
    }
  }

  /** Adds those rows of a column of text or numbers, which is not within a list or record. */
  void addRows(Column source, int[] rows) {
    int[] present = addDefinitions(source, rows);
    if (source instanceof TextColumn text && usesDictionary) {
      addIds(text, present);
    } else if (source instanceof TextColumn text) {
      addPlain(text, present);
    } else {
      LongColumn numbers =
          source instanceof DoubleColumn doubles ? doubles.bits() : (LongColumn) source;
      addNumbers(numbers.values(), present);
    }
    endRows(rows.length);
  }

  /** Says that the values of so many more rows have been added. A page ends only with a row. */
  void endRows(int count) {
    rows += count;
    var unused = bounds.settle();
    long seen = idsInEarlierPages + ids.size();
    int size = values.bytes().size();
    if (usesDictionary
        && (size > mostDictionaryBytes
            || (seen >= TELLING_VALUES && values.distinct() > 0.9 * seen))) {
      finish();
    } else if (definitions.size() >= mostPageValues || (!usesDictionary && size >= PAGE_BYTES)) {
      endPage();
    }
  }

  /** Roughly the memory that the chunk holds. */
  long bytes() {
    return pages.getMemSize()
        + values.bytes().size()
        + (long) Integer.BYTES * (repetitions.size() + definitions.size() + ids.size());
  }

  /** Writes out what is held. Any further values are plain. */
  void finish() {
    endPage();
    if (usesDictionary && values.distinct() > 0) {
      try {
        pages.writeDictionaryPage(
            new DictionaryPage(input(values.bytes()), values.distinct(), Encoding.PLAIN));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    usesDictionary = false;
    values = new PlainValues(width);
  }

  private void addLevels(int repetition, int definition) {
    if (column.getMaxRepetitionLevel() > 0) {
      repetitions.add(repetition);
    }
    definitions.add(definition);
  }

  /** Returns the rows that are not null. */
  private int[] addDefinitions(Column source, int[] rows) {
    int defined = column.getMaxDefinitionLevel();
    int leading =
        source instanceof TextColumn text
            ? beforeNull(text, rows)
            : source.mayHaveNulls() ? 0 : rows.length;
    definitions.addRepeated(defined, leading);
    if (leading == rows.length) {
      return rows;
    }
    int[] present = rows.clone();
    int count = leading;
    int at = definitions.size();
    int[] levels = definitions.room(rows.length - leading);
    for (int i = leading; i < rows.length; i++) {
      int found = source.isNull(rows[i]) ? 0 : 1;
      levels[at++] = found * defined;
      present[count] = rows[i];
      count += found;
    }
    bounds.addNulls(rows.length - count);
    return Arrays.copyOf(present, count);
  }

  private static int beforeNull(TextColumn text, int[] rows) {
    int count = 0;
    while (count < rows.length && !text.isNull(rows[count])) {
      count++;
    }
    return count;
  }

  private void addNumbers(long[] numbers, int[] rows) {
    bounds.add(numbers, rows);
    if (physical != PrimitiveTypeName.FLOAT) {
      addBits(numbers, rows);
      return;
    }
    long[] floats = new long[numbers.length];
    for (int row : rows) {
      floats[row] = Float.floatToRawIntBits((float) Double.longBitsToDouble(numbers[row]));
    }
    addBits(floats, rows);
  }

  private void addBits(long[] bits, int[] rows) {
    if (!usesDictionary && physical != PrimitiveTypeName.BOOLEAN) {
      values.addAll(bits, rows);
      return;
    }
    int at = ids.size();
    int[] target = ids.room(rows.length);
    for (int row : rows) {
      target[at++] = usesDictionary ? values.idOf(bits[row]) : (int) bits[row];
    }
  }

  private void addIds(TextColumn text, int[] rows) {
    int at = ids.size();
    int[] target = ids.room(rows.length);
    for (int row : rows) {
      target[at++] = idOf(text.bytes(), text.start(row), text.end(row));
    }
  }

  private int idOf(byte[] bytes, int start, int end) {
    int id = values.idOf(bytes, start, end);
    if (!idsInPage.get(id)) {
      idsInPage.set(id);
      bounds.add(bytes, start, end);
    }
    return id;
  }

  private void addPlain(TextColumn text, int[] rows) {
    for (int row : rows) {
      addPlain(text.bytes(), text.start(row), text.end(row));
    }
  }

  private void addPlain(byte[] bytes, int start, int end) {
    values.add(bytes, start, end);
    bounds.add(bytes, start, end);
  }

  private void endPage() {
    if (rows == 0) {
      return;
    }
    int count = definitions.size();
    ByteBuilder page = new ByteBuilder(64);
    drainLevels(repetitions, column.getMaxRepetitionLevel(), page);
    drainLevels(definitions, column.getMaxDefinitionLevel(), page);
    Encoding encoding = drainIds(page);
    BytesInput plain = usesDictionary ? BytesInput.empty() : input(values.bytes());
    try {
      pages.writePage(
          BytesInput.concat(input(page), plain),
          count,
          rows,
          bounds.settle(),
          Encoding.RLE,
          Encoding.RLE,
          encoding);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!usesDictionary) {
      values.bytes().setSize(0);
    }
    bounds = new PageBounds(column.getPrimitiveType());
    rows = 0;
  }

  private Encoding drainIds(ByteBuilder page) {
    if (physical == PrimitiveTypeName.BOOLEAN) {
      ids.drainAsBits(page);
    } else if (ids.size() > 0) {
      int bits = SmallNumbers.width(Math.max(1, values.distinct() - 1));
      idsInEarlierPages += ids.size();
      idsInPage.clear();
      page.append(bits);
      ids.drainAsHybrid(bits, page);
      return Encoding.RLE_DICTIONARY;
    }
    return Encoding.PLAIN;
  }

  /** Levels follow their length, and are left out where there can be only one. */
  private static void drainLevels(SmallNumbers levels, int most, ByteBuilder page) {
    int start = page.size();
    page.append(new byte[Integer.BYTES]);
    levels.drainAsHybrid(SmallNumbers.width(most), page);
    int length = page.size() - start - Integer.BYTES;
    ByteBuffer.wrap(page.array()).order(ByteOrder.LITTLE_ENDIAN).putInt(start, length);
    page.setSize(most == 0 ? start : page.size());
  }

  private static BytesInput input(ByteBuilder bytes) {
    return BytesInput.from(bytes.array(), 0, bytes.size());
  }
}
