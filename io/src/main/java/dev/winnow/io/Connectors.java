package dev.winnow.io;

import static java.util.stream.Collectors.joining;

import dev.winnow.io.FileFormats.Format;
import dev.winnow.io.bigquery.BigQuerySink;
import dev.winnow.io.bigquery.BigQuerySource;
import dev.winnow.io.file.FileSink;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.InputFiles;
import dev.winnow.io.file.PartitionFolders;
import dev.winnow.io.file.json.JsonLinesOutput;
import dev.winnow.io.file.typed.TypedSource;
import dev.winnow.io.jdbc.Database;
import dev.winnow.io.jdbc.JdbcSink;
import dev.winnow.io.jdbc.JdbcSource;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.sink.DiscardSink;
import dev.winnow.io.sink.Sink;
import dev.winnow.io.source.RawRecords;
import dev.winnow.io.source.Source;
import dev.winnow.location.Location;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens the source or sink that a job's settings describe, taking the keys that it knows. */
public final class Connectors {
  private Connectors() {}

  /**
   * Opens a source.
   *
   * @param wanted set if a recipe starts by parsing {@code body}
   * @throws InvalidInputException if it cannot be read
   */
  public static Source source(Settings settings, @Nullable RawRecords wanted) {
    if (isBigQuery(settings)) {
      return Settings.at(settings.span("uri"), () -> BigQuerySource.open(settings));
    }
    return Settings.at(
        settings.span("uri"),
        () ->
            Database.isNamedBy(settings)
                ? JdbcSource.open(settings)
                : TypedSource.of(fileSource(settings, wanted), settings));
  }

  public static Sink sink(Settings settings) {
    if (DiscardSink.isNamedBy(settings)) {
      return new DiscardSink();
    }
    if (isBigQuery(settings)) {
      return Settings.at(settings.span("uri"), () -> BigQuerySink.open(settings));
    }
    return Settings.at(
        settings.span("uri"),
        () -> Database.isNamedBy(settings) ? JdbcSink.open(settings) : FileSinks.open(settings));
  }

  public static Sink jsonLines(Location file) {
    return new FileSink(file, FileSink.Shape.FILE, new JsonLinesOutput("jsonl"));
  }

  private static boolean isBigQuery(Settings settings) {
    return !Database.isNamedBy(settings) && settings.text("uri").startsWith("bigquery:");
  }

  private static Source fileSource(Settings settings, @Nullable RawRecords wanted) {
    List<InputFile> found = InputFiles.find(settings);
    PartitionFolders folders = PartitionFolders.of(settings.location("uri"), found);
    return folders.addTo(fileSource(folders.select(found, settings), settings, wanted));
  }

  private static Source fileSource(
      List<InputFile> files, Settings settings, @Nullable RawRecords wanted) {
    List<Format> implied =
        files.stream()
            .map(
                file ->
                    Objects.requireNonNullElse(
                        FileFormats.byExtension(file.plainLocation()), FileFormats.TEXT))
            .distinct()
            .toList();
    if (implied.size() > 1 && !settings.has("format") && wanted == null) {
      throw settings.refuse(
          "uri",
          "MIXED_FORMATS",
          "The files have different formats: "
              + implied.stream().map(Format::name).collect(joining(", ")),
          "Pick some with a glob, or state the format.");
    }
    RawRecords raw = null;
    if (settings.flag("raw", wanted != null)) {
      raw = wanted != null ? wanted : new RawRecords("", null, false);
    }
    return FileFormats.stated(settings, implied.get(0)).input().get().open(files, settings, raw);
  }
}
