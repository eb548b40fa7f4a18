package dev.winnow.location;

import dev.winnow.text.InvalidInputException;
import java.io.File;

/** Java's folder for temporary files, into which libraries also unpack their native code. */
public final class TemporaryFolder {
  public static final String REMEDY =
      "Make room there, or name another temporary folder with JAVA_OPTS=-Djava.io.tmpdir=PATH.";

  /** Enough for the libraries of Snappy, Zstandard and SQLite. */
  private static final int USUAL_MEGABYTES = 4;

  private TemporaryFolder() {}

  public static File path() {
    return new File(System.getProperty("java.io.tmpdir"));
  }

  /** Call it before such a library loads, as they print a stack trace when they cannot. */
  public static void requireRoom() {
    requireRoom(USUAL_MEGABYTES);
  }

  public static void requireRoom(int megabytes) {
    if (!path().isDirectory() || !path().canWrite()) {
      throw refusal("is missing or cannot be written to");
    }
    if (hasLessThan(megabytes)) {
      throw refusal("is full: it has less than " + megabytes + " MB free");
    }
  }

  /** A file system that does not tell its size is taken to have room. */
  private static boolean hasLessThan(int megabytes) {
    return path().getTotalSpace() > 0 && path().getUsableSpace() >> 20 < megabytes;
  }

  private static InvalidInputException refusal(String fault) {
    return new InvalidInputException(
        "NO_TEMPORARY_SPACE", "The temporary folder " + path() + " " + fault, REMEDY);
  }
}
