package dev.winnow.io.jdbc;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.winnow.data.Field;
import dev.winnow.io.settings.Settings;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a source's settings against its database. */
final class SourcePlanner {
  private static final int MOST_SPLITS = 1024;

  /** Without an index, each range of a key costs a pass over the table. */
  private static final int MOST_SCANS = 8;

  private final Settings settings;
  private final Session session;
  private final Catalog catalog;

  private SourcePlanner(Settings settings, Session session) {
    this.settings = settings;
    this.session = session;
    this.catalog = new Catalog(session);
  }

  static JdbcSource plan(Settings settings) {
    Database database = Database.of(settings);
    if (settings.has("table") == settings.has("query")) {
      throw settings.refuse(
          "uri", "MISSING_KEY", "A database source takes either 'table' or 'query'", "");
    }
    try (Session session = database.openOrRefuse(Database.Use.READ)) {
      return new SourcePlanner(settings, session).plan(database);
    } catch (SQLException e) {
      throw unreadable(database, database.describe(), e, "");
    }
  }

  private JdbcSource plan(Database database) throws SQLException {
    SqlParser parser = new SqlParser(settings, session.dialect());
    TableName table = settings.has("table") ? catalog.resolve(settings.text("table")) : null;
    Sql from = table == null ? subquery(parser.parse("query")) : Sql.of(session.quote(table));
    List<Sql> conditions = settings.has("where") ? List.of(parser.parse("where")) : List.of();
    parser.refuseUnusedValues();
    Selection selection =
        new Selection(database, table == null ? "query" : table.toString(), from, conditions);

    List<SqlColumn> all = allColumns(selection, table);
    if (!conditions.isEmpty()) {
      try {
        var unused = session.text(selection.where(Sql.of("1 = 0")).select(List.of()));
      } catch (SQLException e) {
        throw refusal("where", selection, e, "");
      }
    }
    Set<String> names = catalog.namesReadBy(selection.select(List.of()).text());
    JdbcSource.Footprint footprint = new JdbcSource.Footprint(names, catalog.bytes(names));
    return new JdbcSource(selection, chosenColumns(all), splitting(table, all), footprint);
  }

  private Sql subquery(Sql query) {
    // MariaDB ignores the order of a subquery that has no limit.
    boolean ordered =
        session.dialect() == Dialect.MARIADB
            && query
                .text()
                .matches(
                    "(?is).*\\bORDER\\s+BY\\b(?!.*\\b(LIMIT|FETCH)\\b)(?:[^()]|\\((?:[^()]|\\([^()]*+\\))*+\\))*+");
    return query.within("(", (ordered ? " LIMIT 18446744073709551615" : "") + ") winnow_query");
  }

  private List<SqlColumn> allColumns(Selection selection, @Nullable TableName table)
      throws SQLException {
    try {
      return session.columns(selection.from());
    } catch (SQLException e) {
      if (table == null) {
        throw refusal("query", selection, e, "");
      }
      String remedy =
          catalog.exists(table) ? "" : Hints.suggest(table.name(), catalog.names(table.schema()));
      throw refusal("table", selection, e, remedy);
    }
  }

  private List<SqlColumn> chosenColumns(List<SqlColumn> all) {
    List<SqlColumn> chosen = new ArrayList<>();
    settings.texts("columns").forEach(name -> chosen.add(find("columns", name, all)));
    if (chosen.isEmpty()) {
      chosen.addAll(all);
    }
    Set<String> seen = new HashSet<>();
    for (SqlColumn column : chosen) {
      if (!seen.add(Field.key(column.name()))) {
        throw settings.refuse(
            "columns",
            "DUPLICATE_COLUMN",
            "Two columns are named " + Hints.quote(column.name()),
            "Leave one out, or rename it in a query.");
      }
    }
    for (Field field : settings.schema("types").fields()) {
      SqlColumn column = find("types", field.name(), chosen);
      chosen.set(chosen.indexOf(column), column.as(field));
    }
    return chosen;
  }

  private JdbcSource.Splitting splitting(@Nullable TableName table, List<SqlColumn> all)
      throws SQLException {
    String primary = table == null ? null : Iterables.getFirst(catalog.primaryKey(table), null);
    String name = settings.has("splitBy") ? settings.text("splitBy") : primary;
    SqlColumn key = name == null ? null : find("splitBy", name, all);
    int count = settings.has("splits") ? (int) settings.number("splits", 1, 1, MOST_SPLITS) : 0;
    if (key != null && KeyRanges.canSplit(key)) {
      return new JdbcSource.Splitting(
          key, count, key.name().equals(primary) ? MOST_SPLITS : MOST_SCANS);
    }
    if (settings.has("splitBy") || count > 1) {
      throw settings.invalid(
          "splitBy", "Name a column of whole numbers, decimals, dates or timestamps.");
    }
    return new JdbcSource.Splitting(null, 1, 1);
  }

  private SqlColumn find(String key, String name, List<SqlColumn> columns) {
    List<String> names = Lists.transform(columns, SqlColumn::name);
    String found = Catalog.spelling(name, names);
    if (found == null) {
      throw settings.refuse(
          key,
          "MISSING_COLUMN",
          "There is no column " + Hints.quote(name),
          Hints.suggest(name, names));
    }
    return columns.get(names.indexOf(found));
  }

  private InvalidInputException refusal(
      String key, Selection selection, SQLException cause, String remedy) {
    String what = selection.database().describe() + " " + selection.label();
    return new InvalidInputException(
        unreadable(selection.database(), what, cause, remedy).problemsAt(settings.span(key)));
  }

  static InvalidInputException unreadable(
      Database database, String what, SQLException cause, String remedy) {
    return new InvalidInputException(
        "UNREADABLE_SOURCE", "Cannot read " + what + ": " + database.reason(cause), remedy);
  }
}
