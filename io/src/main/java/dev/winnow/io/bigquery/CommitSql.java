package dev.winnow.io.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that moves staged rows into their table. The rows change in one statement or transaction,
 * so all or none do.
 */
final class CommitSql {
  private final WriteOptions options;
  private final ColumnMapping mapping;
  private final @Nullable Partition partition;
  private final List<TableColumn> tableColumns;
  private final String table;
  private final String staging;
  private final List<String> to;
  private final List<String> from;

  CommitSql(Target target, ColumnMapping mapping, TableInfo current, TableName stagingTable) {
    this.options = target.options();
    this.mapping = mapping;
    this.tableColumns = current.columns();
    this.partition = target.partition(tableColumns);
    this.table = ColumnNames.quote(target.name());
    this.staging = ColumnNames.quote(stagingTable);
    this.to = quoted(mapping.columns());
    this.from = quoted(mapping.staged(options));
  }

  /** Fails unless the staging table has that many rows. */
  static String expectRows(TableName stagingTable, long rows) {
    return "SELECT IF(COUNT(*) = "
        + rows
        + ", TRUE, ERROR('The staging table does not hold the "
        + rows
        + " rows that were sent to it')) AS complete FROM "
        + ColumnNames.quote(stagingTable);
  }

  String append() {
    return addColumns()
        + "INSERT INTO %s (%s)\nSELECT %s FROM %s AS s"
            .formatted(table, insertedColumns(), insertedValues(), staging);
  }

  /** Unlike a truncating job, this leaves everything about the table but its rows as it is. */
  String replace() {
    String only = partition == null ? "" : " AND " + replacedRows();
    return addColumns()
        + merge(staging, "FALSE", "WHEN NOT MATCHED BY SOURCE" + only + " THEN DELETE");
  }

  /** A replace by no rows. */
  String empty() {
    return "DELETE FROM %s AS t WHERE %s".formatted(table, replacedRows());
  }

  /** With windows, a value that a later one has written stays. */
  String upsert(@Nullable RowWindows windows) {
    List<Integer> key = options.key().stream().map(mapping::indexOf).toList();
    List<String> ranking = new ArrayList<>();
    for (WriteOptions.Order order : options.dedupeBy()) {
      ranking.add(
          from.get(mapping.indexOf(order.column()))
              + (order.descending() ? " DESC" : " ASC")
              + " NULLS LAST");
    }
    ranking.add(Iterables.getLast(from) + " DESC");
    String winners =
        "(SELECT * FROM %s WHERE TRUE QUALIFY ROW_NUMBER() OVER (PARTITION BY %s ORDER BY %s) = 1)"
            .formatted(
                staging,
                key.stream().map(from::get).collect(joining(", ")),
                String.join(", ", ranking));
    String match =
        key.stream().map(i -> "t." + to.get(i) + " = s." + from.get(i)).collect(joining(" AND "));
    IntFunction<String> value =
        i ->
            windows == null
                ? "s." + from.get(i)
                : "IF(%s, t.%s, s.%s)"
                    .formatted(
                        RowWindows.outdated(mapping.columns().get(i).name()),
                        to.get(i),
                        from.get(i));
    String update =
        "WHEN MATCHED THEN UPDATE SET " + eachColumn(i -> to.get(i) + " = " + value.apply(i));
    return addColumns()
        + (windows == null
            ? merge(winners, match, update)
            : windows.around(merge(windows.withLater(winners), match, update), winners));
  }

  /** The staged rows, for a job that gives their schema to the table. */
  String select() {
    return "SELECT * FROM " + staging;
  }

  private String merge(String source, String match, String clause) {
    return "MERGE INTO %s AS t\nUSING %s AS s\nON %s\n%s\nWHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)"
        .formatted(table, source, match, clause, insertedColumns(), insertedValues());
  }

  private String addColumns() {
    return mapping.added().isEmpty()
        ? ""
        : mapping.added().stream()
            .map(column -> "ADD COLUMN IF NOT EXISTS " + column.definition())
            .collect(joining(", ", "ALTER TABLE " + table + " ", ";\n"));
  }

  private String replacedRows() {
    return partition == null ? "TRUE" : partition.condition("t", partition.by().type(tableColumns));
  }

  private String insertedColumns() {
    return (partition != null && partition.by().isByIngestion()
            ? Partitioning.INGESTION + ", "
            : "")
        + eachColumn(to::get);
  }

  private String insertedValues() {
    String time =
        partition != null && partition.by().isByIngestion()
            ? Partition.literal(partition.least(), SqlType.TIMESTAMP) + ", "
            : "";
    return time + eachColumn(i -> "s." + from.get(i));
  }

  private String eachColumn(IntFunction<String> text) {
    return IntStream.range(0, to.size()).mapToObj(text).collect(joining(", "));
  }

  private static List<String> quoted(List<TableColumn> columns) {
    return columns.stream().map(column -> ColumnNames.quote(column.name())).toList();
  }
}
