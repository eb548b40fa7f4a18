package dev.winnow.data;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The immutable values of one column of a batch. {@link #get} serves every column; loops that must
 * be fast test for a subclass and read it directly.
 */
public abstract sealed class Column permits TextColumn, LongColumn, DoubleColumn, ObjectColumn {
  public abstract Type type();

  public abstract int size();

  /** About how many bytes its values have, if they are text; otherwise 0. */
  public long textBytes() {
    return 0;
  }

  /** About its size in bytes, with text that rows share counted for each. */
  public final long weight() {
    return (long) Long.BYTES * size() + textBytes();
  }

  public abstract boolean isNull(int row);

  /** If false, no value is null. */
  public boolean mayHaveNulls() {
    return true;
  }

  /** The value as the Java class of its {@link Kind}. */
  public abstract @Nullable Object get(int row);

  /** The values of those rows, which may repeat. Row -1 gives null. */
  public abstract Column select(int[] rows);

  public static Column nulls(Type type, int size) {
    return ColumnBuilder.of(type, size).build(size);
  }

  public static Column constant(Type type, @Nullable Object value, int size) {
    ColumnBuilder one = ColumnBuilder.of(type, 1);
    one.set(0, value);
    return one.build(1).select(new int[size]);
  }

  /** The columns one after another, as {@link Type#ANY} if their types differ. */
  public static Column concat(List<Column> columns) {
    if (columns.size() == 1) {
      return columns.get(0);
    }
    int size = columns.stream().mapToInt(Column::size).sum();
    Type first = columns.get(0).type();
    boolean alike = columns.stream().allMatch(column -> column.type().equals(first));
    if (alike && columns.stream().allMatch(LongColumn.class::isInstance)) {
      return LongColumn.join(Lists.transform(columns, c -> (LongColumn) c), size);
    }
    if (alike && columns.stream().allMatch(DoubleColumn.class::isInstance)) {
      return new DoubleColumn(
          first, LongColumn.join(Lists.transform(columns, c -> ((DoubleColumn) c).bits()), size));
    }
    List<Column> texts =
        columns.stream().<Column>flatMap(c -> Stream.ofNullable(ObjectColumn.jsonText(c))).toList();
    if (texts.size() == columns.size()) {
      return ObjectColumn.ofJsonText((TextColumn) concat(texts));
    }
    if (alike && texts.isEmpty() && columns.stream().allMatch(ObjectColumn.class::isInstance)) {
      return ObjectColumn.join(Lists.transform(columns, c -> (ObjectColumn) c), size);
    }
    // A builder that grew by doubling would need three times the memory of a large lookup.
    ColumnBuilder all =
        columns.stream().allMatch(TextColumn.class::isInstance)
            ? new TextColumn.Builder(
                size, Math.toIntExact(columns.stream().mapToLong(Column::textBytes).sum()))
            : ColumnBuilder.of(alike ? first : Type.ANY, size);
    int at = 0;
    for (Column column : columns) {
      for (int row = 0; row < column.size(); row++) {
        all.copy(at++, column, row);
      }
    }
    return all.build(size);
  }
}
