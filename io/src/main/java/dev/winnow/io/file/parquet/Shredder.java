package dev.winnow.io.file.parquet;

import dev.winnow.data.Casts;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.LongColumn;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.Struct;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes one field's values to the leaf columns below it, with their levels. */
final class Shredder {
  /** A column whose bad rows have been rejected. */
  interface Prepared {
    void write(int[] rows);
  }

  private final Field field;
  private final Repetition repetition;

  /** The definition level of a value that is present. */
  private final int defined;

  /** The number of lists around the field. */
  private final int depth;

  private final List<Shredder> children = new ArrayList<>();
  private final List<ChunkWriter> leaves = new ArrayList<>();
  private final UnaryOperator<Object> conversion;
  private final PrimitiveType primitive;

  private Shredder(Field field, int above, int depth) {
    this.field = field;
    this.depth = depth;
    repetition = field.required() ? Repetition.REQUIRED : Repetition.OPTIONAL;
    defined = above + (field.required() ? 0 : 1);
    int list = isList() ? 1 : 0;
    field
        .type()
        .fields()
        .forEach(child -> children.add(new Shredder(child, defined + list, depth + list)));
    conversion = StoredValues.conversion(field.type());
    primitive = StoredValues.type(field.type(), repetition, field.name());
  }

  static Shredder of(Field column) {
    return new Shredder(column, 0, 0);
  }

  static MessageType message(List<Shredder> columns) {
    return new MessageType("row", columns.stream().map(Shredder::parquetType).toList());
  }

  org.apache.parquet.schema.Type parquetType() {
    if (children.isEmpty()) {
      return primitive;
    }
    return isList()
        ? Types.list(repetition).element(children.get(0).parquetType()).named(field.name())
        : new GroupType(
            repetition, field.name(), children.stream().map(Shredder::parquetType).toList());
  }

  /** Takes the writers of its leaves, which come in the order of the schema. */
  void bind(Iterator<ChunkWriter> writers) {
    leaves.clear();
    if (children.isEmpty()) {
      leaves.add(writers.next());
    }
    for (Shredder child : children) {
      child.bind(writers);
      leaves.addAll(child.leaves);
    }
  }

  Prepared prepare(Column column, Rejects rejects) {
    Column plain = Objects.requireNonNullElse(ObjectColumn.jsonText(column), column);
    boolean asItIs = column.type().equals(field.type());
    if (asItIs && !(plain instanceof ObjectColumn) && alwaysFits(plain)) {
      return rows -> leaves.get(0).addRows(plain, rows);
    }
    @Nullable Object[] stored = new Object[column.size()];
    for (int row = 0; row < stored.length; row++) {
      try {
        stored[row] = stored(Casts.toField(column.get(row), field));
      } catch (RowException e) {
        rejects.add(row, null, new RowException(e.code(), field.name() + ": " + e.reason()));
      }
    }
    return rows -> {
      for (int row : rows) {
        write(stored[row], 0);
      }
      leaves.forEach(leaf -> leaf.endRows(rows.length));
    };
  }

  /** Whether each value is stored as the number or bytes that the column holds. */
  private boolean alwaysFits(Column column) {
    Kind kind = field.type().kind();
    if (kind == Kind.TIME) {
      return false;
    }
    for (int row = 0; (field.required() || kind == Kind.DATE) && row < column.size(); row++) {
      boolean fits =
          column.isNull(row)
              ? !field.required()
              : kind != Kind.DATE
                  || Math.abs(((LongColumn) column).getLong(row)) <= Integer.MAX_VALUE;
      if (!fits) {
        return false;
      }
    }
    return true;
  }

  /** The value as {@link StoredValues} has it, with an array for a list or record. */
  private @Nullable Object stored(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    if (children.isEmpty()) {
      return conversion.apply(value);
    }
    @Nullable Object[] parts =
        new Object[value instanceof List<?> list ? list.size() : children.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] =
          value instanceof List<?> list
              ? children.get(0).stored(list.get(i))
              : children.get(i).stored(((Struct) value).getValue(i));
    }
    return parts;
  }

  private void write(@Nullable Object stored, int repeated) {
    if (stored instanceof Object[] parts && parts.length > 0) {
      for (int i = 0; i < parts.length; i++) {
        children.get(isList() ? 0 : i).write(parts[i], isList() && i > 0 ? depth + 1 : repeated);
      }
    } else if (stored instanceof byte[] bytes) {
      leaves.get(0).addBytes(bytes, repeated, defined);
    } else if (stored instanceof Long number) {
      leaves.get(0).addNumber(number, repeated, defined);
    } else if (stored instanceof Double number) {
      leaves.get(0).addNumber(Double.doubleToRawLongBits(number), repeated, defined);
    } else {
      // Null, or a list without elements.
      for (ChunkWriter leaf : leaves) {
        leaf.addNull(repeated, stored == null ? defined - 1 : defined);
      }
    }
  }

  private boolean isList() {
    return field.type().kind() == Kind.LIST;
  }
}
