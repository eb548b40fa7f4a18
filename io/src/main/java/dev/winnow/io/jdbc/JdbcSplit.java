package dev.winnow.io.jdbc;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.winnow.data.Batch;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.io.source.Split;
import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/**
 * One query, streamed into batches on a connection of its own.
 *
 * @param range its place among the source's key ranges
 * @param whole whether it has all rows, so that their numbers mean something
 */
record JdbcSplit(Selection selection, List<SqlColumn> columns, int source, int range, boolean whole)
    implements Split {
  private static final int BATCH_BYTES = 4 << 20;

  /** Few, until the width of the rows is known. */
  private static final int FIRST_FETCH = 1;

  private static final int LARGEST_FETCH = 4 * Batch.USUAL_ROWS;

  /** MariaDB sends rows unasked, so a larger fetch would save nothing. */
  private static final int LARGEST_STREAMED_FETCH = 64;

  JdbcSplit {
    columns = ImmutableList.copyOf(columns);
  }

  @Override
  public void read(Output out) throws IOException {
    // Only the connection is closed: closing MariaDB's result would first fetch all that is left.
    try (Session session = selection.database().open(Database.Use.READ)) {
      // PostgreSQL streams only within a transaction.
      session.connection().setAutoCommit(false);
      PreparedStatement statement =
          session.prepare(
              selection.select(
                  Lists.transform(columns, column -> LargeValues.expression(column, session))));
      statement.setFetchSize(FIRST_FETCH);
      stream(statement.executeQuery(), out);
    } catch (SQLException e) {
      throw selection
          .database()
          .failure(
              "read " + selection.label(), LargeValues.explain(e, selection.database().dialect()));
    }
  }

  private void stream(ResultSet rows, Output out) throws SQLException {
    long line = 1;
    boolean more = rows.next();
    while (more) {
      BatchReader reader = new BatchReader(columns);
      while (more && reader.size() < Batch.USUAL_ROWS && reader.bytes() < BATCH_BYTES) {
        reader.add(rows);
        if (Integer.bitCount(reader.size()) == 1) {
          fitFetchSize(rows, reader, line);
        }
        more = rows.next();
      }
      Origins origins =
          whole
              ? Origins.numbered(selection.label(), line, reader.size())
              : Origins.of(selection.label(), new long[reader.size()]);
      Batch batch = reader.build(origins, new Position(source, range, line));
      Rejects rejects = reader.rejects(batch);
      out.errors(rejects);
      more &= out.rows(rejects.remaining(batch));
      line += batch.size();
    }
  }

  /** Fetches about a batch's bytes at a time, and never far more rows than it has seen. */
  private void fitFetchSize(ResultSet rows, BatchReader reader, long line) throws SQLException {
    Dialect dialect = selection.database().dialect();
    if (dialect != Dialect.H2 && dialect != Dialect.SQLITE) {
      long fitting = BATCH_BYTES / (1 + reader.bytes() / reader.size());
      long most =
          Math.min(
              dialect == Dialect.MARIADB ? LARGEST_STREAMED_FETCH : LARGEST_FETCH,
              8 * (line + reader.size()));
      rows.setFetchSize((int) Math.max(1, Math.min(fitting, most)));
    }
  }
}
