package dev.winnow.pipeline.backfill;

import dev.winnow.io.settings.Window;
import org.jspecify.annotations.Nullable;

/**
 * What became of a window.
 *
 * @param message why it is not finished, or null
 */
public record WindowResult(
    Window window, State state, long rows, long errors, long bytes, @Nullable String message) {

  /** How a window stands when the backfill ends. */
  public enum State {
    DONE,
    /** It was finished before. */
    SKIPPED,
    /** Another process has it. */
    BUSY,

    FAILED,
    /** It is not tried again, as the same rows would fail the same check. */
    CHECK_FAILED
  }

  static WindowResult unfinished(Window window, State state, @Nullable String message) {
    return new WindowResult(window, state, 0, 0, 0, message);
  }
}
