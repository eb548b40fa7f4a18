package dev.winnow.io.sink;

import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Schema;
import dev.winnow.io.source.Source;
import dev.winnow.location.Location;
import dev.winnow.text.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where rows go. A sink stages rows where no reader looks, and its {@link Committer} publishes them
 * once the whole job has succeeded. A retried bundle stages its rows again, and only the attempt
 * whose receipt arrives is published.
 */
public interface Sink {
  /** The URI for the plan and the summary, without any secret. */
  String describe();

  /** The file or folder, if it is one. */
  default @Nullable Location location() {
    return null;
  }

  /** Whether a password is written out in its settings, and so would travel with a job graph. */
  default boolean hasLiteralSecret() {
    return false;
  }

  /** Whether it hands single rows to one of Beam's own connectors. */
  default boolean usesBeamConnector() {
    return false;
  }

  /**
   * Checks before the run that rows of that schema can be written, and changes nothing.
   *
   * @return warnings
   * @throws InvalidInputException if they cannot
   */
  List<Problem> check(Schema planned);

  /** Whether it would replace something that the source reads, other than a file. */
  default boolean replacesInputOf(Source source) {
    return false;
  }

  /** Whether other tools that read its output would take that file for a part of it. */
  default boolean mixesWith(Location file) {
    return false;
  }

  /**
   * Keeps other runs off the target until the result is closed, and clears what killed runs left.
   * The process that launches the job calls it.
   *
   * @throws InvalidInputException if another run has the target, or it cannot be written
   */
  default Closeable claim() {
    return () -> {};
  }

  /**
   * Something that changes when rows are added: a file's hash, or a table's number of rows. Null if
   * the target has no such thing.
   */
  default @Nullable String stamp() throws IOException {
    return null;
  }

  /** Adds the staging to a graph, counting rows in, out and to errors for the request's node. */
  Committer stage(Ledger ledger, StageRequest request);

  /** The same for rows whose schema may not be settled yet. */
  default Committer stage(Ledger ledger, String node, RunId run, Flow rows) {
    return stage(ledger, new StageRequest(node, run, List.of(rows.settled(ledger)), rows.schema()));
  }
}
