package dev.winnow.io.jdbc;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import dev.winnow.beam.Ledger;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Source;
import dev.winnow.io.source.Split;
import dev.winnow.io.source.Splits;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import java.math.RoundingMode;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** A table or a query, read in key ranges. The ranges share no snapshot. */
public final class JdbcSource implements Source {
  /**
   * How the rows are divided.
   *
   * @param key as the database has it, whatever {@code types} says
   * @param count 0 to derive it from the size
   * @param most the limit of a derived count
   */
  record Splitting(@Nullable SqlColumn key, int count, int most) {}

  /**
   * What the source touches.
   *
   * @param names as {@link Catalog#namesReadBy} gives them
   */
  record Footprint(Set<String> names, long bytes) {}

  private final Selection selection;
  private final List<SqlColumn> columns;
  private final Splitting splitting;
  private final Footprint footprint;

  JdbcSource(
      Selection selection, List<SqlColumn> columns, Splitting splitting, Footprint footprint) {
    this.selection = selection;
    this.columns = columns;
    this.splitting = splitting;
    this.footprint = footprint;
  }

  /**
   * Connects, and checks the table, columns and SQL that the settings name.
   *
   * @throws InvalidInputException if any is wrong
   */
  public static JdbcSource open(Settings settings) {
    return SourcePlanner.plan(settings);
  }

  @Override
  public String describe() {
    return selection.database().describe() + " " + selection.label();
  }

  @Override
  public Schema schema() {
    return Schema.of(Lists.transform(columns, SqlColumn::field));
  }

  @Override
  public long estimatedBytes() {
    return footprint.bytes;
  }

  @Override
  public List<Location> files() {
    return Stream.ofNullable(database().url().file()).toList();
  }

  @Override
  public boolean hasLiteralSecret() {
    return database().hasLiteralSecret();
  }

  @Override
  public boolean isOrdered() {
    return false;
  }

  @Override
  public List<Split> inputs(ReadRequest request) {
    return splitsOf(List.of(selection), request);
  }

  @Override
  public PCollection<Split> splits(Ledger ledger, ReadRequest request) {
    return Splits.spread(ledger, request, ranges(request), Long.MAX_VALUE);
  }

  /** The parts that workers read in parallel. */
  public List<Split> ranges(ReadRequest request) {
    long fitting = LongMath.divide(footprint.bytes, request.splitBytes(), RoundingMode.UP);
    int count = splitting.count > 0 ? splitting.count : (int) Math.min(splitting.most, fitting);
    if (splitting.key == null || count <= 1) {
      return inputs(request);
    }
    try (Session session = database().openOrRefuse(Database.Use.READ)) {
      return splitsOf(KeyRanges.split(session, selection, splitting.key, count), request);
    } catch (SQLException e) {
      throw SourcePlanner.unreadable(database(), describe(), e, "");
    }
  }

  /**
   * The greatest value of a column, or null if it has none.
   *
   * @throws InvalidInputException if it cannot be read
   */
  public @Nullable Object greatest(String name) {
    SqlColumn column = columns.get(schema().indexOf(name));
    if (column.getter() != SqlColumn.Getter.LOOSE
        && column.stored().kind() != column.field().type().kind()) {
      throw new InvalidInputException(
          "INVALID_SETTING",
          "The database does not order '" + name + "' as the type that types gives it",
          "Cast it in a query.");
    }
    try (Session session = database().openOrRefuse(Database.Use.READ);
        PreparedStatement statement =
            session.prepare(
                selection.select(
                    List.of(
                        column.fetching("MAX(" + session.quote(name) + ")", session.dialect()))));
        ResultSet rows = statement.executeQuery()) {
      return rows.next() ? column.get(rows, 1) : null;
    } catch (SQLException e) {
      throw SourcePlanner.unreadable(database(), describe(), e, "");
    } catch (RowException e) {
      throw new InvalidInputException(
          "UNREADABLE_SOURCE",
          "Cannot read the greatest " + name + ": " + e.reason(),
          "Leave that row out with where.");
    }
  }

  /** This source with at least the rows whose value is null or within the bounds, both included. */
  public JdbcSource within(String name, @Nullable Object least, @Nullable Object greatest) {
    // SQLite compares times as text, which may be spelled in several ways.
    if (greatest == null
        || (greatest instanceof Temporal && database().dialect() == Dialect.SQLITE)) {
      return this;
    }
    try (Session session = database().openOrRefuse(Database.Use.READ)) {
      String column = session.quote(name);
      Sql range =
          least == null ? Sql.of(" <= ?", greatest) : Sql.of(" BETWEEN ? AND ?", least, greatest);
      return new JdbcSource(
          selection.where(range.within(column, " OR " + column + " IS NULL")),
          columns,
          splitting,
          footprint);
    } catch (SQLException e) {
      throw SourcePlanner.unreadable(database(), describe(), e, "");
    }
  }

  Database database() {
    return selection.database();
  }

  Set<String> names() {
    return footprint.names;
  }

  private List<Split> splitsOf(List<Selection> parts, ReadRequest request) {
    List<SqlColumn> used =
        columns.stream().filter(column -> request.columns().contains(column.name())).toList();
    return IntStream.range(0, parts.size())
        .<Split>mapToObj(
            i -> new JdbcSplit(parts.get(i), used, request.number(), i, parts.size() == 1))
        .toList();
  }
}
