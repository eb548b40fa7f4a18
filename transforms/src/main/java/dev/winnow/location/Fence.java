package dev.winnow.location;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Limits the files and references that a job reaches from one thread. The workbench puts one around
 * what it does for the browser; elsewhere nothing is limited.
 */
public class Fence {
  /** Limits nothing. */
  public static final Fence NONE = new Fence();

  private static final ThreadLocal<Fence> CURRENT = ThreadLocal.withInitial(() -> NONE);

  protected Fence() {}

  public static Fence current() {
    return CURRENT.get();
  }

  /** Throws if the file may not be opened. */
  public void admit(Location file) {}

  /** Throws if that secret of Secret Manager may not be fetched. */
  public void admitSecret(String name) {}

  /** The value of {@code ${env:NAME}}, or null if it has none. */
  public @Nullable String variable(String name) {
    return System.getenv(name);
  }

  /** The value of {@code ${file:PATH}}. */
  public String text(Location file) {
    return file.readText();
  }

  /** Does the work within this fence. */
  public final <T> T around(Supplier<T> work) {
    Fence outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.set(outer);
    }
  }
}
