package dev.winnow.data;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.errorprone.annotations.concurrent.LazyInit;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The columns of a batch, or what is known before a run of the columns of many. Immutable. */
public final class Schema implements Serializable {
  /** Nothing is known. */
  public static final Schema OPEN = new Schema(List.of(), true);

  /** Up to this many names, a scan is quicker than an index. */
  private static final int FEW = 64;

  private final ImmutableList<Field> fields;
  private final boolean open;

  @LazyInit private transient @Nullable ImmutableSortedMap<String, Integer> indexes;

  public Schema(List<Field> fields, boolean open) {
    this.fields = ImmutableList.copyOf(fields);
    this.open = open;
  }

  public static Schema of(List<Field> fields) {
    return new Schema(fields, false);
  }

  public static Schema of(Field... fields) {
    return of(List.of(fields));
  }

  /** Columns that all have one type. */
  public static Schema of(List<String> names, Type type) {
    return of(names.stream().map(name -> new Field(name, type)).toList());
  }

  public List<Field> fields() {
    return fields;
  }

  /** Whether the data may bring further columns. */
  public boolean open() {
    return open;
  }

  public int size() {
    return fields.size();
  }

  public Field field(int index) {
    return fields.get(index);
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** The position of the column, whose name is matched ignoring case, or -1. */
  public int indexOf(String name) {
    if (fields.size() > FEW) {
      return indexes().getOrDefault(name, -1);
    }
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equalsIgnoreCase(name)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether neither a name nor a type is left to the data. */
  public boolean isDetermined() {
    return !open && fields.stream().allMatch(field -> field.type().isDetermined());
  }

  private Map<String, Integer> indexes() {
    ImmutableSortedMap<String, Integer> known = indexes;
    if (known == null) {
      SortedMap<String, Integer> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      for (int i = 0; i < fields.size(); i++) {
        found.putIfAbsent(fields.get(i).name(), i);
      }
      known = ImmutableSortedMap.copyOfSorted(found);
      indexes = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Schema schema && open == schema.open && fields.equals(schema.fields);
  }

  @Override
  public int hashCode() {
    return Objects.hash(fields, open);
  }

  @Override
  public String toString() {
    return fields.stream().map(Field::toString).collect(joining(", ", "(", open ? ", ...)" : ")"));
  }
}
