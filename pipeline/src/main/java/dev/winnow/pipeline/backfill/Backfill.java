package dev.winnow.pipeline.backfill;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.settings.Window;
import dev.winnow.pipeline.graph.Preparation;
import dev.winnow.pipeline.job.Job;
import dev.winnow.pipeline.job.JobBuilder;
import dev.winnow.pipeline.plan.JobPlan;
import dev.winnow.pipeline.plan.JobPlanner;
import dev.winnow.pipeline.plan.Targets;
import dev.winnow.pipeline.summary.RunSummary;
import dev.winnow.text.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the windows of a job in one process. One that fails is tried again, and holds up no other.
 */
public final class Backfill {
  private static final int MOST_WINDOWS = 100_000;

  /** Runs a plan to its end. Several threads may call it. */
  public interface Launcher {
    RunSummary run(JobPlan plan) throws IOException;
  }

  /**
   * How to go about it.
   *
   * @param retries further attempts at a window that fails
   * @param force whether finished windows run again
   */
  public record Options(int concurrency, int retries, boolean force) {}

  private final JobBuilder builder;
  private final Job job;
  private final Targets targets;
  private final Options options;
  private final Launcher launcher;

  /** The outputs that all windows write to. */
  private final List<Settings> shared;

  /**
   * Checks that the job can run window by window.
   *
   * @throws InvalidInputException if it cannot
   */
  public Backfill(JobBuilder builder, Options options, Launcher launcher) {
    this.builder = builder;
    this.options = options;
    this.launcher = launcher;
    job = builder.build(builder.build().time().window());
    targets = new Targets(job);
    JobPlanner.checkText(job, Instant.now());
    Collection<Settings> sinks = targets.sinks(job.time()).values();
    if (sinks.isEmpty()) {
      throw job.settings().refuse("sinks", "MISSING_KEY", "The job has no sinks", "");
    }
    for (Settings sink : sinks) {
      WindowOutput.refuseHidden(sink, job.time().window());
      if (Targets.appends(sink) && !(Targets.isTable(sink) && job.settings().has("before"))) {
        throw sink.refuse(
            "mode",
            "WINDOWS_COLLIDE",
            "A window that is tried again would append its rows twice",
            Targets.isTable(sink)
                ? "Use mode: upsert, or delete the window's rows in a before: action."
                : "Leave the mode out, and each window gets a folder of its own.");
      }
    }
    shared =
        Stream.concat(sinks.stream(), Stream.of(targets.errors(job.time(), null)))
            .filter(sink -> Targets.merges(sink) || Targets.appends(sink) || Targets.isByTime(sink))
            .toList();
    if (!shared.isEmpty() && options.concurrency > 1) {
      throw shared
          .get(0)
          .refuse(
              "uri",
              "WINDOWS_COLLIDE",
              "This output takes one window at a time, earliest first",
              "Leave --concurrency out.");
    }
  }

  /**
   * The windows from one date or hour to another, both included.
   *
   * @param to null for the last window that has ended
   */
  public List<Window> windows(String from, @Nullable String to, Instant now) {
    Window first = job.time().window().firstOf(from);
    Window complete = first.at(now).previous();
    Window last = to == null ? complete : first.lastOf(to);
    if (last.start().isAfter(complete.start())) {
      throw invalid(
          "The window " + last + " has not ended", "Leave --to out to stop at " + complete + ".");
    }
    if (to != null && first.start().isAfter(last.start())) {
      throw invalid("--from is after --to", "");
    }
    List<Window> windows =
        Stream.iterate(first, window -> !window.start().isAfter(last.start()), Window::next)
            .limit(MOST_WINDOWS + 1L)
            .toList();
    if (windows.size() > MOST_WINDOWS) {
      throw invalid("A backfill has at most " + MOST_WINDOWS + " windows", "Start later.");
    }
    return windows;
  }

  /**
   * Runs the windows, earliest first.
   *
   * @param progress is told of each attempt as it ends
   */
  public List<WindowResult> run(List<Window> windows, Consumer<WindowResult> progress)
      throws InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(options.concurrency);
    try {
      List<Callable<WindowResult>> tasks =
          Lists.transform(windows, window -> () -> settle(window, progress));
      List<WindowResult> results = new ArrayList<>();
      for (Future<WindowResult> result : threads.invokeAll(tasks)) {
        results.add(result.get());
      }
      return results;
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    } finally {
      threads.shutdown();
    }
  }

  private WindowResult settle(Window window, Consumer<WindowResult> progress) {
    for (int attempt = 0; ; attempt++) {
      WindowResult result;
      try {
        result = attempt(window);
      } catch (IOException e) {
        result = WindowResult.unfinished(window, WindowResult.State.FAILED, e.getMessage());
      } catch (InvalidInputException e) {
        result = refused(window, e, true);
      }
      progress.accept(result);
      if (result.state() != WindowResult.State.FAILED || attempt == options.retries) {

        return result;
      }
    }
  }

  private WindowResult attempt(Window window) throws IOException {
    WindowOutput output = new WindowOutput(job, targets, window);
    WindowResult earlier = options.force || output.looksClaimed() ? null : output.finished();
    if (earlier != null) {
      return earlier;
    }
    try (Closeable unused = output.claim()) {
      // Another backfill may have finished it since.
      earlier = options.force ? null : output.finished();
      if (earlier != null) {
        return earlier;
      }
      // A before action may delete the window's rows, and what follows it may still be refused.
      if (job.settings().has("before")) {
        output.started();
      }
      try {
        JobPlan plan = Preparation.prepare(builder.build(window), Instant.now());
        output.started();

        RunSummary summary = launcher.run(plan);
        return switch (summary.status()) {
          case SUCCEEDED -> output.succeeded(summary);
          case FAILED ->
              WindowResult.unfinished(window, WindowResult.State.FAILED, summary.message());
          case CHECK_FAILED ->
              WindowResult.unfinished(window, WindowResult.State.CHECK_FAILED, summary.message());
        };
      } catch (InvalidInputException e) {
        return refused(window, e, shared.isEmpty());
      }
    }
  }

  /**
   * The result of an attempt that was refused.
   *
   * @param ownLock whether a process that holds the lock must be running this very window
   */
  private static WindowResult refused(Window window, InvalidInputException e, boolean ownLock) {
    boolean busy = ownLock && e.problems().get(0).code().equals("OUTPUT_BUSY");
    return WindowResult.unfinished(
        window, busy ? WindowResult.State.BUSY : WindowResult.State.FAILED, e.getMessage());
  }

  private static InvalidInputException invalid(String message, String remedy) {
    return new InvalidInputException("INVALID_OPTION", message, remedy);
  }
}
