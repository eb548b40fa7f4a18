package dev.winnow.runners.launch;

/** The runners that the command line can use. */
public enum Runner {
  DIRECT,
  EMBEDDED_FLINK,
  /** A cluster or service, whose workers are other processes. */
  REMOTE;

  /** Direct starts faster, but keeps the index of a shuffle in memory. */
  public static final long MOST_FUSED_BYTES = 8L << 30;

  /** Unless the graph is fused, Direct keeps its collections in memory. */
  private static final long MOST_HELD_BYTES = 256 << 20;

  private static final int HEAP_PER_HELD_BYTE = 16;

  /** The largest input for which Direct is the default. */
  static long directLimit(boolean fused) {
    return fused
        ? MOST_FUSED_BYTES
        : Math.min(MOST_HELD_BYTES, Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE);
  }

  /** The one that the Beam options name, or else the one that suits the input's size. */
  static Runner choose(BeamArguments arguments, long inputBytes, boolean fused) {
    String named = arguments.get("runner");
    String master = arguments.get("flinkMaster");
    boolean cluster = master != null && !master.startsWith("[");
    if (named == null && master == null) {
      // Input of unknown size, such as a table, comes in few splits.
      boolean suits = inputBytes <= directLimit(fused) || (fused && inputBytes == Long.MAX_VALUE);
      return suits ? DIRECT : EMBEDDED_FLINK;
    }
    if (named != null && named.matches("(?i)(.*\\.)?direct(runner)?")) {
      return DIRECT;
    }
    boolean flink = named == null || named.matches("(?i)(.*\\.)?flink(runner)?");
    return flink && !cluster ? EMBEDDED_FLINK : REMOTE;
  }

  boolean isFlink(BeamArguments arguments) {
    return this == EMBEDDED_FLINK || (this == REMOTE && arguments.get("flinkMaster") != null);
  }
}
