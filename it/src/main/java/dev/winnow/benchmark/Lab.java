package dev.winnow.benchmark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Where a suite keeps its files, and how it starts each kind of contestant. */
public final class Lab {
  /** Writes an input. */
  public interface Generator {
    void write(Path file) throws Exception;
  }

  /** The benchmark's options. */
  public record Settings(
      Path home,
      Path inputs,
      double scale,
      int runs,
      double patience,
      double limit,
      boolean prepare) {}

  private final Settings settings;
  private final Choice choice;
  private final Scoreboard scoreboard;

  public Lab(Settings settings, Choice choice, Scoreboard scoreboard) {
    this.settings = settings;
    this.choice = choice;
    this.scoreboard = scoreboard;
  }

  public Path home() {
    return settings.home;
  }

  public double scale() {
    return settings.scale;
  }

  /** How often a quick contestant is timed. */
  public int runs() {
    return settings.runs;
  }

  /** A peer is stopped after this many times Winnow's time. */
  public double patience() {
    return settings.patience;
  }

  /** Whether only inputs are wanted. A {@link Race} then runs nothing. */
  public boolean preparing() {
    return settings.prepare;
  }

  /** Whether the suite's race of that name was chosen. */
  public boolean wants(String race) {
    return choice.hasRace(race);
  }

  /** The suite's usual number of rows, scaled for a quicker or longer run. */
  public long rows(long usual) {
    return Math.max(100, Math.round(usual * scale()));
  }

  /**
   * An input, generated unless an earlier run has done so. It is read once, so that the first
   * contestant does not wait for the disk while later ones find it cached.
   */
  public Path input(String name, Generator generator) throws Exception {
    Path file = Files.createDirectories(settings.inputs).resolve(name);
    if (!Files.exists(file)) {
      System.err.println("Generating " + file);
      Path draft = file.resolveSibling("draft-" + name);
      delete(draft);
      generator.write(draft);
      Files.move(draft, file);
    }
    if (!preparing()) {
      cache(file);
    }
    return file;
  }

  /** An input that is the result of a DuckDB query, in the format of its extension. */
  public Path inputOf(String name, String query) throws Exception {
    return input(name, file -> DuckDb.main("COPY (" + query + ") TO '" + file + "'"));
  }

  /** A job file or recipe beside the inputs. */
  public Path text(String name, String text) throws IOException {
    return Files.writeString(Files.createDirectories(settings.inputs).resolve(name), text);
  }

  /** The folder for contestants' results, which is emptied before each run. */
  public Path output() {
    return folder().resolve("output");
  }

  /** What the latest contestant printed. */
  public Path log() {
    return folder().resolve("last.log");
  }

  /** {@code ./winnow}, as a user runs it. */
  public ProcessBuilder winnow(Object... arguments) {
    ProcessBuilder winnow = command(List.of(home().resolve("winnow")), arguments);
    // Or the archive would be made while another run is timed.
    winnow.environment().put("WINNOW_ARCHIVE", "wait");
    return winnow;
  }

  /** Writes a job file beside the inputs, and runs it with the output folder as {@code ${out}}. */
  public ProcessBuilder job(String name, String text) throws IOException {
    return winnow("run", text(name + ".yaml", text), "--param", "out=" + output());
  }

  /** A peer's main class, with the JVM's default settings. */
  public ProcessBuilder java(Class<?> main, Object... arguments) {
    return java(System.getProperty("java.class.path"), main.getName(), arguments);
  }

  /** A main class that needs Wrangler's engine, on Wrangler's own libraries. */
  public ProcessBuilder wrangler(String main, Object... arguments) throws IOException {
    String libraries = Files.readString(home().resolve("it/target/wrangler.txt"));
    return java(
        home().resolve("it/target/classes") + File.pathSeparator + libraries, main, arguments);
  }

  /** Wrangler's engine, running a recipe over a file with a header into Avro and JSON lines. */
  public ProcessBuilder wranglerRecipe(Path recipe, Path input) throws IOException {
    return wrangler(Lab.class.getPackageName() + ".WranglerRecipe", recipe, input, output());
  }

  /** DuckDB through JDBC, running the statements. */
  public ProcessBuilder duckDb(String... statements) {
    return java(DuckDb.class, (Object[]) statements);
  }

  /** The contestant that ends soonest in one trial of each, as its index. */
  public int quickest(List<ProcessBuilder> trials) throws IOException, InterruptedException {
    int quickest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < trials.size() && !preparing(); i++) {
      Timing timing = Timing.of(this, trials.get(i), least);
      if (timing.seconds() < least) {
        quickest = i;
        least = timing.seconds();
      }
    }
    return quickest;
  }

  double limitSeconds() {
    return settings.limit;
  }

  public Scoreboard scoreboard() {
    return scoreboard;
  }

  void clearOutput() throws IOException {
    delete(output());
    Files.createDirectories(output());
  }

  private Path folder() {
    return home().resolve("it/target/benchmark");
  }

  private ProcessBuilder java(String classPath, String main, Object... arguments) {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    return command(
        List.of(
            java,
            "@" + home().resolve(".mvn/jvm.options"),
            "-Dwinnow.home=" + home(),
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
            "-cp",
            classPath,
            main),
        arguments);
  }

  private static ProcessBuilder command(List<Object> start, Object... arguments) {
    return new ProcessBuilder(
        Stream.concat(start.stream(), Arrays.stream(arguments))
            .map(Object::toString)
            .toArray(String[]::new));
  }

  private static void cache(Path input) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
    for (Path file : Digest.files(input, "")) {
      try (FileChannel channel = FileChannel.open(file)) {
        while (channel.read(buffer) >= 0) {
          buffer.clear();
        }
      }
    }
  }

  private static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
