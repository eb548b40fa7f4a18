package dev.winnow.io.file;

import dev.winnow.beam.Spill;
import dev.winnow.data.Batch;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.Struct;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Source;
import dev.winnow.io.source.Split;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a target that a run writes again with its own.
 *
 * @param schema under the names that the files have; null if they do not say
 */
record EarlierRows(List<Location> files, List<Split> splits, @Nullable Schema schema)
    implements Serializable {
  static EarlierRows of(Source source) {
    List<Split> splits = List.copyOf(source.inputs(ReadRequest.all("earlier", source)));
    return new EarlierRows(List.copyOf(source.files()), splits, source.schema());
  }

  /** Reads all of them, or fails: a row that is not read would be lost. */
  void read(Spill.Visitor visitor) throws IOException {
    Split.Output out =
        new Split.Output() {
          @Override
          public boolean rows(Batch batch) {
            try {
              visitor.visit(batch);
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
            return true;
          }

          @Override
          public void errors(Rejects rejects) {
            requireNone(rejects);
          }
        };
    try {
      for (Split split : splits) {
        split.read(out);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  static void requireNone(Rejects rejects) {
    if (rejects.size() > 0) {
      Struct error = rejects.toBatch("").row(0);
      throw new InvalidInputException(
          "INVALID_OUTPUT",
          "Cannot keep record %s of %s: %s"
              .formatted(
                  error.getValue("line"), error.getValue("source"), error.getValue("message")),
          "");
    }
  }
}
