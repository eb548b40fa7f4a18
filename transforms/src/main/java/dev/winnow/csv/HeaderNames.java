package dev.winnow.csv;

import com.google.common.collect.Lists;
import dev.winnow.data.Column;
import dev.winnow.data.Field;
import dev.winnow.data.Type;
import dev.winnow.data.UniqueNames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes column names of a header's fields. */
public final class HeaderNames {
  private HeaderNames() {}

  /** Trims each name, calls a blank one by prefix and position, and numbers repeats. */
  public static List<String> of(List<String> fields, String blankPrefix) {
    UniqueNames unique = new UniqueNames();
    List<String> names = new ArrayList<>();
    for (String field : fields) {
      names.add(unique.claim(field.isBlank() ? blankPrefix + (names.size() + 1) : field.strip()));
    }
    return names;
  }

  /** The names of all headers, each once whatever its case, in the order they first appear. */
  public static List<String> union(Collection<List<String>> headers) {
    Map<String, String> names = new LinkedHashMap<>();
    headers.forEach(header -> header.forEach(name -> names.putIfAbsent(Field.key(name), name)));
    return List.copyOf(names.values());
  }

  /**
   * Lays a file's fields out under the names of the {@link #union}, with nulls where it has none.
   * The result is a view, which gets a field only when it is asked for.
   */
  public static List<Column> arrange(
      List<Column> fields, List<String> header, List<String> union, int size) {
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < Math.min(fields.size(), header.size()); i++) {
      places.put(Field.key(header.get(i)), i);
    }
    Column absent = Column.nulls(Type.STRING, places.size() < union.size() ? size : 0);
    return Lists.transform(
        union,
        name -> {
          Integer place = places.get(Field.key(name));
          return place == null ? absent : fields.get(place);
        });
  }
}
