package dev.winnow.data;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Stores values compactly while they are alike, and as objects from the first that is not. */
public final class AdaptiveBuilder extends ColumnBuilder {
  private final Type type;
  private final int capacity;
  private @Nullable ColumnBuilder values;

  /** Null while there are no values, and once they are objects. JSON is kept as text. */
  private @Nullable Kind compactKind;

  private int size;

  public AdaptiveBuilder(Type type, int capacity) {
    this.type = type;
    this.capacity = capacity;
  }

  @Override
  public void set(int row, @Nullable Object value) {
    if (value != null) {
      builderFor(compactKind(value), row).set(row, value);
    } else if (values != null) {
      values.set(row, null);
    }
  }

  /** Sets a string, from valid UTF-8. */
  public void setText(int row, byte[] utf8, int start, int end) {
    if (textBuilderFor(Kind.STRING, row, end - start) instanceof TextColumn.Builder texts) {
      texts.set(row, utf8, start, end);
    } else {
      set(row, new String(utf8, start, end - start, UTF_8));
    }
  }

  /** As {@link #setText}, from an array that never changes, and that the column may keep. */
  void shareText(int row, byte[] utf8, int start, int end) {
    if (values == null) {
      compactKind = Kind.STRING;
      values = new Slices(utf8, capacity);
    }
    if (values instanceof Slices slices && slices.bytes == utf8) {
      slices.put(row, TextColumn.slice(start, end));
      size = Math.max(size, row + 1);
    } else {
      setText(row, utf8, start, end);
    }
  }

  void setLong(int row, long value) {
    if (builderFor(Kind.LONG, row) instanceof LongColumn.Builder longs) {
      longs.setLong(row, value);
    } else {
      set(row, value);
    }
  }

  void setBoolean(int row, boolean value) {
    if (builderFor(Kind.BOOLEAN, row) instanceof LongColumn.Builder longs) {
      longs.setLong(row, value ? 1 : 0);
    } else {
      set(row, value);
    }
  }

  void setDouble(int row, double value) {
    if (builderFor(Kind.DOUBLE, row) instanceof DoubleColumn.Builder doubles) {
      doubles.setDouble(row, value);
    } else {
      set(row, value);
    }
  }

  /** Sets an object or array, from text as {@link ObjectColumn#jsonText} has it. */
  void setJson(int row, byte[] utf8, int start, int end) {
    if (textBuilderFor(Kind.JSON, row, end - start) instanceof TextColumn.Builder texts) {
      texts.set(row, utf8, start, end);
    } else {
      set(
          row,
          JsonScanner.tree(new TextColumn(utf8, new long[] {TextColumn.slice(start, end)}), 0));
    }
  }

  @Override
  public void copy(int row, Column source, int sourceRow) {
    TextColumn json = ObjectColumn.jsonText(source);
    if (json != null && !json.isNull(sourceRow)) {
      setJson(row, json.bytes(), json.start(sourceRow), json.end(sourceRow));
    } else if (source instanceof ObjectColumn || source.isNull(sourceRow)) {
      set(row, source.get(sourceRow));
    } else {
      builderFor(source.type().kind(), row).copy(row, source, sourceRow);
    }
  }

  @Override
  public Column build(int size) {
    Column built = (values == null ? new ObjectColumn.Builder(type, size) : values).build(size);
    return compactKind == Kind.JSON ? ObjectColumn.ofJsonText((TextColumn) built) : built;
  }

  /** The first row tells roughly how much room all need. A column that it lacks may be sparse. */
  private ColumnBuilder textBuilderFor(Kind kind, int row, int length) {
    if (values == null) {
      compactKind = kind;
      long room = row == 0 ? Math.min(capacity * (length + 4L), 1 << 16) : length;
      values = new TextColumn.Builder(capacity, (int) room);
    }
    return builderFor(kind, row);
  }

  private ColumnBuilder builderFor(@Nullable Kind kind, int row) {
    ColumnBuilder builder = values;
    if (builder == null
        || builder instanceof Slices
        || (compactKind != kind && compactKind != null)) {
      builder = change(kind);
    }
    size = Math.max(size, row + 1);
    return builder;
  }

  private ColumnBuilder change(@Nullable Kind kind) {
    Column earlier = build(size);
    compactKind = values == null || kind == compactKind ? kind : null;
    values = compactKind == null ? new ObjectColumn.Builder(type, capacity) : compact(compactKind);
    for (int i = 0; i < size; i++) {
      values.copy(i, earlier, i);
    }
    return values;
  }

  private ColumnBuilder compact(Kind kind) {
    Type compact = Type.of(kind);
    return kind.isTemporal() ? new LongColumn.Builder(compact, capacity) : of(compact, capacity);
  }

  private static @Nullable Kind compactKind(Object value) {
    Kind kind = Kind.of(value);
    return switch (kind) {
      case STRING, BOOLEAN, SHORT, INT, LONG, FLOAT, DOUBLE, DATE, TIME -> kind;
      case DATETIME -> Times.fitsMicros((LocalDateTime) value) ? kind : null;
      case TIMESTAMP -> {
        ZonedDateTime timestamp = (ZonedDateTime) value;
        boolean plain = timestamp.getZone().equals(Times.UTC);
        yield plain && Times.fitsMicros(timestamp.toLocalDateTime()) ? kind : null;
      }
      case DECIMAL, BYTES, LIST, RECORD, JSON, ANY -> null;
    };
  }

  /** Texts that all lie in one array, and nulls. */
  private static final class Slices extends ColumnBuilder {
    private final byte[] bytes;
    private long[] slices;

    Slices(byte[] bytes, int capacity) {
      this.bytes = bytes;
      slices = new long[capacity];
    }

    void put(int row, long slice) {
      if (row >= slices.length) {
        slices = Arrays.copyOf(slices, grown(slices.length, row));
      }
      slices[row] = slice;
    }

    @Override
    public void set(int row, @Nullable Object value) {
      checkArgument(value == null, "Another value needs another builder");
      put(row, TextColumn.NULL);
    }

    @Override
    public TextColumn build(int size) {
      return new TextColumn(bytes, size == slices.length ? slices : Arrays.copyOf(slices, size));
    }
  }
}
