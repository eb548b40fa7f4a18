package dev.winnow.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TimePartitioning;
import dev.winnow.io.bigquery.fake.FakeBigQuery;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** Jobs that write BigQuery, on the fake. */
public final class BigQuerySinkTest {
  private static final String TABLE = "shop.data.sales";
  private static final String EVERY_TYPE =
      "id INT64, f STRING, Mixed_Case BOOL, ratio FLOAT64, raw BYTES, price NUMERIC, wide BIGNUMERIC,"
          + " day DATE, clock TIME, local DATETIME, moment TIMESTAMP, doc JSON, tags ARRAY<STRING>,"
          + " lines ARRAY<STRUCT<sku STRING, sizes ARRAY<INT64>, doc JSON>>";

  @Rule public final Workspace work = new Workspace();
  @Rule public final FakeBigQuery bigQuery = new FakeBigQuery();

  @Test
  public void fillsBothOutputsAndReplacesThemOnARerun() throws IOException {
    String[] errors = {"--set=errors.uri=bigquery:shop.data.rejected"};
    load("id,name\n1,a\nx,b\n3,c\n", "set-type :id long", "", errors).succeeded();

    assertThat(bigQuery.columns(TABLE)).isEqualTo("id INT64, name STRING");
    assertThat(bigQuery.rows(TABLE)).containsExactly("1|a", "3|c");
    assertThat(bigQuery.rows("shop.data.rejected"))
        .singleElement()
        .asString()
        .contains("in.csv|3|clean|", "NOT_A_NUMBER");
    assertThat(bigQuery.created())
        .filteredOn(table -> table.getTableReference().getTableId().startsWith("_winnow_"))
        .hasSize(2)
        .allMatch(table -> table.getExpirationTime() > System.currentTimeMillis());

    load("id,name\n4,d\n", "set-type :id long", "", errors).succeeded();

    assertThat(bigQuery.rows(TABLE)).containsExactly("4|d");
    assertThat(bigQuery.rows("shop.data.rejected")).isEmpty();
    assertThat(bigQuery.tableNames()).containsExactly("shop.data.rejected", TABLE);
    assertThat(work.files("temp")).isEmpty();
  }

  /** Dates load as dates, and timestamps keep their microseconds. */
  @Test
  public void loadsEveryTypeExactly() throws IOException {
    copyEveryType("load", "--runner=DirectRunner");

    JobConfigurationLoad load =
        bigQuery.jobs().stream()
            .map(job -> job.getConfiguration().getLoad())
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow();
    assertThat(load.getUseAvroLogicalTypes()).isTrue();
    assertThat(load.getDecimalTargetTypes()).containsExactly("NUMERIC", "BIGNUMERIC");
    assertThat(load.getDestinationTable().getTableId()).startsWith("_winnow_");
  }

  @Test
  public void streamsEveryTypeExactly() throws IOException {
    copyEveryType("storage", "--runner=DirectRunner");

    assertThat(bigQuery.jobs()).allMatch(job -> job.getConfiguration().getLoad() == null);
  }

  @Test
  public void commitsOnFlinkOnlyAfterBothMethodsHaveStaged() throws IOException {
    load(
            "id\n1\nx\n",
            "set-type :id long",
            "",
            "--runner=FlinkRunner",
            "--set=errors.uri=bigquery:shop.data.rejected",
            "--set=errors.method=storage")
        .succeeded();

    assertThat(bigQuery.rows(TABLE)).containsExactly("1");
    assertThat(bigQuery.rows("shop.data.rejected")).hasSize(1);
  }

  @Test
  public void upsertKeepsTheValuesOfLaterWindows() throws IOException {
    String upsert = "mode: upsert, key: [n, k]";
    load("k,n,a,b\nx,1,x5,x5\ny,1,y5,y5\nz,1,z5,z5", "", upsert, "--date=2024-05-05").succeeded();
    load("k,n,a\ny,1,y6", "", upsert, "--date=2024-05-06").succeeded();
    bigQuery.delete(TABLE, "k = 'z'");

    load("b,a,n,k\nx3,x3,1,x\nx3,x3,2,x\nz3,z3,1,z", "", upsert, "--date=2024-05-03").succeeded();
    assertThat(bigQuery.rows(TABLE))
        .containsExactly("x|1|x5|x5", "x|2|x3|x3", "y|1|y6|y5", "z|1|z3|z3");

    load("k,n,a,b\nz,1,z4,z4\nx,1,x4,x4", "", upsert, "--date=2024-05-04").succeeded();
    load("k,n,a,b\ny,1,again,again", "", upsert, "--date=2024-05-05").succeeded();
    load("k,n,a,b\nz,1,z3,z3", "", upsert, "--date=2024-05-03").succeeded();
    assertThat(bigQuery.rows(TABLE))
        .containsExactly("x|1|x5|x5", "x|2|x3|x3", "y|1|y6|again", "z|1|z4|z4");
  }

  @Test
  public void replacingKeepsLabelsAndDescriptions() throws IOException {
    Table table =
        bigQuery
            .create(TABLE, "id INT64, name STRING")
            .setLabels(Map.of("team", "sales"))
            .setDescription("All sales");
    table.getSchema().getFields().get(0).setDescription("The sale's number");
    bigQuery.insert(TABLE, "(1, 'old'), (2, 'old')");

    load("id,name\n7,new\n", "", "mode: replace").succeeded();

    assertThat(bigQuery.rows(TABLE)).containsExactly("7|new");
    assertThat(bigQuery.table(TABLE)).isSameAs(table);
    assertThat(table.getLabels()).isEqualTo(Map.of("team", "sales"));
    assertThat(table.getSchema().getFields().get(0).getDescription())
        .isEqualTo("The sale's number");
    assertThat(bigQuery.queries()).last().asString().startsWith("MERGE INTO `shop.data.sales`");
  }

  @Test
  public void aNullForARequiredColumnFailsOnlyItsRow() throws IOException {
    bigQuery.create(TABLE, "id INT64 NOT NULL, name STRING, untouched DATE");

    load("id,name\n1,a\n,b\n3,c\n", "", "mode: append").succeeded();

    assertThat(bigQuery.rows(TABLE)).containsExactly("1|a|null", "3|c|null");
    assertThat(errors()).containsExactly("3 NULL_VALUE id: The table requires a value");
    assertThat(work.summary("summary.json").written()).isEqualTo(2);
  }

  @Test
  public void reloadingOneDayLeavesTheOthers() throws IOException {
    loadDay("2024-05-01", "2024-05-01,a\n2024-05-01,b\n");
    loadDay("2024-05-02", "2024-05-02,c\n2024-05-02,d\n2024-05-02,e\n");
    loadDay("2024-05-02", "2024-05-02,f\n2024-05-03,late\n");

    assertThat(bigQuery.rows(TABLE))
        .containsExactly("2024-05-01|a", "2024-05-01|b", "2024-05-02|f");
    assertThat(errors())
        .containsExactly("3 OUT_OF_RANGE day: 2024-05-03 is outside the partition 2024-05-02");
    assertThat(bigQuery.table(TABLE).getTimePartitioning())
        .isEqualTo(new TimePartitioning().setType("DAY").setField("day"));
    assertThat(bigQuery.table(TABLE).getClustering().getFields()).containsExactly("name");

    loadDay("2024-05-02", "");

    assertThat(bigQuery.rows(TABLE)).containsExactly("2024-05-01|a", "2024-05-01|b");
  }

  @Test
  public void keepsTheTableWhenEveryRowFails() throws IOException {
    bigQuery.create(TABLE, "id INT64");
    bigQuery.insert(TABLE, "(1)");

    assertThat(load("id\nx\ny\n", "", "mode: replace").exited(1).err())
        .contains("Every row failed");

    assertThat(bigQuery.rows(TABLE)).containsExactly("1");
    assertThat(errors()).hasSize(2);
  }

  @Test
  public void letsTheDataDecideTheColumns() throws IOException {
    work.write(
        "in.jsonl",
        """
        {"id": 1, "sale price": 2.5}
        {"id": 2, "tags": ["a"]}
        {"id": 3, "tags": [0.12345678901234567890123]}
        """);

    run("uri: in.jsonl", "", "").succeeded();

    assertThat(bigQuery.columns(TABLE)).isEqualTo("id INT64, sale_price FLOAT64, tags JSON");
    assertThat(bigQuery.rows(TABLE)).containsExactly("1|2.5|null", "2|null|[\"a\"]");
    assertThat(errors()).singleElement().asString().startsWith("3 OUT_OF_RANGE tags: ");
  }

  @Test
  public void sendsRowsThatTheWriteApiRefusesToErrors() throws IOException {
    bigQuery.refuseStreamed(row -> "b".equals(row.get("name")));

    load("id,name\n1,a\n2,b\n", "", "method: storage").succeeded();

    assertThat(bigQuery.rows(TABLE)).containsExactly("1|a");
    assertThat(work.jsonLines("errors.jsonl").get(0).get("record").getAsString())
        .isEqualTo("{\"id\":\"2\",\"name\":\"b\"}");
    assertThat(work.summary("summary.json"))
        .extracting("read", "written", "errors")
        .containsExactly(2L, 1L, 1L);
  }

  @Test
  public void refusesAForeignTableBeforeTheRun() throws IOException {
    bigQuery.create(TABLE, "id INT64");
    bigQuery.insert(TABLE, "(1)");

    assertThat(load("id\n2\n", "", "").exited(2).err())
        .contains("it has rows, and Winnow did not create it", "State mode:");
    assertThat(bigQuery.jobs()).isEmpty();
  }

  @Test
  public void refusesToLoadFromALocalFolder() throws IOException {
    bigQuery.loadOnlyFromBuckets();

    assertThat(load("id\n2\n", "", "").exited(2).err())
        .contains("load jobs need a folder on Cloud Storage", "--tempLocation=gs://");
    assertThat(bigQuery.tableNames()).isEmpty();
  }

  private void copyEveryType(String method, String runner) throws IOException {
    bigQuery.create("shop.data.everything", EVERY_TYPE);
    bigQuery.insert(
        "shop.data.everything",
        """
        (1, 'Köln', true, 0.1, '00ff', 12345678901234567890123456789.123456789,
         '12345678901234567890123456789012345678.12345678901234567890123456789012345678',
         '1970-01-11', '00:15:00.000001', '2024-03-10 02:30:00', '2021-06-01 08:00:00.123456',
         '{"a":[1,2.5]}', ['x', 'y'], [{'sku': 's', 'sizes': [1, 2], 'doc': '{"b":true}'}]),
        (-9223372036854775808, '', false, 1e300, '', -0.000000001, '-1', '0001-01-01', '23:59:59.999999',
         '9999-12-31 23:59:59.999999', '1600-01-01 00:00:00.000001', '"text"', [], []),
        (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, [], [])
        """);

    run("uri: 'bigquery:shop.data.everything'", "", "method: " + method, runner).succeeded();

    assertThat(errors()).isEmpty();
    assertThat(bigQuery.columns(TABLE)).isEqualTo(EVERY_TYPE);
    assertThat(bigQuery.rows(TABLE))
        .isEqualTo(bigQuery.rows("shop.data.everything"))
        .anyMatch(
            row -> row.contains("|1970-01-11|") && row.contains("|2021-06-01 08:00:00.123456|"));
  }

  private void loadDay(String day, String lines) throws IOException {
    work.write("in.csv", "day,name\n" + lines);
    run(
            "uri: in.csv",
            "schema: { day: date, name: string }",
            "partitionBy: day, clusterBy: name, partition: " + day)
        .succeeded();
  }

  private Workspace.Outcome load(String csv, String directive, String sink, String... options)
      throws IOException {
    work.write("in.csv", csv);
    return run(
        "uri: in.csv", directive.isEmpty() ? "" : "directives: '" + directive + "'", sink, options);
  }

  private Workspace.Outcome run(String source, String step, String sink, String... options)
      throws IOException {
    work.write(
        "job.yaml",
        """
        sources: { in: { %s } }
        steps: { %s }
        sinks: { out: { from: %s, uri: "bigquery:%s", %s } }
        errors: { uri: errors.jsonl }
        """
            .formatted(
                source,
                step.isEmpty() ? "" : "clean: { from: in, " + step + " }",
                step.isEmpty() ? "in" : "clean",
                TABLE,
                sink));
    List<String> command =
        new ArrayList<>(
            List.of("run", "~/job.yaml", "--tempLocation=~/temp", "--summary=~/summary.json"));
    command.addAll(List.of(options));
    return work.winnow(command.toArray(String[]::new));
  }

  private List<String> errors() throws IOException {
    return work.jsonLines("errors.jsonl").stream()
        .map(
            error ->
                Stream.of("line", "code", "message")
                    .map(key -> error.get(key).getAsString())
                    .collect(joining(" ")))
        .toList();
  }
}
