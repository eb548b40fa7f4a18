package dev.winnow.it.quality;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.gson.Gson;
import dev.winnow.io.sink.RunId;
import dev.winnow.it.Workspace;
import dev.winnow.location.Location;
import dev.winnow.pipeline.history.ErrorGroup;
import dev.winnow.pipeline.history.History;
import dev.winnow.pipeline.history.RunRecord;
import dev.winnow.pipeline.job.JobBuilder;
import dev.winnow.pipeline.summary.RunSummary;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class HistoryTest {
  private static final String JOB =
      """
      name: orders
      sources:
        in: { uri: "**.csv" }
        names: { uri: names.json }
      steps:
        clean:
          from: in
          profile: true
          lookups: { names: { from: names, key: card } }
          directives: |
            set-type :price int
            table-lookup :card 'names'
            keep :price
      sinks:
        out: { from: clean, uri: out/ }
      """;

  @Rule public final Workspace work = new Workspace();

  @Before
  public void writeJob() throws IOException {
    work.write(
        "in.csv", "card,price\nSECRET1,1\nSECRET2,SECRET's\nSECRET3,SECRET\nSECRET4,99999999999\n");
    work.write("names.json", "[{\"card\": \"0\", \"name\": \"n\"}]");
    work.write("job.yaml", JOB);
  }

  private History history(String file) {
    return requireNonNull(
        History.of(JobBuilder.fromFile(Location.of(work.path(file).toString())).build()));
  }

  @Test
  public void runIsKeptWithItsProfileAndErrorGroups() throws IOException {
    work.winnow("run", "~/job.yaml").succeeded();
    RunRecord run = requireNonNull(history("job.yaml").latest());
    assertThat(run.errors())
        .extracting(ErrorGroup::step, ErrorGroup::code, ErrorGroup::count)
        .containsExactly(tuple("clean", "NOT_A_NUMBER", 2L), tuple("clean", "OUT_OF_RANGE", 1L));
    assertThat(run.errors().get(0).reason()).isEqualTo("Cannot read '…' as int");
    assertThat(run.errors().get(0).samples())
        .extracting(ErrorGroup.Sample::line)
        .containsExactly(3L, 4L);
    assertThat(new Gson().toJson(run.profiles())).contains("price").doesNotContain("SECRET");
  }

  @Test
  public void withoutSamplesNoValueOfARejectedRowIsKeptOrShown() throws IOException {
    work.write("job.yaml", JOB.replace("profile: true", "onError: fail") + "errorSamples: false");
    work.winnow("run", "~/job.yaml", "--summary=~/s.json", "--report=~/r.html").exited(1);
    RunRecord run = requireNonNull(history("job.yaml").latest());
    assertThat(run.summary().status()).isEqualTo(RunSummary.Status.FAILED);
    assertThat(run.errors())
        .extracting(ErrorGroup::reason)
        .containsExactly("Not a number", "Out of range");
    for (String text : List.of(run.toJson(), work.read("s.json"), work.read("r.html"))) {
      assertThat(text).doesNotContain("SECRET1", "SECRET2", "SECRET3", "SECRET'", "99999999999\\");
    }
  }

  @Test
  public void copiedJobHasItsOwnHistoryAndOtherFilesDoNoHarm() throws IOException {
    work.write("copy.yaml", JOB);
    work.winnow("run", "~/job.yaml").succeeded();
    History history = history("job.yaml");
    String whole = requireNonNull(history.latest()).toJson();
    List<String> others =
        List.of(
            "",
            "[1]",
            "{\"version\":1,\"overview\":{}}",
            whole.substring(0, 90),
            whole.replaceFirst("1", "2"));
    for (int i = 0; i < others.size(); i++) {
      history
          .folder()
          .child("99990101T000000.000-" + i + ".json")
          .write(others.get(i).getBytes(UTF_8));
    }
    assertThat(history.list()).hasSize(1);
    assertThat(requireNonNull(history.latest()).toJson()).isEqualTo(whole);
    assertThat(history("copy.yaml").list()).isEmpty();
  }

  @Test
  public void runsThatStartTogetherAreAllKept() throws IOException {
    work.winnow("run", "~/job.yaml").succeeded();
    History history = history("job.yaml");
    RunRecord first = requireNonNull(history.latest());
    Instant start = Instant.parse(first.summary().started());
    IntStream.range(0, 50)
        .parallel()
        .mapToObj(
            i -> first.toJson().replace(first.summary().run(), RunId.startingAt(start).text()))
        .map(json -> history.tryToAdd(RunRecord.fromJson(json)))
        .forEach(run -> assertThat(run.summary().warnings()).isEmpty());
    assertThat(history.list())
        .extracting(run -> run.summary().run())
        .hasSize(51)
        .doesNotHaveDuplicates();
    assertThat(history.list(5)).hasSize(5);
  }

  @Test
  public void brokenRunIsKeptAndReported() throws IOException {
    work.write("in.json", "[{\"n\": 1},\n{\"n\": 2},\n" + " ".repeat(100_000));
    work.write(
        "job.yaml",
        "sources: { in: { uri: in.json } }\nsinks: { out: { from: in, uri: out.csv } }");
    work.winnow("run", "~/job.yaml", "--report=~/r.html").exited(1);
    assertThat(history("job.yaml").list())
        .extracting(run -> run.summary().status())
        .containsExactly(RunSummary.Status.FAILED);
    assertThat(work.path("r.html")).exists();
  }

  @Test
  public void usualHistoryThatCannotBeWrittenStopsOnlyAJobThatNeedsIt() throws IOException {
    work.write(".winnow", "a file in its way");
    assertThat(work.winnow("run", "~/job.yaml").succeeded().err())
        .contains("warning: The run is not in the history");
    assertThat(work.winnow("run", "~/job.yaml", "--set", "checks=drop(rows) < 0.5").exited(2).err())
        .contains("Cannot write the history");
  }

  @Test
  public void historyInAnOutputOrInputIsRefused() {
    assertThat(work.winnow("run", "~/job.yaml", "--set", "history=~/out/runs").exited(2).err())
        .contains("would lie in the output");
    assertThat(
            work.winnow(
                    "run",
                    "~/job.yaml",
                    "--set",
                    "history=~/runs",
                    "--set",
                    "sources.names.uri=~/**.json")
                .exited(2)
                .err())
        .contains("would lie in the input");
  }

  @Test
  public void reportOrSummaryThatCannotOrMustNotBeWrittenIsRefused() throws IOException {
    for (String file : List.of("~/in.csv", "~/job.yaml", "~/in.csv/s.json", "~/")) {
      work.winnow("run", "~/job.yaml", "--summary=" + file).exited(2);
    }
    assertThat(work.winnow("run", "~/job.yaml", "--report=~/in.csv/r.html").exited(2).err())
        .contains("Cannot write the report", "is not a folder");
    work.winnow("run", "~/job.yaml", "--report=~/r.html", "--summary=~/r.html").exited(2);
    assertThat(work.files("")).containsExactly("in.csv", "job.yaml", "names.json");
  }

  @Test
  public void runThatFailsBeforeItsPlanIsKeptAndReported() throws IOException {
    work.write("job.yaml", JOB + "before: [{ marker: in.csv/started }]");
    work.write("s.json", "{\n  \"version\": 1,\n  \"job\": \"orders\"}");
    work.winnow("run", "~/job.yaml", "--summary=~/s.json", "--report=~/r.html").exited(1);
    RunSummary summary = requireNonNull(history("job.yaml").latest()).summary();
    assertThat(summary.status()).isEqualTo(RunSummary.Status.FAILED);
    assertThat(summary.message()).startsWith("The action ");
    assertThat(work.summary("s.json")).isEqualTo(summary);
    assertThat(work.read("r.html")).contains(summary.run());

    work.write("job.yaml", JOB + "before: [{ move: names.json, to: away/ }]");
    work.winnow("run", "~/job.yaml", "--summary=~/in.csv").exited(2);
    assertThat(requireNonNull(history("job.yaml").latest()).summary().message())
        .startsWith("No file matches");
    assertThat(work.read("in.csv")).startsWith("card,price");
  }

  @Test
  public void refusedHistoryIsNotWrittenInTheInputThatAnActionMade() throws IOException {
    work.write(
        "job.yaml",
        """
        before: [{ move: in.csv, to: in/ }]
        sources: { in: { uri: in/ } }
        sinks: { out: { from: in, uri: out.csv } }
        history: in/runs
        """);
    assertThat(work.winnow("run", "~/job.yaml").exited(2).err()).contains("would lie in the input");
    assertThat(work.files("in")).containsExactly("in.csv");
  }

  @Test
  public void reportTakesNoOptionOfARun() {
    assertThat(work.winnow("report", "--help").succeeded().out())
        .contains("--param", "--run=")
        .doesNotContain("--fuse", "--summary", "--output", "--split-bytes");
  }
}
