package dev.winnow.io.jdbc;

import static dev.winnow.io.sink.WindowStamp.COLUMNS;
import static dev.winnow.io.sink.WindowStamp.END;
import static java.util.stream.Collectors.joining;

import dev.winnow.io.sink.RunId;
import dev.winnow.io.sink.WindowStamp;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;

/**
 * The table beside a keyed load's own that holds the {@link WindowStamp stamps} of its keys. It
 * changes in the transaction that changes the rows.
 *
 * @param own the load's window
 */
record RowWindows(TableName table, WindowStamp own) implements Serializable {
  /** In place of the columns: a deletion outdates them all. */
  private static final String DELETED = "'deleted'";

  /** Finds the table, or makes it with the key's types. */
  static RowWindows open(
      Session session,
      TableName of,
      TableName destination,
      List<SqlColumn> key,
      WindowStamp own,
      RunId run)
      throws SQLException {
    List<String> names = key.stream().map(SqlColumn::name).toList();
    TableName table = Tables.windows(of, names);
    if (!new Catalog(session).exists(table)) {
      // It gets its name last, so that no kill leaves it without its index.
      TableName draft = Tables.scratch(of, run);
      session.execute(
          "CREATE TABLE %s AS SELECT %s, %s AS %s FROM %s WHERE 1 = 0"
              .formatted(
                  session.quote(draft),
                  session.quote(names),
                  Long.MAX_VALUE,
                  END,
                  session.quote(destination)));
      Tables tables = new Tables(session);
      tables.addText(draft, COLUMNS);
      tables.index(
          draft, key.stream().map(column -> indexed(session, column)).collect(joining(", ")));
      tables.rename(draft, table);
    }
    return new RowWindows(table, own);
  }

  /** Whether a later window has written any of the keys. */
  boolean hasLater(StagedRange rows) throws SQLException {
    return !rows.and(later(rows, "1 = 1")).isEmpty();
  }

  /** Forgets the keys whose rows something other than a window has removed. */
  void forgetRemoved(StagedRange rows) throws SQLException {
    rows.absent().delete(table, COLUMNS + " <> " + DELETED);
  }

  /** The condition that a later window has deleted a staged row's key, or written those columns. */
  String outdated(StagedRange rows, List<String> columns) {
    return later(
        rows,
        "(%1$s = %2$s OR %1$s LIKE %3$s)"
            .formatted(COLUMNS, DELETED, WindowStamp.pattern(columns)));
  }

  void stamp(StagedRange rows) throws SQLException {
    Load load = rows.load();
    String listing = load.mode() == WriteMode.DELETE ? DELETED : WindowStamp.listing(load.others());
    String same = COLUMNS + " = " + listing;
    rows.delete(table, same + " AND " + END + " < " + own.end());
    rows.session()
        .execute(
            "INSERT INTO %1$s (%2$s, %3$s, %4$s) SELECT DISTINCT %2$s, %5$s, %6$s%7$s"
                .formatted(
                    rows.session().quote(table),
                    rows.keys(),
                    END,
                    COLUMNS,
                    own.end(),
                    listing,
                    rows.and("NOT " + stamped(rows, same)).from()));
  }

  private String later(StagedRange rows, String condition) {
    return stamped(rows, END + " > " + own.end() + " AND " + condition);
  }

  private String stamped(StagedRange rows, String condition) {
    return "EXISTS (SELECT 1 FROM %s w WHERE %s AND %s)"
        .formatted(rows.session().quote(table), rows.match("w"), condition);
  }

  /** MariaDB indexes only the start of a long value. */
  private static String indexed(Session session, SqlColumn column) {
    boolean isLong =
        session.dialect() == Dialect.MARIADB && column.sqlType().matches(".*(TEXT|BLOB)");
    return session.quote(column.name()) + (isLong ? "(100)" : "");
  }
}
