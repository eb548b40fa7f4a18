package dev.winnow.io.jdbc;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.data.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An open connection, which quotes names and binds values as its database needs. */
final class Session implements AutoCloseable {
  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");
  private static final Pattern FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+");

  private final Connection connection;
  private final Dialect dialect;
  private final String quote;

  Session(Connection connection, Dialect dialect) throws SQLException {
    this.connection = connection;
    this.dialect = dialect;
    this.quote = connection.getMetaData().getIdentifierQuoteString().strip();
  }

  Connection connection() {
    return connection;
  }

  Dialect dialect() {
    return dialect;
  }

  String quote(String name) {
    return quote + name.replace(quote, quote + quote) + quote;
  }

  /** The names with commas between them. */
  String quote(List<String> names) {
    return names.stream().map(this::quote).collect(joining(", "));
  }

  String quote(TableName table) {
    return (table.schema() == null ? "" : quote(table.schema()) + ".") + quote(table.name());
  }

  PreparedStatement prepare(Sql sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql.text());
    for (int i = 0; i < sql.parameters().size(); i++) {
      bind(statement, i + 1, sql.parameters().get(i));
    }
    return statement;
  }

  /** Returns the number of rows changed. */
  @CanIgnoreReturnValue
  long execute(Sql sql) throws SQLException {
    if (sql.parameters().isEmpty()) {
      return execute(sql.text());
    }
    try (PreparedStatement statement = prepare(sql)) {
      statement.execute();
      return Math.max(0, statement.getUpdateCount());
    }
  }

  @CanIgnoreReturnValue
  long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return Math.max(0, statement.getUpdateCount());
    }
  }

  /** The first value of a query as text; empty if there is none. */
  String text(Sql sql) throws SQLException {
    try (PreparedStatement statement = prepare(sql);
        ResultSet rows = statement.executeQuery()) {
      return rows.next() ? Strings.nullToEmpty(rows.getString(1)) : "";
    }
  }

  boolean finds(String sql) throws SQLException {
    return !text(Sql.of(sql + " LIMIT 1")).isEmpty();
  }

  /** The columns of a table or of a query in brackets, without reading a row. */
  List<SqlColumn> columns(Sql from) throws SQLException {
    try (PreparedStatement statement = prepare(from.within("SELECT * FROM ", " WHERE 1 = 0"));
        ResultSet rows = statement.executeQuery()) {
      return SqlTypes.columns(rows.getMetaData(), dialect);
    }
  }

  void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
    if (value == null) {
      statement.setNull(index, Types.NULL);
    } else if (value instanceof Sql.Untyped untyped) {
      bind(statement, index, typed(untyped));
    } else if (value instanceof Temporal time
        && dialect != Dialect.H2
        && dialect != Dialect.OTHER) {
      // These drivers would pass the value through the JVM's zone.
      bind(statement, index, SqlTimes.format(time, dialect));
    } else if (value instanceof ZonedDateTime timestamp) {
      statement.setObject(index, timestamp.toOffsetDateTime());
    } else if (value instanceof List<?> list) {
      bind(statement, index, dialect == Dialect.POSTGRESQL ? arrayLiteral(list) : list.toArray());
    } else if (value instanceof String && dialect == Dialect.POSTGRESQL) {
      statement.setObject(index, value, Types.OTHER);
    } else {
      statement.setObject(index, value);
    }
  }

  /** SQLite alone does not convert text that is compared with a computed number. */
  private Object typed(Sql.Untyped untyped) {
    String text = untyped.value().reveal();
    if (dialect != Dialect.SQLITE || untyped.quoted()) {
      return text;
    }
    if (WHOLE.matcher(text).matches()) {
      return Long.valueOf(text);
    }
    return FRACTION.matcher(text).matches() ? Double.valueOf(text) : text;
  }

  private static String arrayLiteral(List<?> list) {
    StringJoiner literal = new StringJoiner(",", "{", "}");
    for (Object element : list) {
      if (element == null) {
        literal.add("NULL");
      } else {
        String text =
            element instanceof byte[] bytes
                ? "\\x" + HexFormat.of().formatHex(bytes)
                : Values.storedText(element);
        literal.add('"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"');
      }
    }
    return literal.toString();
  }

  /** Whatever was not committed is rolled back. */
  @Override
  public void close() throws SQLException {
    try (connection) {
      // Some other databases refuse to close within a transaction, or commit it.
      if (dialect == Dialect.OTHER && !connection.getAutoCommit()) {
        connection.rollback();
      }
    }
  }
}
