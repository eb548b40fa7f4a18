package dev.winnow.workbench.guard;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.io.settings.Macros;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.settings.Value;
import dev.winnow.location.Fence;
import dev.winnow.location.Location;
import dev.winnow.pipeline.history.History;
import dev.winnow.pipeline.job.Job;
import dev.winnow.pipeline.node.RecipeStep;
import dev.winnow.pipeline.plan.Targets;
import dev.winnow.text.InvalidInputException;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a job that would leave the folder. Every value counts as a path unless its key is known
 * to hold other text, so a key that is new is covered too.
 */
public final class Guard {
  private static final Pattern NO_PATH =
      Pattern.compile(
          "query|where|sql|match|delimiter|recordDelimiter|patterns?|values|compute|schema|title|header|columns|checks");

  private final Folder folder;
  private final Fence fence;
  private final Fence connecting;

  public Guard(Folder folder, Passwords passwords) {
    this.folder = folder;
    this.fence = new FolderFence(folder, null);
    this.connecting = new FolderFence(folder, passwords);
  }

  /** Does work that may open the folder's files and nothing else. */
  public <T> T fenced(Supplier<T> work) {
    return fence.around(work);
  }

  /** {@link #fenced}, for work on a source that has been admitted and may need its password. */
  public <T> T connecting(Supplier<T> work) {
    return connecting.around(work);
  }

  /** Admits all that a run of the job reads and writes. This compiles its Groovy. */
  public void admitRun(Job job) {
    Settings all = job.settings();
    for (String key : all.keys()) {
      switch (key) {
        case "parameters", "sinks", "errors" -> {}
        case "sources" -> named(all, key).values().forEach(this::admitSource);
        case "before", "after" -> all.sections(key).forEach(this::admitSink);
        case "steps" -> named(all, key).forEach(this::admitStep);
        default -> admitValues(key, all.value(key), all.macros(), true);
      }
    }
    admitOutputs(job);
    admitHistory(job);
  }

  /** Admits the job's sinks and its error output. */
  public void admitOutputs(Job job) {
    named(job.settings(), "sinks").values().forEach(this::admitSink);
    admitSink(job.settings().section("errors"));
    // A window or the lack of an errors: key leads to places that the job does not name.
    Targets targets = connecting(() -> new Targets(job));
    connecting(() -> targets.sinks(job.time())).values().forEach(this::admitSink);
    admitSink(connecting(() -> targets.errors(job.time(), null)));
  }

  /** Admits the job's history and gives it, or null if it keeps none. */
  @CanIgnoreReturnValue
  public @Nullable History admitHistory(Job job) {
    Optional<History> history = fenced(() -> Optional.ofNullable(History.of(job)));
    history.ifPresent(runs -> folder.admitOutput(runs.folder()));
    return history.orElse(null);
  }

  /** Admits a source, and gives text that changes when its files do. */
  @CanIgnoreReturnValue
  public String admitSource(Settings source) {
    Location place = admitKeys(source);
    return place == null
        ? ""
        : folder.admitInput(place).stream().map(this::admitData).collect(joining());
  }

  private String admitData(Location.Entry file) {
    if (Folder.isJob(file.location().name())) {
      throw new InvalidInputException(
          "MISPLACED_SECRET",
          "The workbench does not show "
              + folder.name(file.location())
              + " as data, since a job file may hold a password",
          "Give the source a uri that leaves it out, such as data/*.csv.");
    }
    return file + " " + new File(file.location().path()).lastModified();
  }

  /** Whether merely reading the source can run code, or send a password to a server. */
  public boolean reachesOut(Settings source) {
    String uri = revealed(source, "uri");
    return uri.startsWith("jdbc:") && !uri.startsWith("jdbc:sqlite:");
  }

  private void admitStep(String name, Settings step) {
    var unused = fenced(() -> new RecipeStep(name, step));
    for (String key : step.keys()) {
      if (!key.equals("directives") && !key.equals("groovy")) {
        admitValues(key, step.value(key), step.macros(), true);
      }
    }
  }

  /** Admits a sink or an action. */
  private void admitSink(Settings sink) {
    Location place = admitKeys(sink);
    if (place != null) {
      folder.admitOutput(place);
    }
    if (sink.keys().contains("move")) {
      var unused = folder.admitInput(fenced(() -> sink.location("move")));
    }
    for (String key : List.of("to", "marker")) {
      if (sink.keys().contains(key)) {
        folder.admitOutput(fenced(() -> sink.location(key)));
      }
    }
  }

  /** Admits the keys of a source, sink or action, and gives the files that its uri names. */
  private @Nullable Location admitKeys(Settings settings) {
    String uri = settings.keys().contains("uri") ? revealed(settings, "uri") : "";
    if (uri.matches("(?is)bigquery:.*")) {
      throw Folder.outside("BigQuery");
    }
    DatabaseRules database =
        uri.matches("(?s)jdbc:[^:]+:.*") ? new DatabaseRules(folder, uri) : null;
    for (String key : settings.keys()) {
      if (database != null && key.matches("uri|user|password")) {
        var unused = revealed(settings, key);
      } else {
        admitValues(key, settings.value(key), settings.macros(), true);
      }
      if (database != null && key.matches("query|where|sql")) {
        fenced(() -> settings.texts(key)).forEach(database::checkSql);
        // A macro becomes a bound parameter, so its value must not hide the text around it.
        settings.items(key).forEach(item -> database.checkSql(((Value.Scalar) item).text()));
      }
    }
    if (database != null) {
      return fenced(() -> database.checkUrl(settings.secret("uri"), settings.base("uri")));
    }
    return uri.isEmpty() || uri.equals("discard:") ? null : fenced(() -> settings.location("uri"));
  }

  private void admitValues(String key, @Nullable Value value, Macros macros, boolean mayBePath) {
    boolean path = mayBePath && !NO_PATH.matcher(key).matches();
    if (value instanceof Value.Scalar scalar) {
      String text = fenced(() -> macros.expand(scalar.text(), scalar.base()));
      if (path) {
        folder.admit(scalar.base().resolve(text));
      }
    } else if (value instanceof Value.Sequence list) {
      list.items().forEach(item -> admitValues(key, item, macros, path));
    } else if (value instanceof Value.Mapping mapping) {
      mapping.entries().forEach((inner, entry) -> admitValues(inner, entry.value(), macros, path));
    }
  }

  private String revealed(Settings settings, String key) {
    return connecting(fenced(() -> settings.secret(key))::reveal);
  }

  private static Map<String, Settings> named(Settings job, String key) {
    Settings all = job.section(key);
    return Maps.toMap(all.keys(), all::section);
  }
}
