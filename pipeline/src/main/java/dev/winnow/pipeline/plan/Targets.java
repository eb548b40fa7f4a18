package dev.winnow.pipeline.plan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.winnow.io.Connectors;
import dev.winnow.io.file.Manifest;
import dev.winnow.io.jdbc.Database;
import dev.winnow.io.settings.RunTime;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.settings.Window;
import dev.winnow.io.sink.DiscardSink;
import dev.winnow.location.Location;
import dev.winnow.pipeline.job.Job;
import java.io.IOException;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a job's sinks and errors go. In a job that runs window by window, each window gets places
 * of its own.
 */
public final class Targets {
  private static final Pattern TABLE_URI = Pattern.compile("(?i)(jdbc|bigquery|discard):");
  private static final Pattern EXTENSION = Pattern.compile("(?i)\\.[^.]+(\\.(gz|bz2|zst))?$");
  private static final Pattern WINDOW_MARKER =
      Pattern.compile("/\\d{4}/\\d\\d/\\d\\d(/\\d\\d)?/" + Manifest.NAME);
  private static final Instant SOME_DAY = Instant.parse("2021-01-04T12:00:00Z");

  private final Job job;
  private final Map<String, Settings> sinks = new LinkedHashMap<>();
  private final Supplier<Settings> errors;

  /** The sinks that would be the same place in every window, had they no date added. */
  private final Set<Settings> dated = Sets.newIdentityHashSet();

  /**
   * Reads nothing but the job.
   *
   * @throws InvalidInputException if one window would replace the output of another
   */
  public Targets(Job job) {
    this.job = job;
    Settings all = job.settings().section("sinks");
    all.keys().forEach(name -> sinks.put(name, all.section(name)));
    Settings stated = job.settings().section("errors");
    errors =
        Suppliers.memoize(
            () -> stated.keys().isEmpty() ? stated.with("uri", usualErrorFile().path()) : stated);
    if (job.windowed()) {
      Iterables.concat(sinks.values(), List.of(errors.get())).forEach(this::separateWindows);
    }
  }

  /** The settings of each main sink in the window, by name. */
  public Map<String, Settings> sinks(RunTime time) {
    return ImmutableMap.copyOf(Maps.transformValues(sinks, sink -> placed(sink, time)));
  }

  /**
   * The error output of one run of an incremental job, which no later run replaces.
   *
   * @param increment names the run; null if the job is not incremental
   */
  public Settings errors(RunTime time, @Nullable String increment) {
    Settings all = placed(errors.get(), time);
    if (increment == null || appends(all) || merges(all)) {
      return all;
    }
    return isTable(all) ? all.with("mode", "append") : below(all, increment);
  }

  /** Names the error output with that number of an incremental job. */
  public static String increment(long number) {
    return String.format(Locale.ROOT, "%06d", number);
  }

  /** Where the replays of that error output are recorded. */
  public Location replays(RunTime time, @Nullable String increment) {
    return note(time, increment == null ? "replay" : "replay-" + increment);
  }

  /** Marks an error file or folder as that of a run whose rows were not published. */
  public static Location unpublished(Settings errors) {
    return hidden(errors, "winnow-unpublished");
  }

  private static Location hidden(Settings sink, String name) {
    Location place = location(sink);
    return isFolder(sink)
        ? place.child("." + name)
        : place.parent().child("." + place.name() + "." + name);
  }

  /** A hidden file that goes with the window's output, in which Winnow notes something of it. */
  public Location note(RunTime time, String subject) {
    String name = "winnow-" + subject + (job.windowed() ? "-" + time.window() : "");
    for (Settings sink : Iterables.concat(sinks(time).values(), List.of(errors(time, null)))) {
      if (!isTable(sink)) {
        return hidden(sink, name);
      }
    }
    return job.folder().child("." + fileName() + "." + name);
  }

  /** Refuses a folder of backfilled windows, which a marker at its top would hide from readers. */
  void refuseHidingWindows(Settings sink) {
    boolean hasDate = sink.macros().parameter(RunTime.LOGICAL_DATE) != null;
    if (job.windowed() || !hasDate || !isFolder(sink) || isByTime(sink)) {
      return;
    }
    Location folder = location(sink);
    try {
      if (!folder.child(Manifest.NAME).isFile()
          && folder.listBelow().stream()
              .map(entry -> entry.location().path().substring(folder.path().length()))
              .anyMatch(WINDOW_MARKER.asMatchPredicate())) {
        throw sink.refuse(
            "uri",
            "WINDOWS_COLLIDE",
            folder + " holds the windows of a backfill",
            "Add window: { every: day } or hour to the job, and name one with --date.");
      }
    } catch (IOException e) {
      throw folder.unreadable(e);
    }
  }

  public static boolean isTable(Settings sink) {
    return Database.isNamedBy(sink) || TABLE_URI.matcher(sink.text("uri")).lookingAt();
  }

  public static boolean isFolder(Settings sink) {
    return !isTable(sink) && Connectors.sink(sink).describe().endsWith("/");
  }

  /** The file or folder of a sink that is no table. */
  public static Location location(Settings sink) {
    return requireNonNull(Connectors.sink(sink).location());
  }

  /** Whether each run adds its rows to those that the sink has, even the same again. */
  public static boolean appends(Settings sink) {
    return mode(sink).equals("append");
  }

  /** Whether the sink matches rows by key, so that writing a row twice is as writing it once. */
  public static boolean merges(Settings sink) {
    return isTable(sink)
        ? mode(sink).matches("upsert|update|delete")
        : sink.keys().contains("key") && !mode(sink).equals("replace");
  }

  /** Whether the sink itself sorts rows into a folder for each day. */
  public static boolean isByTime(Settings sink) {
    return sink.keys().contains("partitionByTime") && !sink.text("partitionByTime").equals("false");
  }

  /** The sink beside itself, with the suffix before its extension. */
  public static Settings renamed(Settings sink, String suffix) {
    Location place = sink.location("uri");
    Matcher extension = EXTENSION.matcher(place.name());
    if (isFolder(sink) || !extension.find()) {
      return sink.with("uri", place + suffix + "/");
    }
    return sink.with(
        "uri",
        place.parent().child(place.name().substring(0, extension.start()))
            + suffix
            + extension.group());
  }

  /** The sink one level down: {@code out/PATH/} for a folder, {@code out/PATH.csv} for a file. */
  static Settings below(Settings sink, String path) {
    return renamed(sink, "/" + path);
  }

  private static String mode(Settings sink) {
    return sink.keys().contains("mode") ? sink.text("mode").toLowerCase(Locale.ROOT) : "";
  }

  private Settings placed(Settings sink, RunTime time) {
    return dated.contains(sink) ? below(sink.at(time), time.window().path()) : sink.at(time);
  }

  private void separateWindows(Settings sink) {
    if (appends(sink) || merges(sink) || DiscardSink.isNamedBy(sink)) {
      return;
    }
    if (isByTime(sink)) {
      if (!sink.text("partitionByTime").equals("true")
          || job.time().window().every() != Window.Every.DAY) {
        throw sink.refuse(
            "partitionByTime",
            "WINDOWS_COLLIDE",
            "Two windows could replace each other's rows in a day's folder",
            "Leave partitionByTime out, and each window gets a folder of its own.");
      }
      return;
    }
    Map<String, Window> seen = new HashMap<>();
    String clash = null;
    for (Window window : probes()) {
      Window other = seen.put(identity(sink.at(RunTime.of(window))), window);
      if (other != null && clash == null) {
        clash = "The windows %s and %s would replace each other's output".formatted(other, window);
      }
    }
    if (seen.size() == 1 && !isTable(sink)) {
      dated.add(sink);
    } else if (clash != null) {
      throw sink.refuse(
          "uri",
          "WINDOWS_COLLIDE",
          clash,
          isTable(sink)
              ? "Use mode: upsert, or put the window in the table's name."
              : "Leave the date out, and it is added. Or show all of it, with xx for the offset of"
                  + " an hour that daylight saving repeats.");
    }
  }

  /** Windows that a place with too little of the date would mix up. */
  private Set<Window> probes() {
    Window first = job.time().window().at(SOME_DAY);
    ZonedDateTime start = first.start();
    Set<Window> probes = new LinkedHashSet<>();
    Stream.iterate(first, Window::next).limit(25).forEach(probes::add);
    Stream.of(start.plusWeeks(1), start.plusMonths(1), start.plusYears(1))
        .forEach(time -> probes.add(first.at(time.toInstant())));
    Instant after = job.time().window().start().minusYears(1).toInstant();
    for (int i = 0; i < 4; i++) {
      var change = start.getZone().getRules().nextTransition(after);
      if (change != null) {
        after = change.getInstant();
        probes.addAll(List.of(first.at(after).previous(), first.at(after)));
      }
    }
    return probes;
  }

  private static String identity(Settings sink) {
    if (!isTable(sink)) {
      return location(sink).path();
    }
    return sink.secret("uri").parts() + (sink.keys().contains("table") ? sink.text("table") : "");
  }

  /** Beside the first file sink; with windows, beside the folder that holds all of them. */
  private Location usualErrorFile() {
    Location first = job.folder().child(fileName());
    Settings sink = sinks.values().stream().filter(s -> !isTable(s)).findFirst().orElse(null);
    if (sink != null) {
      first = location(sink);
    }
    if (sink != null && job.windowed()) {
      Location other = location(sink.at(RunTime.of(job.time().window().at(Instant.EPOCH))));
      while (!first.contains(other) && first.path().lastIndexOf('/') > 0) {
        first = first.parent();
      }
      boolean top = first.contains(job.folder()) || first.path().matches("[^/]*//?[^/]*");
      first = top ? first.child(fileName()) : first;
    }
    return first.parent().child(first.name() + ".errors.jsonl");
  }

  private String fileName() {
    return job.name().replaceAll("[^\\p{L}\\p{N}._-]", "_");
  }
}
