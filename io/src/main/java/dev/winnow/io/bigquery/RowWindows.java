package dev.winnow.io.bigquery;

import static dev.winnow.io.sink.WindowStamp.COLUMNS;
import static dev.winnow.io.sink.WindowStamp.END;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.Table;
import com.google.common.hash.Hashing;
import dev.winnow.io.sink.WindowStamp;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The table beside an upsert's own that holds the {@link WindowStamp stamps} of its keys, and the
 * SQL that reads and changes it. Its key columns are {@code key_0} and so on.
 */
final class RowWindows {
  private final TableName target;
  private final WindowStamp own;
  private final List<Key> keys = new ArrayList<>();
  private final List<String> others = new ArrayList<>();
  private final TableName name;

  /** A column of the key, as the table and the staging table have it. */
  private record Key(TableColumn stored, TableColumn staged) {}

  RowWindows(Target target, ColumnMapping mapping, WindowStamp own) {
    this.target = target.name();
    this.own = own;
    List<Integer> key = target.options().key().stream().map(mapping::indexOf).toList();
    List<TableColumn> staged = mapping.staged(target.options());
    for (int i = 0; i < mapping.columns().size(); i++) {
      if (key.contains(i)) {
        keys.add(new Key(mapping.columns().get(i), staged.get(i)));
      } else {
        others.add(mapping.columns().get(i).name());
      }
    }
    keys.sort(Comparator.comparing(each -> each.stored.name()));
    String identity =
        this.target.table() + "/" + eachKey(i -> stored(i) + keys.get(i).stored.type(), "/");
    String hash = Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, 16);
    name = new TableName(this.target.project(), this.target.dataset(), "_winnow_windows_" + hash);
  }

  Table definition() {
    List<TableColumn> columns = new ArrayList<>();
    keys.forEach(key -> columns.add(column("key_" + columns.size(), key.stored.type())));
    columns.addAll(List.of(column(END, SqlType.INT64), column(COLUMNS, SqlType.STRING)));
    return new Table()
        .setTableReference(name.reference())
        .setSchema(TableColumn.schema(columns))
        .setDescription("The windows that last wrote the keys of " + target);
  }

  /** The staged rows of that subquery, with the columns that later windows have written. */
  String withLater(String rows) {
    String keyList = eachKey(i -> "key_" + i, ", ");
    return ("(SELECT s.*, w.winnow_later FROM %s AS s LEFT JOIN (SELECT %s, STRING_AGG(%s, '')"
            + " AS winnow_later FROM %s WHERE %s > %s GROUP BY %s) AS w ON %s)")
        .formatted(rows, keyList, COLUMNS, table(), END, own.end(), keyList, matchStaged());
  }

  /** The condition that a later window has written the column of a row of {@link #withLater}. */
  static String outdated(String column) {
    return "s.winnow_later LIKE " + WindowStamp.pattern(List.of(column));
  }

  /**
   * One transaction around the statement that changes the rows. It first forgets the keys whose
   * rows have been removed, and last stamps those of the staged rows.
   */
  String around(String statement, String rows) {
    String listing = WindowStamp.listing(others);
    return String.join(
        ";\n",
        "BEGIN TRANSACTION",
        "DELETE FROM %s AS w WHERE NOT EXISTS (SELECT 1 FROM %s AS t WHERE %s)"
            .formatted(
                table(),
                ColumnNames.quote(target),
                eachKey(i -> "t." + stored(i) + " = w.key_" + i, " AND ")),
        statement,
        """
        MERGE INTO %1$s AS w
        USING %2$s AS s
        ON %3$s AND w.%4$s = %5$s
        WHEN MATCHED AND w.%6$s < %7$s THEN UPDATE SET %6$s = %7$s
        WHEN NOT MATCHED THEN INSERT (%8$s, %6$s, %4$s) VALUES (%9$s, %7$s, %5$s)"""
            .formatted(
                table(),
                rows,
                matchStaged(),
                COLUMNS,
                listing,
                END,
                own.end(),
                eachKey(i -> "key_" + i, ", "),
                eachKey(this::staged, ", ")),
        "COMMIT TRANSACTION");
  }

  private String table() {
    return ColumnNames.quote(name);
  }

  private String matchStaged() {
    return eachKey(i -> "w.key_" + i + " = " + staged(i), " AND ");
  }

  private String stored(int key) {
    return ColumnNames.quote(keys.get(key).stored.name());
  }

  private String staged(int key) {
    return "s." + ColumnNames.quote(keys.get(key).staged.name());
  }

  private String eachKey(IntFunction<String> text, String separator) {
    return IntStream.range(0, keys.size()).mapToObj(text).collect(joining(separator));
  }

  private static TableColumn column(String name, SqlType type) {
    return TableColumn.plain(name, type, TableColumn.Mode.NULLABLE, List.of());
  }
}
