package dev.winnow.text;

/** The limits that depend on the size of Java's heap. */
public final class Heap {
  public static final String REMEDY = "Give Java more memory, as with JAVA_OPTS=-Xmx4g";

  private Heap() {}

  /** Ends a refusal for which more memory is one remedy. */
  public static String or(String otherRemedy) {
    return REMEDY + ", or " + otherRemedy + ".";
  }

  /** That part of the heap, in megabytes. */
  public static int megabytes(int divisor) {
    return Math.toIntExact(
        Math.min(Integer.MAX_VALUE, (Runtime.getRuntime().maxMemory() >> 20) / divisor));
  }
}
