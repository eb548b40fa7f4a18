package dev.winnow.runners.launch;

import com.google.common.base.Throwables;
import dev.winnow.location.TemporaryFolder;
import dev.winnow.text.Heap;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;

/** A pipeline ended early. The message is the cause itself, without the runner's wrappings. */
public final class RunFailedException extends IOException {
  public static final String OUT_OF_MEMORY = "Out of memory. " + Heap.REMEDY;

  RunFailedException(String message, RuntimeException cause) {
    super(message, cause);
  }

  static String explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      // Flink words one that it meets while it encodes an element as an IOException.
      if (cause instanceof OutOfMemoryError
          || String.valueOf(cause.getMessage()).endsWith("exceeds JVM heap space")) {
        return OUT_OF_MEMORY;
      }
      if (String.valueOf(cause.getMessage())
          .contains("exceeds the maximum size of a sort buffer")) {
        return "A lookup or a broadcast input does not fit Flink's managed memory. Use a join step with broadcast: false";
      }
      if (String.valueOf(cause.getMessage()).startsWith("Insufficient number of network buffers")) {
        return "The job has more steps than Flink's network memory allows. In the TaskManagers' configuration, set taskmanager.network.sort-shuffle.min-buffers: 32, or raise taskmanager.memory.network.min and .max";
      }
      // Every other file that cannot be written is named.
      if (String.valueOf(cause.getMessage())
          .matches("(Cannot write .*/" + Scratch.PREFIX + ".*: )?No space left on device")) {
        return "No space left on device: the temporary folder is full. " + TemporaryFolder.REMEDY;
      }
      boolean ours = cause instanceof InvalidInputException || cause instanceof IOException;
      boolean wraps =
          cause.getCause() != null && String.valueOf(cause.getMessage()).contains("Exception");
      if (ours && !wraps && cause.getMessage() != null) {
        return cause.getMessage();
      }
    }
    return Throwables.getRootCause(failure).toString();
  }
}
