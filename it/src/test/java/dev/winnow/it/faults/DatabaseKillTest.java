package dev.winnow.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.winnow.io.jdbc.Database;
import dev.winnow.it.Workspace;
import dev.winnow.it.jdbc.Engine;
import dev.winnow.it.jdbc.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/**
 * A process that loads a table in each mode is stopped before every statement and commit. Each
 * table must then be whole, and after a kill there the same command gives the exact result.
 */
@RunWith(Parameterized.class)
public class DatabaseKillTest {
  /** A table and its rows: at first, after a run, and after another. */
  private record Load(String table, String keys, String before, String after, String repeated) {}

  /** No more than a run has before its first commit, and than most commits have. */
  private static final int STAGING_STOPS = 80;

  private static final int COMMIT_STOPS = 5;
  private static final String SCRATCH = "winnow_(?!.*_windows_).*";
  private static final String EARLIER = "a=1 b=2 c=3";
  private static final ImmutableList<Load> LOADS =
      ImmutableList.of(
          load("updated", "mode: update, key: k", "a=5 b=6 c=3"),
          load("deleted", "mode: delete, key: k", "c=3"),
          load("upserted", "mode: upsert, key: k", "a=5 b=6 c=3 d=7"),
          load("replaced", "mode: replace", "a=4 a=5 b=6 d=7"),
          new Load("created", "", "missing", "a=4 a=5 b=6 d=7", "a=4 a=5 b=6 d=7"),
          new Load(
              "added",
              "mode: append",
              EARLIER,
              "a=1 a=4 a=5 b=2 b=6 c=3 d=7",
              "a=1 a=4 a=4 a=5 a=5 b=2 b=6 b=6 c=3 d=7 d=7"));

  private static final ImmutableMap<String, String> STATEMENTS =
      ImmutableMap.of(
          "dev.winnow.io.jdbc.Session", "execute|close",
          "org.postgresql.jdbc.PgConnection", "commit",
          "org.mariadb.jdbc.Connection", "commit",
          "org.sqlite.SQLiteConnection", "commit");

  @Rule public final Workspace work = new Workspace();
  @Parameterized.Parameter public Engine engine;

  private TestDatabase database;
  private Connection reader;

  @Parameterized.Parameters(name = "{0}")
  public static List<Engine> engines() {
    return List.of(Engine.POSTGRESQL, Engine.MARIADB, Engine.SQLITE);
  }

  private static Load load(String table, String keys, String after) {
    return new Load(table, keys, EARLIER, after, after);
  }

  @Before
  public void writeJob() throws Exception {
    database = engine.create(work);
    reader = database.connect();
    work.write("in.csv", "k,v\na,4\nb,6\nd,7\na,5\n");
    StringBuilder job = new StringBuilder("sources: { in: { uri: in.csv } }\nsinks:\n");
    for (Load load : LOADS) {
      job.append(
          "  %s: %s\n"
              .formatted(
                  load.table, database.yaml("from: in, table: " + load.table + ", " + load.keys)));
    }
    work.write("job.yaml", job + "errors: { uri: out/errors.jsonl }");
  }

  @After
  public void disconnect() throws SQLException {
    if (reader != null) {
      reader.close();
    }
  }

  @Test
  public void everyMomentIsWhole() throws Exception {
    Seeds.assumeFurtherRounds();
    reset();
    Set<Long> published = new HashSet<>();
    try (Child child = start()) {
      while (child.runToStop()) {
        published.add(published());
      }
      child.exits(0);
    }
    assertThat(published).hasSize(LOADS.size() + 1);
  }

  @Test
  public void killWhileStaging() throws Exception {
    Seeds.assumeFurtherRounds();
    for (int stop : Seeds.pick(1, STAGING_STOPS, "staging " + engine)) {
      killAndRerun(0, stop);
    }
  }

  @Test
  public void killWhilePublishing() throws Exception {
    if (engine == Engine.SQLITE) {
      // KillTest has such a table in every build.
      Seeds.assumeFurtherRounds();
    }
    for (int stop : Seeds.pick(1, (LOADS.size() - 1) * COMMIT_STOPS, "publishing " + engine)) {
      killAndRerun(1 + stop / COMMIT_STOPS, stop % COMMIT_STOPS);
    }
  }

  /** Kills the process some stops after it has published so many tables. */
  private void killAndRerun(int tables, int furtherStops) throws Exception {
    reset();
    try (Child child = start()) {
      for (int left = furtherStops; left >= 0; left -= published() >= tables ? 1 : 0) {
        assertThat(child.runToStop()).isTrue();
      }
      child.kill();
    }
    String moment = "a kill %s stops after %s tables".formatted(furtherStops, tables);

    Map<String, String> expected = new TreeMap<>();
    for (Load load : LOADS) {
      expected.put(load.table, assertWhole(load).equals(load.after) ? load.repeated : load.after);
    }
    work.winnow(command()).succeeded();
    expected.forEach(
        (table, rows) -> assertThat(rows(table)).as("%s after %s", table, moment).isEqualTo(rows));
    assertThat(tables()).as(moment).noneMatch(name -> name.matches(SCRATCH));

    // The notes on the window must have survived with its rows.
    work.write("early.csv", "k,v\na,0\n");
    work.write(
        "early.yaml",
        "sources: { in: { uri: early.csv } }\nsinks:\n  a: %s\n  b: %s"
            .formatted(
                database.yaml("from: in, table: upserted, mode: upsert, key: k"),
                database.yaml("from: in, table: deleted, mode: upsert, key: k")));
    work.winnow("run", "~/early.yaml", "--date=2024-05-01").succeeded();
    assertThat(rows("upserted") + rows("deleted")).doesNotContain("a=0");
  }

  private Child start() throws Exception {
    return new Child(work, STATEMENTS, command());
  }

  private static String[] command() {
    return new String[] {"run", "~/job.yaml", "--date=2024-05-02", "--targetParallelism=1"};
  }

  private void reset() throws Exception {
    for (String table : tables()) {
      database.execute("DROP TABLE " + table);
    }
    for (Load load : LOADS) {
      if (load.before.equals(EARLIER)) {
        database.execute(
            "CREATE TABLE %s (k VARCHAR(9), v VARCHAR(9))".formatted(load.table),
            "INSERT INTO %s VALUES ('a', '1'), ('b', '2'), ('c', '3')".formatted(load.table));
      }
    }
  }

  /** How many tables have their new rows. The others must have their old ones. */
  private long published() {
    return LOADS.stream().filter(load -> assertWhole(load).equals(load.after)).count();
  }

  private String assertWhole(Load load) {
    String rows = rows(load.table);
    assertThat(rows).as(load.table).isIn(load.before, load.after);
    return rows;
  }

  private String rows(String table) {
    try {
      return String.join(
              " ", TestDatabase.query(reader, "SELECT k, v FROM " + table + " ORDER BY k, v"))
          .replace('|', '=');
    } catch (SQLException e) {
      assertThat(e.getMessage()).containsPattern("does not exist|doesn't exist|no such table");
      return "missing";
    }
  }

  private List<String> tables() throws IOException {
    return Database.of(database.settings(work, "")).tables();
  }
}
