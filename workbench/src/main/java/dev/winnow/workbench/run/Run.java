package dev.winnow.workbench.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.winnow.pipeline.summary.RunSummary;
import dev.winnow.text.InvalidInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One {@code winnow run} process. */
public final class Run {
  private static final int MOST_OUTPUT = 20_000;
  private static final long PATIENCE_SECONDS = 20;
  private static final Pattern MARKS = Pattern.compile(" +\\^+");

  /**
   * A run as the API gives it.
   *
   * @param status running, cancelling, succeeded, failed, check-failed, refused or cancelled
   * @param output the end of what it printed
   * @param report whether it has left a report
   */
  public record State(
      int id,
      String job,
      String status,
      long seconds,
      RunProgress progress,
      String output,
      @Nullable RunSummary summary,
      boolean report) {}

  private final int id;
  private final String job;
  private final Path summaryFile;
  private final Path reportFile;
  private final Process process;
  private final Instant started = Instant.now();
  private final StringBuilder output = new StringBuilder();
  private RunProgress progress = new RunProgress(0, 0, -1);
  private @Nullable Instant ended;
  private @Nullable RunSummary summary;
  private boolean cancelled;

  /** An indented line, until the next tells whether it may be shown. */
  private String heldBack = "";

  /** Starts the command, which has all its arguments but those for the summary and the report. */
  Run(int id, String job, ProcessBuilder command, Path scratch) throws IOException {
    this.id = id;
    this.job = job;
    this.summaryFile = scratch.resolve(id + ".json");
    this.reportFile = scratch.resolve(id + ".html");
    command.command().addAll(List.of("--summary=" + summaryFile, "--report=" + reportFile));
    process = command.redirectErrorStream(true).start();
    process.getOutputStream().close();
    Thread follower = new Thread(this::follow, "winnow-run-" + id);
    follower.setDaemon(true);
    follower.start();
  }

  public synchronized State state() {
    Duration time = Duration.between(started, requireNonNullElse(ended, Instant.now()));
    return new State(
        id,
        job,
        status(),
        time.toSeconds(),
        progress,
        output.toString(),
        summary,
        ended != null && Files.exists(reportFile));
  }

  public byte[] report() throws IOException {
    if (!state().report()) {
      throw new InvalidInputException("NOT_FOUND", "The run has no report", "");
    }
    return Files.readAllBytes(reportFile);
  }

  /** Asks the process to end, as Ctrl-C would, so that it clears what it has staged. */
  public synchronized void cancel() {
    if (ended == null) {
      cancelled = true;
      // Process.destroy would also close the stream of its last words.
      process.toHandle().destroy();
      CompletableFuture.delayedExecutor(PATIENCE_SECONDS, TimeUnit.SECONDS)
          .execute(process::destroyForcibly);
    }
  }

  synchronized boolean isRunning(String path) {
    return ended == null && job.equals(path);
  }

  void awaitEnd() {
    var unused = process.onExit().join();
  }

  private String status() {
    if (ended == null) {
      return cancelled ? "cancelling" : "running";
    }
    return switch (process.exitValue()) {
      case 0 -> "succeeded";
      case 2 -> "refused";
      case 3 -> "check-failed";
      // A run may have published just before the signal came.
      default ->
          summary != null && summary.status() == RunSummary.Status.SUCCEEDED && cancelled
              ? "succeeded"
              : cancelled ? "cancelled" : "failed";
    };
  }

  private void follow() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        take(line);
      }
      awaitEnd();
      RunSummary written =
          Files.exists(summaryFile) ? RunSummary.fromJson(Files.readString(summaryFile)) : null;
      synchronized (this) {
        summary = written;
      }
    } catch (IOException e) {
      take("Cannot follow the run: " + e.getMessage());
    } finally {
      awaitEnd();
      synchronized (this) {
        output.append(heldBack);
        ended = Instant.now();
      }
    }
  }

  private synchronized void take(String line) {
    RunProgress reported = RunProgress.parse(line);
    if (reported != null) {
      progress = reported;
    } else {
      // A refusal quotes a line of the job above such marks, and that line may hold a secret.
      boolean marks = MARKS.matcher(line).matches();
      output.append(marks ? "" : heldBack);
      heldBack = marks ? "" : line + "\n";
      if (!line.startsWith("  ")) {
        output.append(heldBack);
        heldBack = "";
      }
      output.delete(0, Math.max(0, output.length() - MOST_OUTPUT));
    }
  }
}
