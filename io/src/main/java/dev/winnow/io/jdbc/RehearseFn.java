package dev.winnow.io.jdbc;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Origins;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.Tally;
import java.io.IOException;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Applies the staged rows in input order and rolls back. Only the table itself can tell which rows
 * break its constraints, and that must be known before anything is published.
 */
final class RehearseFn extends AccountingFn<KV<String, Iterable<Chunk>>, Void> {
  /**
   * What succeeded, for the commit to repeat.
   *
   * @param marked the chunk in which the commit notes that it is done
   */
  record Accepted(long marked, List<Chunk.Range> ranges) implements Serializable {}

  private final PCollectionView<List<Load>> loads;

  RehearseFn(String node, PCollectionView<List<Load>> loads) {
    super(node);
    this.loads = loads;
  }

  @Override
  protected void process(KV<String, Iterable<Chunk>> staged, Outputs<Void> out) throws IOException {
    Load load = out.sideInput(loads).get(0);
    List<Chunk> chunks =
        ImmutableList.sortedCopyOf(Comparator.comparing(Chunk::position), staged.getValue());
    List<Chunk.Range> accepted = new ArrayList<>();
    try (Session session = load.database().open(Database.Use.WRITE)) {
      Transfer transfer = new Transfer(session, load);
      transfer.mark(chunks.get(0).id(), false);
      transfer.begin();
      for (Chunk chunk : chunks) {
        if (transfer.stagedRows(chunk) != chunk.staged()) {
          throw new SQLException("Rows are missing from the staging table");
        }
        Map<Integer, RowException> refused = new HashMap<>();
        AtomicLong lost = new AtomicLong();
        Bisection.Attempt attempt =
            (from, to) -> {
              Chunk.Range range = new Chunk.Range(chunk.id(), from, to);
              lost.addAndGet(transfer.apply(range));
              accepted.add(range);
            };
        new Bisection(session, load, attempt, refused::put).run(0, chunk.size());
        if (!refused.isEmpty()) {
          out.errors(rejects(session, load, chunk, refused));
        }
        out.tally()
            .add(Tally.Scope.of(node()), Tally.OUT, chunk.staged() - refused.size() - lost.get());
        out.tally().add(Tally.Scope.of(node()), Tally.FILTERED, lost.get());
        out.tally().add(Tally.Scope.of(node()), Tally.ERRORS, refused.size());
      }
      // Nobody reads a new table until it is renamed, so its rows can stay.
      if (load.createsTable()) {
        session.connection().commit();
      } else {
        session.connection().rollback();
        out.receipt(new Accepted(chunks.get(0).id(), accepted));
      }
    } catch (SQLException e) {
      throw load.failure(e);
    }
  }

  private static Rejects rejects(
      Session session, Load load, Chunk chunk, Map<Integer, RowException> refused)
      throws SQLException {
    BatchReader reader = new BatchReader(load.columns());
    List<RowException> causes = new ArrayList<>();
    int[] sources = new int[refused.size()];
    long[] lines = new long[refused.size()];
    int width = load.columns().size();
    try (PreparedStatement statement = session.prepare(load.selectChunk(session, chunk.id()));
        ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        RowException cause = refused.get(rows.getInt(width + 1));
        if (cause != null) {
          sources[causes.size()] = rows.getInt(width + 2);
          lines[causes.size()] = rows.getLong(width + 3);
          causes.add(cause);
          reader.add(rows);
        }
      }
    }
    Rejects rejects =
        new Rejects(reader.build(new Origins(chunk.sources(), sources, lines), chunk.position()));
    for (int row = 0; row < causes.size(); row++) {
      rejects.add(row, null, causes.get(row));
    }
    return rejects;
  }
}
