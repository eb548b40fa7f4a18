package dev.winnow.builtin.nested;

import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.RowException;
import dev.winnow.data.Struct;
import dev.winnow.data.Type;
import dev.winnow.data.UniqueNames;
import dev.winnow.directive.DiscoveryBuilder;
import dev.winnow.directive.Frame;
import dev.winnow.directive.NamePattern;
import dev.winnow.directive.Step;
import dev.winnow.directive.Steps;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The step of {@code flatten-record}. */
record FlattenRecords(List<String> names) implements Step {
  @Override
  public void apply(Frame frame) {
    Map<String, Column> open = new LinkedHashMap<>();
    Map<String, Type> made = new HashMap<>();
    for (String name : names) {
      boolean mayBeFound = open.keySet().stream().anyMatch(outer -> members(outer).matches(name));
      Column records = mayBeFound ? frame.find(name) : frame.column(name);
      Type type = made.getOrDefault(Field.key(name), frame.declaredType(name));
      if (records == null) {
        if (mayBeFound) {
          open.put(name, Column.nulls(Type.ANY, frame.size()));
        }
      } else if (type.kind() == Kind.RECORD && !type.fields().isEmpty() && !mayBeFound) {
        putFields(frame, name, records, type, made);
      } else {
        open.put(name, records);
      }
    }
    if (!open.isEmpty()) {
      discoverFields(frame, open);
    }
  }

  /** Where the type names the fields, so does the schema. {@code made} takes their types. */
  private static void putFields(
      Frame frame, String name, Column records, Type type, Map<String, Type> made) {
    UniqueNames unique = new UniqueNames();
    for (Field field : type.fields()) {
      String target = unique.claim(name + "_" + field.name());
      Column old = frame.find(target);
      Type result =
          old == null || frame.declaredType(target).equals(field.type()) ? field.type() : Type.ANY;
      IntFunction<@Nullable Object> member =
          row -> {
            if (records.get(row) instanceof Struct record && record.find(field.name()) >= 0) {
              return record.getValue(field.name());
            }
            return old == null ? null : old.get(row);
          };
      frame.put(target, Steps.compute(frame, result, member));
      made.put(Field.key(target), result);
    }
  }

  private void discoverFields(Frame frame, Map<String, Column> open) {
    DiscoveryBuilder found =
        new DiscoveryBuilder(
            frame, open.keySet().stream().map(FlattenRecords::members).toArray(NamePattern[]::new));
    Steps.forEachRow(
        frame,
        row -> {
          // A later name may be one that an earlier record has just given.
          Map<String, Struct> inner = new HashMap<>();
          for (Map.Entry<String, Column> source : open.entrySet()) {
            Object value = inner.isEmpty() ? null : inner.get(Field.key(source.getKey()));
            value = value == null ? source.getValue().get(row) : value;
            if (value instanceof Struct record) {
              setFields(found, row, source.getKey(), record, inner);
            } else if (value != null) {
              throw RowException.wrongType(value, "a record");
            }
          }
        });
    frame.discover(found.build(frame.size()));
  }

  private static void setFields(
      DiscoveryBuilder found, int row, String name, Struct record, Map<String, Struct> inner) {
    for (int i = 0; i < record.width(); i++) {
      String target = name + "_" + record.getColumn(i);
      found.set(row, target, record.getValue(i));
      if (record.getValue(i) instanceof Struct nested) {
        inner.put(Field.key(target), nested);
      }
    }
  }

  private static NamePattern members(String name) {
    return NamePattern.prefixed(name + "_", Type.ANY);
  }
}
