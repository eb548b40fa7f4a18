package dev.winnow.io.jdbc;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;

/** One transaction that moves staged rows into the destination. Closing the session undoes it. */
final class Transfer {
  private final Session session;
  private final Load load;
  private final String table;
  private final String staging;

  Transfer(Session session, Load load) throws SQLException {
    this.session = session;
    this.load = load;
    table = session.quote(load.destination());
    staging = session.quote(load.staging());
    session.connection().setAutoCommit(false);
    if (session.dialect() == Dialect.POSTGRESQL) {
      session.execute("SET CONSTRAINTS ALL IMMEDIATE");
    }
  }

  /**
   * Marks the load as done, or as not done, in the rows of a chunk. As the mark is part of the
   * transaction, another attempt waits for this one and then sees what became of it.
   *
   * @return false if a committed transfer had marked it as done
   */
  @CanIgnoreReturnValue
  boolean mark(long chunk, boolean done) throws SQLException {
    return session.execute(
            Sql.of(
                "UPDATE "
                    + staging
                    + " SET winnow_done = ? WHERE winnow_chunk = ? AND winnow_done = 0",
                done ? 1 : 0,
                chunk))
        > 0;
  }

  /** Empties the destination if its rows are to be replaced. */
  void begin() throws SQLException {
    if (load.mode() == WriteMode.REPLACE || load.createsTable()) {
      session.execute("DELETE FROM " + table);
    }
  }

  long stagedRows(Chunk chunk) throws SQLException {
    return StagedRange.of(session, load, new Chunk.Range(chunk.id(), 0, chunk.size())).count();
  }

  /**
   * Applies the rows.
   *
   * @return how many of them lost to a later window's
   * @throws RowException if they cannot be applied at once
   */
  @CanIgnoreReturnValue
  long apply(Chunk.Range range) throws SQLException {
    StagedRange rows = StagedRange.of(session, load, range);
    RowWindows windows = load.windows();
    long lost = 0;
    if (windows != null && windows.hasLater(rows)) {
      windows.forgetRemoved(rows);
      String outdated = windows.outdated(rows, load.others());
      lost = rows.and(outdated).count();
      write(
          rows.and("NOT " + outdated),
          column ->
              "CASE WHEN %1$s THEN t.%2$s ELSE s.%2$s END"
                  .formatted(windows.outdated(rows, List.of(column)), session.quote(column)));
    } else {
      write(rows, column -> "s." + session.quote(column));
    }
    if (windows != null) {
      windows.stamp(rows);
    }
    return lost;
  }

  /** The function gives the SQL for a column's value in a row that is updated. */
  private void write(StagedRange rows, UnaryOperator<String> value) throws SQLException {
    switch (load.mode()) {
      case APPEND, REPLACE -> insert(rows);
      case UPSERT -> {
        update(rows, value);
        insert(rows.absent());
      }
      case UPDATE -> {
        if (!rows.absent().isEmpty()) {
          throw new RowException(
              ErrorCode.REFUSED, load.table() + " has no row with this key to update");
        }
        update(rows, value);
      }
      case DELETE -> rows.delete(load.destination(), "1 = 1");
    }
  }

  private void insert(StagedRange rows) throws SQLException {
    session.execute(
        "INSERT %1$sINTO %2$s (%3$s) SELECT %3$s%4$s ORDER BY s.winnow_row"
            .formatted(
                // SQLite's tables can declare that a conflict drops a row.
                session.dialect() == Dialect.SQLITE ? "OR ABORT " : "",
                table,
                load.names(session),
                rows.from()));
  }

  private void update(StagedRange rows, UnaryOperator<String> value) throws SQLException {
    if (rows.repeatsKey()) {
      // Smaller ranges are then applied in order, so that the last row of a key wins.
      throw new RowException(ErrorCode.REFUSED, "A key is repeated");
    }
    String qualifier = session.dialect() == Dialect.MARIADB ? "t." : "";
    if (!load.others().isEmpty()) {
      rows.update(
          load.others().stream()
              .map(column -> qualifier + session.quote(column) + " = " + value.apply(column))
              .collect(joining(", ")));
    }
  }
}
