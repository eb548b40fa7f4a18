package dev.winnow.io.bigquery.fake;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableRow;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.cloud.bigquery.storage.v1.CreateReadSessionRequest;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.beam.sdk.io.gcp.testing.FakeDatasetService;
import org.junit.rules.ExternalResource;

/**
 * A JUnit rule: while it runs, {@code bigquery:} URIs in this JVM lead here. It starts with the
 * empty dataset {@code shop.data} in {@link #LOCATION}. Tables are named {@code
 * project.dataset.table}.
 */
public final class FakeBigQuery extends ExternalResource {
  public static final String LOCATION = "europe-west3";
  private static volatile FakeBigQuery running;

  volatile boolean loadsLocalFiles = true;
  FakeTables tables;
  FakeJobs jobs;
  FakeReads reads;
  private DuckRows rows;

  static FakeBigQuery running() {
    checkState(running != null, "This test has no FakeBigQuery rule");
    return running;
  }

  @Override
  protected void before() throws Exception {
    FakeDatasetService.setUp();
    rows = new DuckRows();
    tables = new FakeTables(rows);
    jobs = new FakeJobs(tables, rows);
    reads = new FakeReads(tables, rows);
    tables.createDataset("shop", "data", LOCATION, null, null);
    running = this;
  }

  @Override
  protected void after() {
    running = null;
    rows.close();
  }

  /**
   * Creates a table, and returns its metadata, which the test may go on changing.
   *
   * @param columns as in {@code id INT64 NOT NULL, tags ARRAY<STRING(5)>}
   */
  @CanIgnoreReturnValue
  public Table create(String name, String columns) throws IOException {
    Table table =
        new Table()
            .setTableReference(FakeTables.reference(name))
            .setSchema(new TableSchema().setFields(ColumnDefinitions.parse(columns)));
    tables.createTable(table);
    return table;
  }

  /** Adds rows, given as in SQL's {@code VALUES}. Bytes are hexadecimal text. */
  public void insert(String name, String values) throws IOException {
    rows.execute("INSERT INTO `" + name + "` VALUES " + values);
  }

  public void delete(String name, String condition) throws IOException {
    rows.execute("DELETE FROM `" + name + "` WHERE " + condition);
  }

  /** The metadata, or null if there is no such table. */
  public Table table(String name) throws IOException {
    return tables.find(FakeTables.reference(name));
  }

  /** The columns as {@link #create} takes them. */
  public String columns(String name) throws IOException {
    return ColumnDefinitions.format(table(name).getSchema().getFields());
  }

  /** The rows, sorted, each as its values with {@code |} between them. Nested values are JSON. */
  public List<String> rows(String name) throws IOException {
    return rows.select(name, table(name).getSchema().getFields(), "TRUE").stream()
        .map(
            row ->
                row.asMap().values().stream()
                    .map(value -> value.isJsonPrimitive() ? value.getAsString() : value.toString())
                    .collect(joining("|")))
        .sorted()
        .toList();
  }

  /** The names of all tables, staging tables too. */
  public Set<String> tableNames() {
    return new TreeSet<>(tables.names);
  }

  /** Every table that was ever created. */
  public List<Table> created() {
    return List.copyOf(tables.created);
  }

  /** All jobs in the order of their start. */
  public List<Job> jobs() {
    return jobs.all();
  }

  /** The SQL of all query jobs. */
  public List<String> queries() {
    return jobs().stream()
        .map(job -> job.getConfiguration().getQuery())
        .filter(Objects::nonNull)
        .map(query -> query.getQuery())
        .toList();
  }

  public List<CreateReadSessionRequest> readSessions() {
    return List.copyOf(reads.requests);
  }

  /** How many rows the read streams have handed out. */
  public long rowsServed() {
    return reads.served.get();
  }

  /** Runs the action before each job, and before a table is made or dropped. It may throw. */
  public void beforeEachChange(Runnable action) {
    tables.beforeChange = action;
  }

  public void dropAll() throws IOException, InterruptedException {
    for (String name : tableNames()) {
      tables.deleteTable(FakeTables.reference(name));
    }
  }

  /** Makes load jobs read only from Cloud Storage, as the real ones do. */
  public void loadOnlyFromBuckets() {
    loadsLocalFiles = false;
  }

  /** Makes the next jobs that would change a table fail for these reasons, one each. */
  public void failCommits(String... reasons) {
    jobs.failures.addAll(List.of(reasons));
  }

  /** Makes load jobs report success and load nothing. */
  public void loseLoads() {
    jobs.losesLoads = true;
  }

  /** Makes the Storage Write API refuse such rows. */
  public void refuseStreamed(Predicate<TableRow> refused) {
    tables.setShouldFailRow(refused::test);
  }

  /** Makes look-ups of tables wait until they are interrupted. */
  public void stopAnswering() {
    tables.answers = false;
  }
}
