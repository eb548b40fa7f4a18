package dev.winnow.io.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.io.sink.RunId;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Creates, recognises and drops the tables that a sink makes. */
final class Tables {
  static final int LONGEST_POSTGRESQL_NAME = 63;

  /** A table's comment, which unlike an entry in a registry ends with the table. */
  private static final String MARK = "Created by Winnow";

  private static final String WINDOWS = "windows_";

  private final Session session;
  private final Dialect dialect;

  Tables(Session session) {
    this.session = session;
    this.dialect = session.dialect();
  }

  /** A new name for a run's scratch table, which tells whose it is. */
  static TableName scratch(TableName table, RunId run) {
    return table.sibling(
        prefix(table) + spelling(run) + "_" + UUID.randomUUID().toString().substring(0, 8));
  }

  /** The name of the table's {@link RowWindows} for that key. */
  static TableName windows(TableName table, List<String> key) {
    return table.sibling(prefix(table) + WINDOWS + hash(key.stream().sorted().toList().toString()));
  }

  static String prefix(TableName table) {
    return "winnow_" + hash(table.name()) + "_";
  }

  /** Drops the table's scratch tables of one run, or of all. */
  void dropScratch(TableName table, @Nullable RunId run) throws SQLException {
    drop(table, (run == null ? "\\d{8}t\\d{6}_[0-9a-f]{8}" : spelling(run)) + "_[0-9a-f]{8}");
  }

  /** Drops what was noted of an earlier table of that name. */
  void dropWindows(TableName table) throws SQLException {
    drop(table, WINDOWS + "[0-9a-f]{12}");
  }

  private void drop(TableName table, String pattern) throws SQLException {
    for (String name : new Catalog(session).names(table.schema())) {
      if (name.matches(prefix(table) + pattern)) {
        session.execute("DROP TABLE IF EXISTS " + session.quote(table.sibling(name)));
      }
    }
  }

  void create(TableName table, Schema schema, List<String> key) throws SQLException {
    List<String> keys =
        key.stream().map(name -> schema.field(schema.indexOf(name)).name()).toList();
    StringJoiner columns = new StringJoiner(", ", "(/* " + MARK + " */ ", ")");
    for (Field field : schema.fields()) {
      boolean isKey = keys.contains(field.name());
      columns.add(
          session.quote(field.name())
              + " "
              + sqlType(field.type(), isKey)
              + (isKey || field.required() ? " NOT NULL" : ""));
    }
    if (!keys.isEmpty()) {
      columns.add("PRIMARY KEY (" + session.quote(keys) + ")");
    }
    String name = session.quote(table);
    if (dialect == Dialect.MARIADB) {
      // Under the usual collations, keys that differ in case, accents or final spaces are one.
      boolean mysql = session.connection().getMetaData().getDatabaseProductName().equals("MySQL");
      session.execute(
          "CREATE TABLE %s %s ENGINE = InnoDB COLLATE = %s COMMENT = '%s'"
              .formatted(name, columns, mysql ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin", MARK));
    } else {
      session.execute("CREATE TABLE " + name + " " + columns);
      if (dialect != Dialect.SQLITE) {
        session.execute("COMMENT ON TABLE " + name + " IS '" + MARK + "'");
      }
    }
  }

  void addText(TableName table, String column) throws SQLException {
    session.execute(
        "ALTER TABLE %s ADD COLUMN %s %s"
            .formatted(session.quote(table), column, sqlType(Type.STRING, false)));
  }

  /** Indexes a scratch table. */
  void index(TableName table, String columns) throws SQLException {
    session.execute(
        "CREATE INDEX %s ON %s (%s)"
            .formatted(session.quote(table.name() + "_i"), session.quote(table), columns));
  }

  void rename(TableName table, TableName wanted) throws SQLException {
    String name = dialect == Dialect.MARIADB ? session.quote(wanted) : session.quote(wanted.name());
    session.execute("ALTER TABLE " + session.quote(table) + " RENAME TO " + name);
  }

  /** Whether Winnow created the table. */
  boolean isOwn(TableName table) throws SQLException {
    return switch (dialect) {
      case POSTGRESQL ->
          session
              .text(
                  Sql.of(
                      "SELECT obj_description(to_regclass(?), 'pg_class')", session.quote(table)))
              .equals(MARK);
      case MARIADB -> property("table_comment", table).equals(MARK);
      case H2 -> property("remarks", table).equals(MARK);
      case SQLITE ->
          session
              .text(Sql.of("SELECT sql FROM sqlite_master WHERE name = ?", table.name()))
              .contains("/* " + MARK + " */");
      case OTHER -> false;
    };
  }

  boolean hasTransactions(TableName table) throws SQLException {
    return dialect != Dialect.MARIADB
        || session
            .text(
                Sql.of(
                    "SELECT transactions FROM information_schema.engines WHERE engine = ?",
                    property("engine", table)))
            .equals("YES");
  }

  private String property(String name, TableName table) throws SQLException {
    return session.text(
        Sql.of(
            "SELECT "
                + name
                + " FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
            new Catalog(session).owner(table),
            table.name()));
  }

  private String sqlType(Type type, boolean isKey) {
    String text = choose("text", isKey ? "VARCHAR(255)" : "LONGTEXT", "VARCHAR", "TEXT");
    return switch (type.kind()) {
      case STRING, LIST, RECORD, JSON, ANY -> text;
      case BOOLEAN -> "BOOLEAN";
      case SHORT -> "SMALLINT";
      case INT -> "INT";
      case LONG -> "BIGINT";
      case FLOAT -> choose("real", "FLOAT", "REAL", "REAL");
      case DOUBLE -> "DOUBLE PRECISION";
      case DECIMAL -> {
        String stated = "DECIMAL(" + type.precision() + "," + type.scale() + ")";
        yield type.isDetermined()
            ? choose(
                stated,
                type.precision() <= 65 && type.scale() <= 30 ? stated : text,
                stated,
                stated)
            : choose("numeric", "DECIMAL(65,30)", "DECFLOAT", "DECIMAL");
      }
      case BYTES -> choose("bytea", isKey ? "VARBINARY(255)" : "LONGBLOB", "VARBINARY", "BLOB");
      case DATE -> "DATE";
      case TIME -> choose("time", "TIME(6)", "TIME(9)", "TIME");
      case DATETIME -> choose("timestamp", "DATETIME(6)", "TIMESTAMP(9)", "DATETIME");
      // MariaDB's TIMESTAMP holds only the years 1970 to 2038.
      case TIMESTAMP ->
          choose("timestamptz", "DATETIME(6)", "TIMESTAMP(9) WITH TIME ZONE", "TIMESTAMPTZ");
    };
  }

  private String choose(String postgresql, String mariadb, String h2, String sqlite) {
    return switch (dialect) {
      case POSTGRESQL -> postgresql;
      case MARIADB -> mariadb;
      case H2, OTHER -> h2;
      case SQLITE -> sqlite;
    };
  }

  private static String spelling(RunId run) {
    return run.text().toLowerCase(Locale.ROOT).replace('-', '_');
  }

  private static String hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 12);
  }
}
