package dev.winnow.io.jdbc;

import com.google.common.base.Splitter;
import com.google.common.base.Utf8;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.io.sink.WindowStamp;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that a sink writes, and the rules for doing so.
 *
 * @param table as the job spells it
 * @param mode null if the job states none
 * @param window null if the run stands for none
 */
record Target(
    Database database,
    String table,
    @Nullable WriteMode mode,
    List<String> key,
    @Nullable WindowStamp window)
    implements Serializable {
  Target {
    key = ImmutableList.copyOf(key);
  }

  String describe() {
    return database.describe() + " " + table;
  }

  /**
   * The mode for a table that exists.
   *
   * @throws InvalidInputException if the table cannot safely be written so
   */
  WriteMode modeFor(Session session, TableName name) throws SQLException {
    Tables tables = new Tables(session);
    WriteMode chosen =
        mode != null ? mode : tables.isOwn(name) ? WriteMode.REPLACE : WriteMode.APPEND;
    if (mode == null
        && chosen == WriteMode.APPEND
        && session.finds("SELECT 1 FROM " + session.quote(name))) {
      throw refusal(
          "it has rows, and Winnow did not create it",
          "State mode: append, replace, upsert, update or delete.");
    }
    if (!tables.hasTransactions(name)) {
      throw refusal(
          "it is a view, or its storage engine has no transactions",
          "Write to a table that uses InnoDB.");
    }
    String child = chosen == WriteMode.REPLACE ? new Catalog(session).cascadesTo(name) : null;
    if (child != null) {
      throw refusal(
          "deleting its rows would change those of " + child + " through a foreign key",
          "Use mode: upsert.");
    }
    return chosen;
  }

  /** Refuses a missing table unless it can be created for the schema. */
  void checkCreation(Schema schema) {
    if (mode == WriteMode.UPDATE || mode == WriteMode.DELETE) {
      throw refusal("there is no such table", "The mode " + mode + " needs one.");
    }
    if (database.dialect() == Dialect.POSTGRESQL) {
      for (String name : Iterables.concat(schema.names(), Splitter.on('.').split(table))) {
        if (Utf8.encodedLength(name) > Tables.LONGEST_POSTGRESQL_NAME) {
          throw refusal("PostgreSQL would shorten the name " + name, "Choose a shorter one.");
        }
      }
    }
  }

  void checkKey(Schema schema) {
    for (String name : key) {
      if (!schema.open() && schema.indexOf(name) < 0) {
        throw refusal(
            "the rows lack the key column " + Hints.quote(name),
            Hints.suggest(name, schema.names()));
      }
    }
  }

  /** The table's column for each column of the schema that is written. */
  List<SqlColumn> columnsFor(Session session, TableName name, Schema schema) throws SQLException {
    List<SqlColumn> all = session.columns(Sql.of(session.quote(name)));
    List<String> names = Lists.transform(all, SqlColumn::name);
    List<SqlColumn> written = new ArrayList<>();
    for (String wanted : mode == WriteMode.DELETE ? key : schema.names()) {
      String found = Catalog.spelling(wanted, names);
      if (found == null) {
        throw refusal(
            "it has no column " + Hints.quote(wanted),
            Hints.suggest(wanted, names)
                + " Otherwise add it to the table, or drop it from the rows.");
      }
      SqlColumn column = all.get(names.indexOf(found));
      written.add(column.as(new Field(found, column.stored(), isKey(found))));
    }
    return written;
  }

  boolean isKey(String column) {
    return key.stream().anyMatch(column::equalsIgnoreCase);
  }

  InvalidInputException refusal(String cause, String remedy) {
    return new InvalidInputException(
        "INVALID_OUTPUT", "Cannot write " + describe() + ": " + cause, remedy);
  }
}
