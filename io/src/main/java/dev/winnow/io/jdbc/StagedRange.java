package dev.winnow.io.jdbc;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;

/**
 * Some of a load's staged rows, and statements over them. In SQL they are {@code s}, and the table
 * that a statement changes is {@code t}.
 *
 * @param condition that the rows meet
 */
record StagedRange(Session session, Load load, String condition) {
  static StagedRange of(Session session, Load load, Chunk.Range range) {
    return new StagedRange(
        session,
        load,
        "s.winnow_chunk = %s AND s.winnow_row >= %s AND s.winnow_row < %s"
            .formatted(range.chunk(), range.from(), range.to()));
  }

  StagedRange and(String further) {
    return new StagedRange(session, load, condition + " AND " + further);
  }

  /** Those whose key the destination lacks. */
  StagedRange absent() {
    return and(
        "NOT EXISTS (SELECT 1 FROM %s t WHERE %s)"
            .formatted(session.quote(load.destination()), match("t")));
  }

  /** The end of a query for the rows. */
  String from() {
    return " FROM " + staging() + " s WHERE " + condition;
  }

  /** The condition that a row of the table with that alias has a staged row's key. */
  String match(String alias) {
    return load.keys().stream()
        .map(key -> "%1$s.%2$s = s.%2$s".formatted(alias, session.quote(key)))
        .collect(joining(" AND "));
  }

  String keys() {
    return session.quote(load.keys());
  }

  boolean isEmpty() throws SQLException {
    return !session.finds("SELECT 1" + from());
  }

  long count() throws SQLException {
    return Long.parseLong(session.text(Sql.of("SELECT COUNT(*)" + from())));
  }

  boolean repeatsKey() throws SQLException {
    return session.finds("SELECT 1" + from() + " GROUP BY " + keys() + " HAVING COUNT(*) > 1");
  }

  /** Changes the destination's rows that have these keys, none of which may be repeated. */
  void update(String assignments) throws SQLException {
    String form =
        switch (session.dialect()) {
          case POSTGRESQL -> "UPDATE %1$s AS t SET %3$s FROM %2$s s WHERE %4$s AND %5$s";
          case SQLITE -> "UPDATE OR ABORT %1$s AS t SET %3$s FROM %2$s s WHERE %4$s AND %5$s";
          case MARIADB -> "UPDATE %1$s t JOIN %2$s s ON %4$s SET %3$s WHERE %5$s";
          case H2, OTHER ->
              "MERGE INTO %1$s t USING (SELECT * FROM %2$s s WHERE %5$s) s ON %4$s WHEN MATCHED THEN UPDATE SET %3$s";
        };
    session.execute(
        form.formatted(
            session.quote(load.destination()), staging(), assignments, match("t"), condition));
  }

  /** Deletes those rows of a table that have these keys and meet a condition on its own columns. */
  void delete(TableName table, String only) throws SQLException {
    String form =
        switch (session.dialect()) {
          case POSTGRESQL, SQLITE ->
              "DELETE FROM %1$s WHERE (%2$s) IN (SELECT %2$s FROM %3$s s WHERE %4$s) AND %6$s";
          // With IN, these two would scan the table.
          case MARIADB -> "DELETE t FROM %1$s t JOIN %3$s s ON %5$s WHERE %4$s AND %6$s";
          case H2, OTHER ->
              "MERGE INTO %1$s t USING (SELECT DISTINCT %2$s FROM %3$s s WHERE %4$s) s ON %5$s WHEN MATCHED AND %6$s THEN DELETE";
        };
    session.execute(
        form.formatted(session.quote(table), keys(), staging(), condition, match("t"), only));
  }

  private String staging() {
    return session.quote(load.staging());
  }
}
