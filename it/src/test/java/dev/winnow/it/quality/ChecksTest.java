package dev.winnow.it.quality;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.winnow.it.Workspace;
import dev.winnow.pipeline.summary.CheckResult;
import dev.winnow.pipeline.summary.CheckResult.Outcome;
import dev.winnow.pipeline.summary.RunSummary;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

public class ChecksTest {
  private static final String ORDERS =
      """
      id,email,price,zip,day
      1,a@x.org,10,12345,2024-01-01
      2, ,20,1234,2024-12-31
      2,c@x.org,-5,,2025-01-01
      4,d@x.org,oops,54321,2024-06-01
      ,e@x.org,7,11111,soon
      """;

  @Rule public final Workspace work = new Workspace();

  private void job(String stepKeys, String jobKeys) throws IOException {
    work.write(
        "job.yaml",
        """
        sources:
          in: { uri: in.csv }
        sinks:
          out: { from: clean, uri: out.csv }
        steps:
          clean:
            from: in
            directives: set-type :price int
        """
            + stepKeys.indent(4)
            + jobKeys);
  }

  private Workspace.Outcome run(String... more) {
    return work.winnow(
        ObjectArrays.concat(
            new String[] {"run", "~/job.yaml", "--summary=~/s.json"}, more, String.class));
  }

  private List<String> messages() throws IOException {
    return work.summary("s.json").checks().stream()
        .map(check -> check.message().replace(work.getRoot() + "/", ""))
        .toList();
  }

  @Test
  public void failedCheckKeepsTheOutputAndWritesAllElse() throws IOException {
    job("", "checks: [ \"error_rate <= 0.1\" ]");
    work.write("in.csv", "price\n1\n");
    run().succeeded();
    work.write("in.csv", ORDERS);
    assertThat(run("--report=~/r.html").exited(3).err())
        .contains("error_rate is 0.2, but must be <= 0.1");
    assertThat(work.read("out.csv")).isEqualTo("price\n1\n");
    assertThat(work.read("out.csv.errors.jsonl")).contains("oops");
    assertThat(work.read("r.html")).contains("error_rate is 0.2");
    assertThat(work.summary("s.json").status()).isEqualTo(RunSummary.Status.CHECK_FAILED);
    assertThat(work.summary("s.json").written()).isZero();
    assertThat(work.files(".winnow")).hasSize(2);
  }

  @Test
  public void everyKindGivesTheSameOnDirectAndFlink() throws IOException {
    work.write("in.csv", ORDERS);
    job(
        """
        checks:
          - rows == 4
          - completeness(email) >= 75%
          - unique(id)
          - unique(id, zip)
          - between(price, 0, *)
          - between(day, 2024-01-01, 2024-12-31) > 0.5
          - matches(zip, '\\d{5}')
        """,
        "checks: [ errors < 2, read > 5, completeness(ID) ]");
    for (String runner : List.of("DirectRunner", "FlinkRunner")) {
      run("--runner=" + runner, "--split-bytes=40").exited(3);
      assertThat(messages())
          .containsExactly(
              "rows in 'clean' is 4, and must be == 4",
              "completeness(email) in 'clean' is 75%, and must be >= 75% (1 of 4 missing, such as a row at in.csv:3)",
              "unique(id) in 'clean' is 66.67%, but must be >= 100% (1 of 3 repeated, such as '2')",
              "unique(id, zip) in 'clean' is 100%, and must be >= 100%",
              "between(price, 0, *) in 'clean' is 75%, but must be >= 100% (1 of 4 failing, such as '-5' at in.csv:4)",
              "between(day, 2024-01-01, 2024-12-31) in 'clean' is 0.5, but must be > 0.5 (2 of 4 failing, such as '2025-01-01' at in.csv:4)",
              "matches(zip, '\\d{5}') in 'clean' is 66.67%, but must be >= 100% (1 of 3 failing, such as '1234' at in.csv:3)",
              "errors is 1, and must be < 2",
              "read is 5, but must be > 5",
              "completeness(ID) in 'clean' is 75%, but must be >= 100% (1 of 4 missing, such as a row at in.csv:6)");
      assertThat(work.path("out.csv")).doesNotExist();
    }
  }

  @Test
  public void oneRepeatAmongManyKeysInOtherSplitsIsFound() throws IOException {
    String ids = IntStream.range(0, 200_000).mapToObj(id -> id + ",1\n").collect(joining());
    work.write("in.csv", "id,price\n" + ids + "7,1\n");
    job("checks: unique(id)", "");
    assertThat(run("--split-bytes=400000").exited(3).err())
        .contains("is 99.9995%, but must be >= 100% (1 of 200,001 repeated, such as '7')");
  }

  @Test
  public void changeIsMeasuredFromTheLastRunThatSucceeded() throws IOException {
    job("checks: rise(rows) <= 0", "checks: change(rows) <= 25%");
    work.write("in.csv", "price\n1\n2\n3\n4\n");
    run().succeeded();
    assertThat(work.summary("s.json").checks())
        .extracting(CheckResult::outcome)
        .containsOnly(Outcome.SKIPPED);
    work.write("in.csv", "price\n1\n");
    for (int i = 0; i < 2; i++) {
      assertThat(run().exited(3).err())
          .contains("A check failed", "change(rows) is 75%, but must be <= 25% (4 in run");
    }
    work.write("in.csv", "price\n1\n2\n3\n");
    run().succeeded();
    assertThat(run("--set", "history=false").exited(2).err()).contains("needs earlier runs");
  }

  @Test
  public void windowIsComparedWithTheOneBeforeItAndNotWithTheNewestRun() throws IOException {
    job("", "window: { every: day, zone: Europe/Rome }\nchecks: change(rows) <= 0");
    work.write("in.csv", "price\n1\n");
    run("--date=2024-01-02").succeeded();
    work.write("in.csv", "price\n1\n2\n");
    run("--date=2024-01-01").succeeded();
    assertThat(run("--date=2024-01-03").exited(3).err())
        .contains("change(rows) is 1, but must be <= 0 (1 in run");
  }

  @Test
  public void sourceIsCheckedOnColumnsThatNoStepReadsAndThatOnlyDataBrings() throws IOException {
    work.write("in.csv", "id,n\n1,a\n1,b\n");
    work.write("in.jsonl", "{\"id\": 1}\n{\"id\": 1.0}\n");
    work.write(
        "job.yaml",
        """
        sources:
          in: { uri: in.csv, checks: unique(id) }
          json: { uri: in.jsonl, checks: [ unique(id), unique(di) ] }
        steps:
          names: { from: in, directives: "keep :n" }
        sinks:
          out: { from: names, uri: out.csv }
        """);
    assertThat(run().exited(3).err())
        .contains(
            "3 checks failed",
            "in 'in' is 50%",
            "in 'json' is 50%",
            "names a column that no row has");
  }

  @Test
  public void replayedRowsMustPassTheColumnChecks() throws IOException {
    work.write("in.csv", "price\n1\n2\nx\n");
    job("checks: [ 'between(price, 0, 9)', rows >= 2 ]", "");
    run().succeeded();
    String errors = work.read("out.csv.errors.jsonl");
    work.write("mended.jsonl", errors.replace("\\\"x\\\"", "10"));
    work.winnow("replay", "~/job.yaml", "--from=~/mended.jsonl").exited(3);
    assertThat(work.read("out.csv")).isEqualTo("price\n1\n2\n");
    work.write("mended.jsonl", errors.replace("\\\"x\\\"", "9"));
    work.winnow("replay", "~/job.yaml", "--from=~/mended.jsonl").succeeded();
    assertThat(work.read("out.csv")).isEqualTo("price\n1\n2\n9\n");
  }

  @Test
  public void mistakesAreRefusedWithTheirPlace() throws IOException {
    work.write("in.csv", ORDERS);
    job("checks:\n  - eror_rate < 0.1\n  - matches(zip, '${env:HOME}')", "");
    assertThat(run().exited(2).err())
        .contains("job.yaml:10:9", "Did you mean 'error_rate'?", "job.yaml:11:");
    job("checks:\n  - unique(emial)\n  - between(price, 2024-01-01, *)", "");
    assertThat(run().exited(2).err())
        .contains("job.yaml:10:9", "Did you mean 'email'?", "type int, with dates");
    assertThat(work.files("")).containsExactly("in.csv", "job.yaml");
  }

  @Test
  public void stepThatIsOnlyCheckedAddsNothingToTheRecordsRead() throws IOException {
    work.write("in.csv", ORDERS);
    job(
        "",
        "  aside: { from: in, directives: 'set-type :price int', checks: [errors == 1] }\nchecks: [read == 5]");
    run().succeeded();
  }

  @Test
  public void noBreakSpaceIsBlankAsInAProfile() throws IOException {
    work.write("in.csv", "name,price\n\u00A0,1\n\u00E9,2\n");
    job("checks: [completeness(name) == 50%]", "");
    run().succeeded();
  }

  @Test
  public void errorRateIsThatOfTheWorstBranch() throws IOException {
    work.write("in.csv", "n\n1\nx\ny\n2.5\n");
    work.write(
        "job.yaml",
        """
        sources: { in: { uri: in.csv } }
        steps:
          whole: { from: in, directives: "set-type :n decimal 0 'UNNECESSARY'" }
          real: { from: in, directives: "set-type :n double" }
        sinks:
          whole: { from: whole, uri: whole.csv }
          real: { from: real, uri: real.csv }
          raw: { from: in, uri: raw.csv }
        checks: error_rate < 1
        """);

    work.winnow("run", "~/job.yaml", "--summary=~/summary.json").succeeded();

    assertThat(work.summary("summary.json").errors()).isEqualTo(5);
    assertThat(work.summary("summary.json").checks().get(0).value()).isEqualTo(0.75);
  }
}
