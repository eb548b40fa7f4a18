package dev.winnow.io.jdbc;

import com.google.common.collect.Maps;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.sink.Committer;
import dev.winnow.io.sink.Sink;
import dev.winnow.io.sink.StageRequest;
import dev.winnow.io.sink.WindowStamp;
import dev.winnow.io.source.Source;
import dev.winnow.text.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * A table. Workers stage rows in a scratch table; one step rehearses the load to learn which rows
 * the table refuses; and the commit repeats what succeeded in one transaction.
 */
public final class JdbcSink implements Sink {
  private final Target target;
  private final Database database;

  private JdbcSink(Target target) {
    this.target = target;
    this.database = target.database();
  }

  public static JdbcSink open(Settings settings) {
    Database database = Database.of(settings);
    Map<String, WriteMode> modes =
        Maps.uniqueIndex(List.of(WriteMode.values()), WriteMode::toString);
    WriteMode mode = settings.has("mode") ? settings.choice("mode", modes, WriteMode.APPEND) : null;
    Target target =
        new Target(
            database,
            settings.text("table"),
            mode,
            settings.texts("key"),
            WindowStamp.of(settings));
    if (target.key().isEmpty() == (mode != null && mode.isKeyed())) {
      throw settings.invalid(
          "key", "The modes upsert, update and delete need it, and no other takes it.");
    }
    if (database.dialect() == Dialect.OTHER) {
      throw target.refusal(
          "Winnow only reads this kind of database",
          "It writes to PostgreSQL, MariaDB, MySQL, H2 and SQLite.");
    }
    if (database.url().isInMemory()) {
      throw target.refusal("a database in memory would lose the rows", "Name a file.");
    }
    return new JdbcSink(target);
  }

  @Override
  public String describe() {
    return target.describe();
  }

  @Override
  public boolean hasLiteralSecret() {
    return database.hasLiteralSecret();
  }

  @Override
  public List<Problem> check(Schema planned) {
    target.checkKey(planned);
    if (database.isMissingFile()) {
      target.checkCreation(planned);
      return List.of();
    }
    try (Session session = database.openOrRefuse(Database.Use.READ)) {
      Catalog catalog = new Catalog(session);
      TableName table = catalog.resolve(target.table());
      if (catalog.exists(table)) {
        var unusedMode = target.modeFor(session, table);
        var unusedColumns = target.columnsFor(session, table, planned);
      } else {
        target.checkCreation(planned);
      }
      return List.of();
    } catch (SQLException e) {
      throw target.refusal(database.reason(e), "");
    }
  }

  @Override
  public boolean replacesInputOf(Source source) {
    if (!(source instanceof JdbcSource input)
        || input.database().dialect() != database.dialect()
        || database.isMissingFile()) {
      return false;
    }
    try (Session session = database.openOrRefuse(Database.Use.READ);
        Session reading = input.database().openOrRefuse(Database.Use.READ)) {
      Catalog catalog = new Catalog(session);
      TableName table = catalog.resolve(target.table());
      String owner = catalog.owner(table);
      boolean named =
          input.names().contains(Field.key(owner + "." + table.name()))
              || (input.names().contains(Field.key(table.name()))
                  && owner.equals(new Catalog(reading).owner(new TableName(null, table.name()))));
      return named
          && catalog.exists(table)
          && database.identity(session).equals(input.database().identity(reading))
          && target.modeFor(session, table) == WriteMode.REPLACE;
    } catch (SQLException | IOException e) {
      throw target.refusal(database.reason(e), "");
    }
  }

  @Override
  public String stamp() throws IOException {
    try (Session session = database.open(Database.Use.READ)) {
      return session.text(
          Sql.of(
              "SELECT COUNT(*) FROM "
                  + session.quote(new Catalog(session).resolve(target.table()))));
    } catch (SQLException e) {
      throw database.failure("count the rows of " + describe(), e);
    }
  }

  @Override
  public Closeable claim() {
    try {
      return TableClaim.take(target);
    } catch (IOException e) {
      throw target.refusal(e.toString(), "");
    }
  }

  @Override
  public Committer stage(Ledger ledger, StageRequest request) {
    String node = request.node();
    PCollectionView<Schema> schema = request.rows().get(0).schema();
    PCollectionView<List<Load>> loads =
        ledger
            .apply(
                node + "/Prepare",
                ledger.create(node + "/Start", List.of(""), StringUtf8Coder.of()),
                new PrepareFn(target, request, schema),
                SerializableCoder.of(Load.class),
                Stream.ofNullable(schema).toList())
            .main()
            .apply(node + "/Prepared", View.asList());
    Coder<KV<String, Chunk>> coder =
        KvCoder.of(StringUtf8Coder.of(), SerializableCoder.of(Chunk.class));
    PCollection<KV<String, Iterable<Chunk>>> chunks =
        ledger
            .apply(
                node + "/Stage", request.allRows(), new StageFn(node, loads), coder, List.of(loads))
            .main()
            .apply(node + "/Gather", GroupByKey.create());
    var unused =
        ledger.apply(
            node + "/Rehearse",
            chunks,
            new RehearseFn(node, loads),
            VoidCoder.of(),
            List.of(loads));
    return new TableCommitter(node, target, request.run());
  }
}
