package dev.winnow.io.jdbc;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.DoubleColumn;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Kind;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.io.jdbc.SqlColumn.Getter;
import dev.winnow.text.Hints;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects rows of a result, whose first columns are the given ones, into one batch. */
final class BatchReader {
  private static final int FIRST_CELLS = 512 << 10;

  private record Failure(int row, int column, @Nullable String printed, RowException cause) {}

  private final SqlColumn[] columns;
  private final ColumnBuilder[] builders;
  private final boolean[] measurable;
  private final List<Failure> failures = new ArrayList<>();
  private int size;
  private long bytes;

  BatchReader(List<SqlColumn> columns) {
    this.columns = columns.toArray(SqlColumn[]::new);
    measurable = Booleans.toArray(Lists.transform(columns, LargeValues::isMeasurable));
    int capacity = Math.min(Batch.USUAL_ROWS, FIRST_CELLS / Math.max(1, columns.size()));
    builders =
        columns.stream()
            .map(column -> ColumnBuilder.of(column.field().type(), capacity))
            .toArray(ColumnBuilder[]::new);
  }

  int size() {
    return size;
  }

  /** Roughly the size of the values so far. */
  long bytes() {
    return bytes;
  }

  void add(ResultSet rows) throws SQLException {
    for (int i = 0; i < columns.length; i++) {
      try {
        read(rows, i);
      } catch (RowException e) {
        fail(rows, i, e.code(), e.reason());
      } catch (SQLException e) {
        if (!Strings.nullToEmpty(e.getSQLState()).startsWith("22")) {
          throw e;
        }
        String printed = Hints.quote(rows.getString(i + 1));
        fail(rows, i, ErrorCode.OUT_OF_RANGE, printed + " does not fit in " + columns[i].stored());
      }
    }
    bytes += (long) Long.BYTES * columns.length;
    size++;
  }

  /** All rows, with null for each value that could not be read. */
  Batch build(Origins origins, Position position) {
    return new Batch(
        Schema.of(Arrays.stream(columns).map(SqlColumn::field).toList()),
        Arrays.stream(builders).map(builder -> builder.build(size)).toList(),
        origins,
        position);
  }

  /** The rows of the built batch with a value that could not be read, which they show as text. */
  Rejects rejects(Batch batch) {
    Map<Integer, ColumnBuilder> shown = new HashMap<>();
    for (Failure failure : failures) {
      shown
          .computeIfAbsent(failure.column, i -> copy(batch.column(i)))
          .set(failure.row, failure.printed);
    }
    List<Column> all = new ArrayList<>(batch.columns());
    shown.forEach((i, builder) -> all.set(i, builder.build(size)));
    Rejects rejects =
        new Rejects(Batch.of(batch.schema().names(), all, batch.origins(), batch.position()));
    failures.forEach(failure -> rejects.add(failure.row, null, failure.cause));
    return rejects;
  }

  private void read(ResultSet rows, int i) throws SQLException {
    SqlColumn column = columns[i];
    ColumnBuilder builder = builders[i];
    boolean plain =
        column.stored().kind() == column.field().type().kind() && !column.field().required();
    if (plain && column.getter() == Getter.WHOLE && builder instanceof LongColumn.Builder longs) {
      long value = rows.getLong(i + 1);
      if (value != 0 || !rows.wasNull()) {
        longs.setLong(size, value);
      }
    } else if (plain
        && column.getter() == Getter.DOUBLE
        && builder instanceof DoubleColumn.Builder doubles) {
      double value = rows.getDouble(i + 1);
      if (value != 0 || !rows.wasNull()) {
        doubles.setDouble(size, value);
      }
    } else if (plain
        && column.getter() == Getter.UTF8
        && builder instanceof TextColumn.Builder texts) {
      byte[] value = rows.getBytes(i + 1);
      if (value != null) {
        LargeValues.requireSmall(column, value.length);
        Values.requireUtf8(value, 0, value.length);
        texts.set(size, value, 0, value.length);
        bytes += value.length;
      }
    } else {
      if (measurable[i]) {
        LargeValues.measure(column, rows, i + 1);
      }
      Object value = column.get(rows, i + 1);
      long weight = weight(value);
      LargeValues.requireSmall(column, weight);
      builder.set(size, value);
      bytes += weight;
    }
  }

  private static long weight(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    }
    if (value instanceof List<?> list) {
      return list.stream().mapToLong(element -> 16 + weight(element)).sum();
    }
    return value instanceof byte[] binary ? binary.length : 0;
  }

  private void fail(ResultSet rows, int i, ErrorCode code, String reason) throws SQLException {
    SqlColumn column = columns[i];
    boolean asText = column.field().type().kind() == Kind.STRING || code == ErrorCode.NULL_VALUE;
    String remedy = asText ? "" : "; read it with types: { " + column.name() + ": string }";
    RowException cause = new RowException(code, column.name() + ": " + reason + remedy);
    String printed =
        code == ErrorCode.BAD_ENCODING || column.getter() == Getter.BYTES
            ? Base64.getEncoder()
                .encodeToString(Objects.requireNonNullElse(rows.getBytes(i + 1), new byte[0]))
            : rows.getString(i + 1);
    // The database may have cut it.
    LargeValues.requireSmall(column, weight(printed));
    failures.add(new Failure(size, i, printed, cause));
  }

  private ColumnBuilder copy(Column column) {
    ColumnBuilder copy = ColumnBuilder.of(Type.ANY, size);
    for (int row = 0; row < size; row++) {
      copy.copy(row, column, row);
    }
    return copy;
  }
}
