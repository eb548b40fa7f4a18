package dev.winnow.io.jdbc;

import dev.winnow.text.Heap;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;

/**
 * Refuses a value that is too large for the heap. A driver would load it before anybody could ask
 * for its size, so each is stopped in its own way.
 */
final class LargeValues {
  private static final int MOST_BYTES = Math.min(1000, Heap.megabytes(16)) << 20;
  private static final int SQLITE_TOOBIG = 18;

  private LargeValues() {}

  /** For a connection that reads. PostgreSQL's limit is for all rows of one fetch. */
  static Map<String, String> driverProperties(Dialect dialect) {
    return switch (dialect) {
      case POSTGRESQL -> Map.of("maxResultBuffer", "33percent");
      case SQLITE -> Map.of("limit_length", Integer.toString(MOST_BYTES));
      case MARIADB, H2, OTHER -> Map.of();
    };
  }

  /** What to select for the column. MariaDB cuts a value just past the limit. */
  static String expression(SqlColumn column, Session session) {
    String whole = column.expression(session);
    return session.dialect() == Dialect.MARIADB && column.sqlType().matches("LONG(BLOB|TEXT)|JSON")
        ? "LEFT(" + whole + ", " + (MOST_BYTES + 1) + ")"
        : whole;
  }

  /** H2 tells the size of a large object without loading it. */
  static boolean isMeasurable(SqlColumn column) {
    return column.sqlType().endsWith(" LARGE OBJECT");
  }

  static void measure(SqlColumn column, ResultSet rows, int index) throws SQLException {
    if (column.getter() == SqlColumn.Getter.BYTES) {
      Blob value = rows.getBlob(index);
      requireSmall(column, value == null ? 0 : value.length());
    } else {
      Clob value = rows.getClob(index);
      requireSmall(column, value == null ? 0 : value.length());
    }
  }

  static void requireSmall(SqlColumn column, long bytes) throws SQLException {
    if (bytes > MOST_BYTES) {
      throw tooLarge("A value of " + column.name());
    }
  }

  /** The failure, in other words if the driver has met one of these limits. */
  static SQLException explain(SQLException failure, Dialect dialect) {
    if (dialect == Dialect.SQLITE && failure.getErrorCode() == SQLITE_TOOBIG) {
      return tooLarge("A value");
    }
    return dialect == Dialect.POSTGRESQL
            && String.valueOf(failure.getMessage()).contains("maxResultBuffer")
        ? refusal("The rows of one fetch take more than a third of the heap")
        : failure;
  }

  private static SQLException tooLarge(String what) {
    return refusal(
        what + " is larger than the " + (MOST_BYTES >> 20) + " MB that this heap allows");
  }

  private static SQLException refusal(String cause) {
    return new SQLException(
        cause + ". " + Heap.or("leave the large values out with columns: or where:"));
  }
}
