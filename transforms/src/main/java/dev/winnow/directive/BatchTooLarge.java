package dev.winnow.directive;

/** Abandons a batch, which then runs in halves. Thrown by {@link Frame#reserve}; let it pass. */
public final class BatchTooLarge extends RuntimeException {
  public BatchTooLarge() {
    super(null, null, false, false);
  }
}
