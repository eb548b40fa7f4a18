package dev.winnow.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.Rule;
import org.junit.Test;

/**
 * A Parquet folder writes parts before the data has settled their schema. A single file waits for
 * that, and the two must hold the same.
 */
public class DraftTest {
  /** Rows that are enough for a part to be started. */
  private static final int MANY = 1500;

  private static final String PADDING = "\"padding\":\"" + "x".repeat(3000) + "\"";

  /** Kinds of values. An empty one leaves the member out. */
  private static final List<Function<Random, String>> KINDS =
      List.of(
          random -> "",
          random -> "null",
          random -> Integer.toString(random.nextInt()),
          random -> Long.toString(random.nextLong() >> 4),
          random -> random.nextInt(1000) + "." + random.nextInt(100),
          random -> random.nextInt(9) + ".5e" + (random.nextInt(60) - 30),
          random -> Boolean.toString(random.nextBoolean()),
          random -> List.of("\"\"", "\" \"", "\"7\"", "\"é\\n\"").get(random.nextInt(4)),
          random -> "[" + random.nextInt(5) + ",{\"a\":1.10}]");

  @Rule public final Workspace work = new Workspace();
  private final DuckDb duck = new DuckDb(work);

  @Test
  public void eachKindOfColumnWidensToEachOther() throws IOException, SQLException {
    Random random = new Random(1);
    writeRows(
        MANY + 50,
        row -> {
          StringJoiner members = new StringJoiner(",");
          for (int early = 0; early < KINDS.size(); early++) {
            for (int late = 0; late < KINDS.size(); late++) {
              String value = KINDS.get(row < MANY ? early : late).apply(random);
              if (!value.isEmpty()) {
                members.add("\"c" + early + late + "\":" + (random.nextInt(9) > 0 ? value : null));
              }
            }
          }
          return members.toString();
        });

    assertFolderHoldsWhatAFileDoes("parse-as-json :body");

    assertThat(parts()).as("the draft, and the rows that did not fit it").hasSize(2);
  }

  @Test
  public void draftsOfOtherOrderAndSpellingAgreeOnFlink() throws IOException, SQLException {
    writeRows(
        4 * MANY,
        row ->
            row < MANY ? "\"a\":1,\"name\":\"x\"" : "\"NAME\":\"y" + row + "\",\"b\":2.5,\"a\":2");

    assertFolderHoldsWhatAFileDoes(
        "parse-as-json :body", "--runner=FlinkRunner", "--split-bytes=4500000");
  }

  @Test
  public void wholeNumberAmongFractionsKeepsItsSpelling() throws IOException, SQLException {
    writeRows(MANY + 1, row -> "\"v\":" + (row == MANY ? "\"none\"" : row % 2 == 0 ? "1" : "1.0"));

    assertFolderHoldsWhatAFileDoes("parse-as-json :body");

    assertThat(duck.run("SELECT DISTINCT body_v FROM '~/folder/*.parquet' ORDER BY 1"))
        .containsExactly("1", "1.0", "none");
  }

  @Test
  public void rowThatParquetCannotHoldIsOneError() throws IOException, SQLException {
    writeRows(MANY, row -> "\"at\":\"2020-01-01 00:00:00.00000" + (row == 7 ? "0001\"" : "1000\""));

    assertFolderHoldsWhatAFileDoes(
        "parse-as-json :body; parse-as-datetime :body_at 'yyyy-MM-dd HH:mm:ss.SSSSSSSSS'");

    assertThat(work.jsonLines("errors.jsonl"))
        .extracting(error -> error.get("step").getAsString() + " " + error.get("line"))
        .containsExactlyInAnyOrder("sink folder 8", "sink file 8");
    assertThat(parts()).hasSize(1);
  }

  @Test
  public void draftedRowsMustSuitThoseThatStay() throws IOException, SQLException {
    String[] append = {
      "run",
      "--input=~/in.jsonl",
      "--output=~/folder/",
      "--set=sinks.output.format=parquet",
      "--set=sinks.output.mode=append"
    };
    writeRows(MANY, row -> "\"v\":" + row);
    work.winnow(append).succeeded();
    work.winnow(append).succeeded();
    writeRows(MANY, row -> "\"v\":true");

    assertThat(work.winnow(append).exited(1).err()).contains("boolean");

    assertThat(duck.run("SELECT count(v) FROM '~/folder/*.parquet'"))
        .containsExactly("" + 2 * MANY);
  }

  private void writeRows(int count, IntFunction<String> members) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int row = 0; row < count; row++) {
      lines.append("{\"id\":" + row + "," + members.apply(row) + "," + PADDING + "}\n");
    }
    work.write("in.jsonl", lines.toString());
  }

  private void assertFolderHoldsWhatAFileDoes(String recipe, String... options)
      throws IOException, SQLException {
    work.write("steps.recipe", recipe.replace("; ", "\n"));
    work.write(
        "job.yaml",
        """
        sources: { in: { uri: in.jsonl } }
        steps: { flat: { from: in, recipe: steps.recipe } }
        sinks:
          folder: { from: flat, uri: folder/, format: parquet }
          file: { from: flat, uri: file.parquet }
        errors: { uri: errors.jsonl }
        """);
    List<String> arguments = new ArrayList<>(List.of("run", "~/job.yaml"));
    arguments.addAll(List.of(options));
    work.winnow(arguments.toArray(String[]::new)).succeeded();

    String schema = "SELECT * EXCLUDE (file_name) FROM parquet_schema('~/%s')";
    for (String part : parts()) {
      assertThat(duck.run(schema.formatted("folder/" + part)))
          .isEqualTo(duck.run(schema.formatted("file.parquet")));
    }
    String rows = "SELECT * EXCLUDE (body_padding) FROM '~/%s' ORDER BY body_id";
    assertThat(duck.run(rows.formatted("folder/*.parquet")))
        .isEqualTo(duck.run(rows.formatted("file.parquet")));
  }

  private List<String> parts() throws IOException {
    return work.files("folder").stream().filter(name -> name.endsWith(".parquet")).toList();
  }
}
