package dev.winnow.beam;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Conform;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.data.Struct;
import dev.winnow.data.Times;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.text.Hints;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.Schema.LogicalType;
import org.apache.beam.sdk.schemas.Schema.TypeName;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.values.Row;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/** Converts between the values of Beam rows and those of columns. */
final class BeamValues {
  private BeamValues() {}

  static Batch toBatch(
      List<Row> rows,
      org.apache.beam.sdk.schemas.Schema beam,
      Schema schema,
      Conform.Failures failures) {
    return toBatch(rows, beam, schema, unused -> true, failures);
  }

  /** A batch in which all columns but those of the wanted indexes are null. */
  static Batch toBatch(
      List<Row> rows,
      org.apache.beam.sdk.schemas.Schema beam,
      Schema schema,
      IntPredicate wanted,
      Conform.Failures failures) {
    List<Column> columns = new ArrayList<>();
    Map<Type, Column> nulls = new HashMap<>();
    for (int i = 0; i < schema.size(); i++) {
      Type type = schema.field(i).type();
      columns.add(
          wanted.test(i)
              ? toColumn(rows, i, beam.getField(i).getType(), type, failures)
              : nulls.computeIfAbsent(type, unused -> Column.nulls(type, rows.size())));
    }
    return new Batch(schema, columns, Origins.of("", new long[rows.size()]), Position.FIRST);
  }

  /**
   * One row of a batch that has the schema's columns.
   *
   * @throws RowException if a Beam type cannot hold its value
   */
  static Row toRow(Batch batch, int row, org.apache.beam.sdk.schemas.Schema beam) {
    List<@Nullable Object> values = new ArrayList<>(beam.getFieldCount());
    for (int i = 0; i < beam.getFieldCount(); i++) {
      values.add(toBeam(batch.column(i).get(row), beam.getField(i).getType()));
    }
    return Row.withSchema(beam).attachValues(values);
  }

  private static Column toColumn(
      List<Row> rows, int field, FieldType from, Type to, Conform.Failures failures) {
    ColumnBuilder column = ColumnBuilder.of(to, rows.size());
    boolean text = from.getTypeName() == TypeName.STRING;
    for (int row = 0; row < rows.size(); row++) {
      try {
        Object value = rows.get(row).getValue(field);
        column.set(row, text ? value : fromBeam(value, from));
      } catch (RowException e) {
        failures.fail(row, e);
      }
    }
    return column.build(rows.size());
  }

  private static @Nullable Object fromBeam(@Nullable Object value, FieldType type) {
    if (value == null) {
      return null;
    }
    return switch (type.getTypeName()) {
      case STRING, BOOLEAN, INT16, INT32, INT64, FLOAT, DOUBLE, DECIMAL, BYTES -> value;
      case BYTE -> ((Byte) value).shortValue();
      case DATETIME ->
          Instant.ofEpochMilli(((ReadableInstant) value).getMillis()).atZone(Times.UTC);
      case ARRAY, ITERABLE -> {
        FieldType element = requireNonNull(type.getCollectionElementType());
        yield Streams.stream((Iterable<?>) value).map(e -> fromBeam(e, element)).toList();
      }
      case MAP -> ((Map<?, ?>) value).entrySet().stream().map(e -> entry(e, type)).toList();
      case ROW -> {
        Row row = (Row) value;
        List<@Nullable Object> values = new ArrayList<>();
        for (int i = 0; i < row.getFieldCount(); i++) {
          values.add(fromBeam(row.getValue(i), row.getSchema().getField(i).getType()));
        }
        yield new Struct(row.getSchema().getFieldNames(), values);
      }
      case LOGICAL_TYPE -> {
        if (BeamTypes.logical(type) == null) {
          yield fromBeam(logical(type).toBaseType(value), logical(type).getBaseType());
        }
        yield value instanceof Instant instant ? instant.atZone(Times.UTC) : value;
      }
    };
  }

  private static Struct entry(Map.Entry<?, ?> entry, FieldType map) {
    return new Struct(
        List.of("key", "value"),
        Arrays.asList(
            fromBeam(entry.getKey(), requireNonNull(map.getMapKeyType())),
            fromBeam(entry.getValue(), requireNonNull(map.getMapValueType()))));
  }

  /**
   * A column's value as that of a Beam field.
   *
   * @throws RowException if the type cannot hold it
   */
  static @Nullable Object toBeam(@Nullable Object value, FieldType type) {
    if (value == null) {
      if (!type.getNullable()) {
        throw new RowException(ErrorCode.NULL_VALUE, "The Beam schema allows no null " + type);
      }
      return null;
    }
    return switch (type.getTypeName()) {
      case BOOLEAN, INT16, INT32, INT64, FLOAT, DOUBLE, DECIMAL, BYTES -> value;
      case STRING -> value.toString();
      case BYTE -> exactly(value, type, (Short) value == ((Short) value).byteValue()).byteValue();
      case DATETIME -> {
        Instant instant = instant(value, type, 1_000_000);
        yield org.joda.time.Instant.ofEpochMilli(instant.toEpochMilli());
      }
      case ARRAY, ITERABLE -> {
        FieldType element = requireNonNull(type.getCollectionElementType());
        yield ((List<?>) value).stream().map(e -> toBeam(e, element)).toList();
      }
      case MAP -> map((List<?>) value, type);
      case ROW -> {
        var schema = requireNonNull(type.getRowSchema());
        List<@Nullable Object> values = new ArrayList<>();
        schema
            .getFields()
            .forEach(f -> values.add(toBeam(((Struct) value).getValue(f.getName()), f.getType())));
        yield Row.withSchema(schema).attachValues(values);
      }
      case LOGICAL_TYPE -> toLogical(value, type);
    };
  }

  private static Object toLogical(Object value, FieldType type) {
    LogicalType<Object, Object> logical = logical(type);
    if (BeamTypes.logical(type) == null) {
      try {
        return logical.toInputType(requireNonNull(toBeam(value, logical.getBaseType())));
      } catch (IllegalArgumentException e) {
        throw doesNotFit(value, type);
      }
    }
    boolean micros = logical.getIdentifier().equals(MicrosInstant.IDENTIFIER);
    return value instanceof ZonedDateTime ? instant(value, type, micros ? 1000 : 1) : value;
  }

  private static Map<@Nullable Object, @Nullable Object> map(List<?> entries, FieldType type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Object element : entries) {
      Struct entry = (Struct) element;
      map.put(
          toBeam(entry.getValue("key"), requireNonNull(type.getMapKeyType())),
          toBeam(entry.getValue("value"), requireNonNull(type.getMapValueType())));
    }
    if (map.size() < entries.size()) {
      throw doesNotFit(entries, type);
    }
    return map;
  }

  private static Instant instant(Object value, FieldType type, int nanosPerUnit) {
    ZonedDateTime timestamp = (ZonedDateTime) value;
    if (timestamp.getNano() % nanosPerUnit != 0) {
      throw doesNotFit(value, type);
    }
    return timestamp.toInstant();
  }

  private static Number exactly(Object number, FieldType type, boolean fits) {
    if (!fits) {
      throw doesNotFit(number, type);
    }
    return (Number) number;
  }

  private static RowException doesNotFit(Object value, FieldType type) {
    return new RowException(
        ErrorCode.OUT_OF_RANGE,
        Hints.quote(Values.text(value)) + " does not fit in Beam's " + type);
  }

  @SuppressWarnings("unchecked") // Values of a field have its logical type's input class.
  private static LogicalType<Object, Object> logical(FieldType type) {
    return (LogicalType<Object, Object>) requireNonNull(type.getLogicalType());
  }
}
