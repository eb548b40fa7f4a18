package dev.winnow.data;

import dev.winnow.text.ByteScan;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The compact binary form in which batches travel between workers. It is never stored. */
public final class BatchCodec {
  private static final Kind[] KINDS = Kind.values();
  private static final int TEXT = 0;
  private static final int LONGS = 1;
  private static final int DOUBLES = 2;
  private static final int OBJECTS = 3;
  private static final int JSON_TEXT = 4;
  private static final int NULLS = 5;

  private BatchCodec() {}

  public static void write(Batch batch, DataOutput out) throws IOException {
    writeHead(batch, batch.origins(), out);
    writeLongs(batch.origins().lines(), out);
    for (Column column : batch.columns()) {
      writeColumn(column, out);
    }
  }

  /**
   * Writes each share of the batch's rows to its own output, as a batch. It takes one column at a
   * time, which then stays in the processor's cache, and packs numbers without selecting them
   * first.
   */
  public static void writeShares(Batch batch, int[][] shares, DataOutput[] outs)
      throws IOException {
    Origins origins = batch.origins();
    PackedLongs lines = new PackedLongs(origins.lines());
    for (int i = 0; i < shares.length; i++) {
      writeHead(
          batch,
          origins.sourceOfRow() == null ? origins : origins.select(shares[i]).compact(),
          outs[i]);
      lines.write(shares[i], outs[i]);
    }
    for (Column column : batch.columns()) {
      LongColumn numbers = numbers(column);
      PackedLongs packed =
          numbers == null || numbers.mayHaveNulls() ? null : new PackedLongs(numbers.values());
      boolean nulls = isOnlyNullObjects(column);
      for (int i = 0; i < shares.length; i++) {
        if (packed != null) {
          writeNumbers(column, packed, shares[i], new BitSet(), outs[i]);
        } else if (nulls) {
          writeNulls(column.type(), shares[i].length, outs[i]);
        } else {
          writeColumn(column.select(shares[i]), outs[i]);
        }
      }
    }
  }

  private static void writeHead(Batch batch, Origins origins, DataOutput out) throws IOException {
    writeFields(batch.schema().fields(), out);
    writePosition(batch.position(), out);
    out.writeInt(origins.sources().size());
    for (String source : origins.sources()) {
      ValueCodec.writeString(source, out);
    }
    writeInts(origins.sourceOfRow() == null ? new int[0] : origins.sourceOfRow(), out);
  }

  public static Batch read(DataInput in) throws IOException {
    Schema schema = Schema.of(readFields(in));
    Position position = readPosition(in);
    List<String> sources = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      sources.add(ValueCodec.readString(in));
    }
    int[] sourceOfRow = readInts(in);
    Origins origins =
        new Origins(sources, sourceOfRow.length == 0 ? null : sourceOfRow, PackedLongs.read(in));
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < schema.size(); i++) {
      columns.add(readColumn(in));
    }
    return new Batch(schema, columns, origins, position);
  }

  public static void writePosition(Position position, DataOutput out) throws IOException {
    out.writeInt(position.source());
    out.writeInt(position.input());
    out.writeLong(position.offset());
    out.writeLong(position.part());
  }

  public static Position readPosition(DataInput in) throws IOException {
    return new Position(in.readInt(), in.readInt(), in.readLong(), in.readLong());
  }

  public static void writeColumn(Column column, DataOutput out) throws IOException {
    LongColumn numbers = numbers(column);
    TextColumn json = ObjectColumn.jsonText(column);
    if (numbers != null) {
      writeNumbers(column, numbers, out);
    } else if (json != null) {
      writeForm(column.type(), JSON_TEXT, out);
      writeText(json, out);
    } else if (column instanceof TextColumn text) {
      writeForm(column.type(), TEXT, out);
      writeText(text, out);
    } else if (isOnlyNullObjects(column)) {
      writeNulls(column.type(), column.size(), out);
    } else {
      writeForm(column.type(), OBJECTS, out);
      out.writeInt(column.size());
      for (int row = 0; row < column.size(); row++) {
        ValueCodec.write(column.get(row), out);
      }
    }
  }

  public static Column readColumn(DataInput in) throws IOException {
    Type type = readType(in);
    return switch (in.readByte()) {
      case TEXT -> readText(in);
      case JSON_TEXT -> ObjectColumn.ofJsonText(readText(in));
      case LONGS -> readNumbers(type, in);
      case DOUBLES -> new DoubleColumn(type, readNumbers(Type.LONG, in));
      case NULLS -> new ObjectColumn.Builder(type, 0).build(in.readInt());
      default -> {
        int size = in.readInt();
        ColumnBuilder values = new ObjectColumn.Builder(type, size);
        for (int row = 0; row < size; row++) {
          values.set(row, ValueCodec.read(in));
        }
        yield values.build(size);
      }
    };
  }

  public static void writeInts(int[] values, DataOutput out) throws IOException {
    writeLongs(Arrays.stream(values).asLongStream().toArray(), out);
  }

  public static int[] readInts(DataInput in) throws IOException {
    return Arrays.stream(PackedLongs.read(in)).mapToInt(value -> (int) value).toArray();
  }

  /** Writes only the bytes that the column's values use, not all of a shared array. */
  private static void writeText(TextColumn text, DataOutput out) throws IOException {
    long[] lengths = new long[text.size()];
    int total = 0;
    boolean packed = true;
    for (int row = 0; row < lengths.length; row++) {
      int length = text.end(row) - text.start(row);
      lengths[row] = length;
      if (length > 0) {
        packed &= text.start(row) == total;
        total = Math.addExact(total, length);
      }
    }
    writeLongs(lengths, out);
    out.writeInt(total);
    out.write(packed ? text.bytes() : pack(text, total), 0, total);
  }

  private static byte[] pack(TextColumn text, int total) {
    byte[] bytes = new byte[total];
    for (int row = 0, at = 0; row < text.size(); row++) {
      if (!text.isNullOrEmpty(row)) {
        at = ByteScan.copy(text.bytes(), text.start(row), text.end(row), bytes, at);
      }
    }
    return bytes;
  }

  private static TextColumn readText(DataInput in) throws IOException {
    long[] slices = PackedLongs.read(in);
    int at = 0;
    for (int row = 0; row < slices.length; row++) {
      int length = (int) slices[row];
      slices[row] = length < 0 ? TextColumn.NULL : TextColumn.slice(at, at + length);
      at += Math.max(0, length);
    }
    return new TextColumn(ValueCodec.readBytes(in), slices);
  }

  private static void writeForm(Type type, int form, DataOutput out) throws IOException {
    writeType(type, out);
    out.writeByte(form);
  }

  private static boolean isOnlyNullObjects(Column column) {
    return column instanceof ObjectColumn
        && IntStream.range(0, column.size()).allMatch(column::isNull);
  }

  private static void writeNulls(Type type, int size, DataOutput out) throws IOException {
    writeForm(type, NULLS, out);
    out.writeInt(size);
  }

  private static @Nullable LongColumn numbers(Column column) {
    if (column instanceof DoubleColumn doubles) {
      return doubles.bits();
    }
    return column instanceof LongColumn longs ? longs : null;
  }

  private static void writeNumbers(Column column, LongColumn numbers, DataOutput out)
      throws IOException {
    long[] values = numbers.mayHaveNulls() ? numbers.values().clone() : numbers.values();
    BitSet nulls = new BitSet();
    for (int row = 0; numbers.mayHaveNulls() && row < values.length; row++) {
      if (numbers.isNull(row)) {
        nulls.set(row);
        values[row] = 0;
      }
    }
    writeNumbers(column, new PackedLongs(values), null, nulls, out);
  }

  private static void writeNumbers(
      Column column, PackedLongs values, int @Nullable [] rows, BitSet nulls, DataOutput out)
      throws IOException {
    writeForm(column.type(), column instanceof DoubleColumn ? DOUBLES : LONGS, out);
    values.write(rows, out);
    ValueCodec.writeBytes(nulls.toByteArray(), out);
  }

  private static LongColumn readNumbers(Type type, DataInput in) throws IOException {
    long[] values = PackedLongs.read(in);
    BitSet nulls = BitSet.valueOf(ValueCodec.readBytes(in));
    if (nulls.isEmpty()) {
      return LongColumn.of(type, values);
    }
    boolean[] present = new boolean[values.length];
    Arrays.fill(present, true);
    nulls.stream().forEach(row -> present[row] = false);
    return new LongColumn(type, values, present);
  }

  private static void writeLongs(long[] values, DataOutput out) throws IOException {
    new PackedLongs(values).write(null, out);
  }

  private static void writeType(Type type, DataOutput out) throws IOException {
    out.writeByte(type.kind().ordinal());
    out.writeInt(type.precision());
    out.writeInt(type.scale());
    writeFields(type.fields(), out);
  }

  private static Type readType(DataInput in) throws IOException {
    return new Type(KINDS[in.readByte()], in.readInt(), in.readInt(), readFields(in));
  }

  private static void writeFields(List<Field> fields, DataOutput out) throws IOException {
    out.writeInt(fields.size());
    for (Field field : fields) {
      ValueCodec.writeString(field.name(), out);
      writeType(field.type(), out);
      out.writeBoolean(field.required());
    }
  }

  private static List<Field> readFields(DataInput in) throws IOException {
    List<Field> fields = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      fields.add(new Field(ValueCodec.readString(in), readType(in), in.readBoolean()));
    }
    return fields;
  }
}
