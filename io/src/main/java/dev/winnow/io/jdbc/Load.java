package dev.winnow.io.jdbc;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import dev.winnow.data.Schema;
import dev.winnow.io.sink.RunId;
import dev.winnow.io.sink.WindowStamp;
import java.io.IOException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run's load of a table. Its rows wait in a staging table that has the column types of the real
 * one, in chunks of one batch each.
 *
 * @param destination the table; or, if that is missing, a scratch table that the commit renames
 * @param columns those that are written, of which the key's are required
 * @param windows null unless the rows are a window's, and are matched by key
 */
record Load(
    Database database,
    WriteMode mode,
    TableName table,
    TableName destination,
    TableName staging,
    List<SqlColumn> columns,
    @Nullable RowWindows windows)
    implements Serializable {
  Load {
    columns = ImmutableList.copyOf(columns);
  }

  /** Makes the scratch tables. Each call makes its own, so a retry disturbs nothing. */
  static Load prepare(Session session, Target target, Schema schema, RunId run)
      throws SQLException {
    Catalog catalog = new Catalog(session);
    Tables tables = new Tables(session);
    TableName table = catalog.resolve(target.table());
    TableName destination = table;
    WriteMode mode;
    target.checkKey(schema);
    if (catalog.exists(table)) {
      mode = target.modeFor(session, table);
    } else {
      target.checkCreation(schema);
      mode = target.mode() == WriteMode.UPSERT ? WriteMode.UPSERT : WriteMode.APPEND;
      destination = Tables.scratch(table, run);
      tables.dropWindows(table);
      tables.create(destination, schema, target.key());
    }
    TableName staging = Tables.scratch(table, run);
    List<SqlColumn> columns = target.columnsFor(session, destination, schema);
    List<SqlColumn> key = columns.stream().filter(column -> target.isKey(column.name())).toList();
    WindowStamp window = target.window();
    RowWindows windows =
        window == null || !mode.isKeyed()
            ? null
            : RowWindows.open(session, table, destination, key, window, run);
    Load load = new Load(target.database(), mode, table, destination, staging, columns, windows);
    // Constants give the further columns their types in a way that all dialects share.
    session.execute(
        ("CREATE TABLE %1$s AS SELECT %2$s, %4$s AS winnow_chunk, 0 AS winnow_row, 0 AS winnow_source,"
                + " %4$s AS winnow_line, 0 AS winnow_done FROM %3$s WHERE 1 = 0")
            .formatted(
                session.quote(staging),
                load.names(session),
                session.quote(destination),
                Long.toString(Long.MAX_VALUE)));
    tables.index(staging, "winnow_chunk, winnow_row");
    return load;
  }

  boolean createsTable() {
    return !destination.equals(table);
  }

  /** The quoted columns with commas between them. */
  String names(Session session) {
    return session.quote(columns.stream().map(SqlColumn::name).toList());
  }

  List<String> keys() {
    return columns.stream()
        .filter(column -> column.field().required())
        .map(SqlColumn::name)
        .toList();
  }

  /** The columns that are written and are no part of the key. */
  List<String> others() {
    return columns.stream()
        .filter(column -> !column.field().required())
        .map(SqlColumn::name)
        .toList();
  }

  /** Selects a chunk's columns, and after them each row's number, source and line. */
  Sql selectChunk(Session session, long chunk) {
    return Sql.of(
        "SELECT %s, winnow_row, winnow_source, winnow_line FROM %s WHERE winnow_chunk = ? ORDER BY winnow_row"
            .formatted(
                columns.stream().map(column -> column.expression(session)).collect(joining(", ")),
                session.quote(staging)),
        chunk);
  }

  /** The database's reason, in which scratch tables have the real one's name. */
  String reason(SQLException failure) {
    return database
        .reason(failure)
        .replace(staging.name(), table.name())
        .replace(destination.name(), table.name());
  }

  IOException failure(SQLException cause) {
    return new IOException(
        "Cannot write " + database.describe() + " " + table + ": " + reason(cause));
  }
}
