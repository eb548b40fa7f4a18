package dev.winnow.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.winnow.io.bigquery.fake.FakeBigQuery;
import dev.winnow.it.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/**
 * The fake lives in the run's process, so no process is killed. From a seeded call on it takes no
 * further change, which leaves BigQuery as a kill at that moment would.
 */
public class BigQueryKillTest {
  private static final String DATASET = "shop.data.";
  private static final ImmutableMap<String, String> BEFORE =
      ImmutableMap.of(
          "upserted", "a|1 c|3", "replaced", "a|1 c|3", "added", "a|1 c|3", "created", "");
  private static final ImmutableMap<String, String> AFTER =
      ImmutableMap.of(
          "upserted", "a|4 b|5 c|3",
          "replaced", "a|4 b|5",
          "added", "a|1 a|4 b|5 c|3",
          "created", "a|4 b|5");

  @Rule public final Workspace work = new Workspace();
  @Rule public final FakeBigQuery bigQuery = new FakeBigQuery();

  @Before
  public void writeJob() throws IOException {
    work.write("in.csv", "k,v\na,4\nb,5\n");
    work.write(
        "job.yaml",
        """
        sources: { in: { uri: in.csv } }
        sinks:
          upserted: { from: in, uri: "bigquery:shop.data.upserted", mode: upsert, key: k }
          created: { from: in, uri: "bigquery:shop.data.created" }
          added: { from: in, uri: "bigquery:shop.data.added", mode: append }
          replaced: { from: in, uri: "bigquery:shop.data.replaced", mode: replace }
        """);
  }

  @Test
  public void everyMomentIsWholeAndARerunIsExact() throws Exception {
    List<Map<String, String>> moments = new CopyOnWriteArrayList<>();
    reset();
    bigQuery.beforeEachChange(() -> moments.add(rows()));
    run().succeeded();
    assertThat(rows()).isEqualTo(AFTER);
    moments.forEach(BigQueryKillTest::assertWhole);
    assertThat(Set.copyOf(moments)).hasSize(1 + AFTER.size());
    Set<String> tidy = bigQuery.tableNames();

    for (int moment : Seeds.pick(1, moments.size(), "BigQuery")) {
      reset();
      AtomicInteger changes = new AtomicInteger();
      bigQuery.beforeEachChange(
          () -> {
            if (changes.getAndIncrement() >= moment) {
              throw new IllegalStateException("The process is dead");
            }
          });
      run().exited(1);
      Map<String, String> expected = Maps.newHashMap(AFTER);
      assertWhole(rows());
      if (rows().get("added").equals(AFTER.get("added"))) {
        expected.put("added", "a|1 a|4 a|4 b|5 b|5 c|3");
      }

      bigQuery.beforeEachChange(() -> {});
      run().succeeded();
      assertThat(rows()).as("after change %s", moment).isEqualTo(expected);
      for (String left : Sets.difference(bigQuery.tableNames(), tidy)) {
        assertThat(bigQuery.table(left).getExpirationTime()).as(left).isNotNull();
      }
    }
  }

  @Test
  public void loadFilesGoWhenTheirStagingTableHasExpired() throws Exception {
    work.write(
        "job.yaml",
        "sources: { in: { uri: in.csv } }\nsinks: { out: { from: in, uri: 'bigquery:shop.data.t' } }");
    bigQuery.beforeEachChange(
        () -> {
          if (hasLoadFiles()) {
            throw new IllegalStateException("The process is dead");
          }
        });
    run().exited(1);
    List<String> young = work.files("temp");
    assertThat(young).isNotEmpty();
    work.write("temp/" + young.get(0).replaceFirst("/\\d{4}", "/2020"), "old");
    work.write("temp/winnow-loads/mine.txt", "not Winnow's");

    bigQuery.beforeEachChange(() -> {});
    run().succeeded();

    Files.delete(work.path("temp/winnow-loads/mine.txt"));
    assertThat(work.files("temp")).as("their run may be alive").isEqualTo(young);
  }

  private boolean hasLoadFiles() {
    return Files.exists(work.path("temp/winnow-loads"));
  }

  private Workspace.Outcome run() {
    return work.winnow(
        "run", "~/job.yaml", "--date=2024-05-01", "--tempLocation=~/temp", "--targetParallelism=1");
  }

  private void reset() throws IOException, InterruptedException {
    bigQuery.beforeEachChange(() -> {});
    bigQuery.dropAll();
    for (String table : List.of("upserted", "replaced", "added")) {
      bigQuery.create(DATASET + table, "k STRING, v STRING");
      bigQuery.insert(DATASET + table, "('a', '1'), ('c', '3')");
    }
  }

  private static void assertWhole(Map<String, String> tables) {
    tables.forEach(
        (table, rows) -> assertThat(rows).as(table).isIn(BEFORE.get(table), AFTER.get(table)));
  }

  /** A new table is there, empty, just before it gets its rows. */
  private Map<String, String> rows() {
    return Maps.toMap(
        AFTER.keySet(),
        table -> {
          try {
            return bigQuery.table(DATASET + table) == null
                ? ""
                : String.join(" ", bigQuery.rows(DATASET + table));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
