package dev.winnow.io.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import dev.winnow.data.Field;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.settings.Window;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a window notes of each key that it writes to a table, so that no earlier window replaces its
 * values. Jobs may share a table's rows and write different columns, so it notes those too, as
 * short tags that are safe in SQL.
 *
 * @param end of the window, in epoch seconds
 */
public record WindowStamp(long end) implements Serializable {
  public static final String END = "winnow_window";
  public static final String COLUMNS = "winnow_columns";

  /** Null if the run stands for no window. */
  public static @Nullable WindowStamp of(Settings sink) {
    Window window = sink.macros().window();
    return window == null ? null : new WindowStamp(window.end().toEpochSecond());
  }

  /** The SQL string for {@link #COLUMNS}. */
  public static String listing(List<String> columns) {
    return tags(columns, "");
  }

  /** The SQL pattern that a {@link #listing} is {@code LIKE} if it has all these columns. */
  public static String pattern(List<String> columns) {
    return tags(columns, "%");
  }

  private static String tags(List<String> columns, String gap) {
    return columns.stream()
        .map(name -> Hashing.murmur3_32_fixed().hashString(Field.key(name), UTF_8))
        .map(hash -> Integer.toUnsignedString(hash.asInt(), Character.MAX_RADIX))
        .sorted()
        .map(tag -> "(" + tag + ")" + gap)
        .collect(joining("", "'" + gap, "'"));
  }
}
