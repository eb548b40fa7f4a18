package dev.winnow.runners.launch;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import dev.winnow.io.file.LocalClaim;
import dev.winnow.location.TemporaryFolder;
import dev.winnow.location.Writes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;

/** Undoes a run's preparations in reverse order when it ends, also by Ctrl-C. */
public final class Cleanup implements Closeable {
  private static final Deque<Cleanup> OPEN = new ConcurrentLinkedDeque<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Cleanup::interrupted, "winnow-cleanup"));
  }

  private final Deque<Closeable> steps = new ConcurrentLinkedDeque<>();

  /** While one is open, Ctrl-C also releases every claim on a local output. */
  public Cleanup() {
    OPEN.push(this);
  }

  void add(Closeable step) {
    steps.push(step);
  }

  /** A temporary folder for the run. */
  Path scratch() throws IOException {
    Scratch scratch = Scratch.create();
    add(scratch);
    // Only now, as the leftovers that it has cleared may have filled the folder.
    TemporaryFolder.requireRoom();
    return scratch.folder();
  }

  @Override
  public void close() throws IOException {
    try (Closer all = Closer.create()) {
      for (Closeable step : Lists.reverse(List.copyOf(steps))) {
        // A step stays listed while it runs, so that Ctrl-C repeats the one that it stops.
        all.register(() -> steps.remove(step));
        all.register(step);
      }
    } finally {
      OPEN.remove(this);
    }
  }

  private static void interrupted() {
    try (Closer all = Closer.create()) {
      if (!OPEN.isEmpty() && Writes.stopOtherThreads()) {
        all.register(LocalClaim::closeAll);
        OPEN.forEach(all::register);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      // The next run clears what is left.
      LoggerFactory.getLogger(Cleanup.class).warn("Cannot clean up", e);
    }
  }
}
