package dev.winnow.io.bigquery;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableMap;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.sink.WindowStamp;
import dev.winnow.location.Location;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a job says about how a table is written.
 *
 * @param partition the one to replace, or null for the whole table
 * @param streams whether rows are staged by the Storage Write API, and not by load jobs
 * @param window null if the run stands for none
 */
record WriteOptions(
    Mode mode,
    List<String> key,
    List<Order> dedupeBy,
    @Nullable String partition,
    @Nullable Partitioning partitioning,
    List<String> clusterBy,
    boolean addColumns,
    boolean streams,
    @Nullable String location,
    @Nullable Location tempLocation,
    @Nullable WindowStamp window)
    implements Serializable {
  private static final int MOST_CLUSTER_COLUMNS = 4;
  private static final Pattern ORDER = Pattern.compile("(?is)(.*?)(?: +(asc|desc))?");

  enum Mode {
    /** Replaces a table that Winnow created, and fills an empty one. */
    UNSTATED,
    APPEND,
    REPLACE,
    UPSERT
  }

  /** A column by which the rows of one key are ranked. */
  record Order(String column, boolean descending) implements Serializable {
    static Order parse(String text) {
      Matcher parts = ORDER.matcher(text.strip());
      checkState(parts.matches());
      return new Order(parts.group(1), "desc".equalsIgnoreCase(parts.group(2)));
    }
  }

  static WriteOptions of(Settings settings) {
    Map<String, Mode> modes =
        ImmutableMap.of("append", Mode.APPEND, "replace", Mode.REPLACE, "upsert", Mode.UPSERT);
    WriteOptions options =
        new WriteOptions(
            settings.choice("mode", modes, Mode.UNSTATED),
            settings.texts("key"),
            settings.texts("dedupeBy").stream().map(Order::parse).toList(),
            settings.optionalText("partition"),
            Partitioning.of(settings),
            settings.texts("clusterBy"),
            settings.flag("addColumns", false),
            settings.choice("method", ImmutableMap.of("load", false, "storage", true), false),
            settings.optionalText("location"),
            settings.has("tempLocation") ? settings.location("tempLocation") : null,
            WindowStamp.of(settings));
    options.refuseIgnored(settings);
    return options;
  }

  boolean replaces() {
    return mode == Mode.UNSTATED || mode == Mode.REPLACE;
  }

  private void refuseIgnored(Settings settings) {
    if (mode == Mode.UPSERT && key.isEmpty()) {
      throw settings.invalid("mode", "An upsert needs 'key', the columns that identify a row.");
    }
    for (String upsertKey : List.of("key", "dedupeBy")) {
      if (mode != Mode.UPSERT && settings.has(upsertKey)) {
        throw settings.invalid(upsertKey, "It needs mode: upsert.");
      }
    }
    if (partition != null && !replaces()) {
      throw settings.invalid(
          "partition", "It names the partition to replace, so it needs mode: replace.");
    }
    if (clusterBy.size() > MOST_CLUSTER_COLUMNS
        || Set.copyOf(clusterBy).size() < clusterBy.size()) {
      throw settings.invalid("clusterBy", "It takes at most four different columns.");
    }
    if (streams && tempLocation != null) {
      throw settings.invalid("tempLocation", "Only load jobs use it, not method: storage.");
    }
  }
}
