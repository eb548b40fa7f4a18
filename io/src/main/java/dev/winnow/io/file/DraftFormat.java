package dev.winnow.io.file;

import dev.winnow.data.Schema;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A format whose parts may be written before their schema is settled, as widening them is cheap.
 */
public interface DraftFormat extends OutputFormat {
  /**
   * Writes the rows of a file of this format again.
   *
   * @param schema has each of the file's columns, in a type that holds all its values
   * @param out stays open
   */
  void refit(InputFile draft, Schema schema, OutputStream out) throws IOException;
}
