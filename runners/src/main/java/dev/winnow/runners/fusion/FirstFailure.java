package dev.winnow.runners.fusion;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import java.io.Serializable;
import java.util.Objects;
import java.util.UUID;
import org.apache.beam.sdk.util.UserCodeException;
import org.jspecify.annotations.Nullable;

/**
 * What ended a run, shared by all copies of its DoFns. Direct notices a failure only after every
 * bundle that it has queued, so those have to give up by themselves.
 */
final class FirstFailure implements Serializable {
  private static final Interner<FirstFailure> SHARED = Interners.newWeakInterner();

  private final UUID run = UUID.randomUUID();
  private transient volatile @Nullable Throwable cause;

  private FirstFailure() {}

  static FirstFailure ofNewRun() {
    return SHARED.intern(new FirstFailure());
  }

  /** Returns the first that was noted. */
  synchronized Throwable note(Throwable failure) {
    Throwable first = Objects.requireNonNullElse(cause, failure);
    cause = first;
    return first;
  }

  void throwIfAny() {
    Throwable failure = cause;
    if (failure != null) {
      throw UserCodeException.wrap(failure);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FirstFailure that && run.equals(that.run);
  }

  @Override
  public int hashCode() {
    return run.hashCode();
  }

  private Object readResolve() {
    return SHARED.intern(this);
  }
}
