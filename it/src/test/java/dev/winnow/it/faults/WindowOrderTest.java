package dev.winnow.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import dev.winnow.it.Workspace;
import dev.winnow.location.Location;
import dev.winnow.pipeline.job.Job;
import dev.winnow.pipeline.job.JobBuilder;
import dev.winnow.pipeline.replay.Replay;
import dev.winnow.runners.launch.BeamArguments;
import dev.winnow.runners.launch.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;

/** Windows that come out of order, and error files that have lost their names. */
public class WindowOrderTest {
  @Rule public final Workspace work = new Workspace();

  private Workspace.Outcome backfill(String... options) {
    return work.winnow(
        ObjectArrays.concat(
            new String[] {
              "backfill", "~/job.yaml", "--from=2024-05-01", "--to=2024-05-03", "--retries=0"
            },
            options,
            String.class));
  }

  private EverySink storedTables() throws IOException {
    return EverySink.of(work, "${logicalDate}.csv", List.of("keyed/", "keyed.csv"));
  }

  @Test
  public void earlierWindowReplacesOnlyRowsThatAreNoNewer() throws Exception {
    EverySink job = storedTables();
    job.input("2024-05-01.csv", "a=a1", "b=b1", "c=c1", "b=late", "d=late");
    job.input("2024-05-03.csv", "b=b3", "e=e3");
    backfill().exited(1);

    job.input("2024-05-02.csv", "a=a2", "b=b2", "b=b2", "f=f2");
    // Two rows for each sink.
    assertThat(backfill().succeeded().out()).containsPattern("2024-05-02 +4 ");
    assertThat(job.values()).isEqualTo(job.expecting("", "", "a2 b3 c1 e3 f2"));

    job.recipe("send-to-error v == 'bad'");
    work.winnow("replay", "~/job.yaml", "--date=2024-05-01", "--from=~/out/errors/2024/05/01.jsonl")
        .succeeded();
    assertThat(job.values()).isEqualTo(job.expecting("", "", "a2 b3 c1 e3 f2 late"));

    job.input("2024-05-01.csv", "a=a0", "c=c0");
    job.input("2024-05-02.csv", "e=e2");
    backfill("--to=2024-05-02", "--force").succeeded();
    assertThat(job.values()).isEqualTo(job.expecting("", "", "a2 b3 c0 e3 f2 late"));
  }

  @Test
  public void fileThatWasEditedCountsAsNewAsItsLastWindow() throws Exception {
    EverySink job = storedTables();
    job.input("2024-05-01.csv", "a=a1", "b=b1");
    job.input("2024-05-02.csv", "b=b2");
    backfill("--to=2024-05-02").succeeded();
    work.write("out/keyed.csv", work.read("out/keyed.csv").replace("a1", "mended"));

    backfill("--to=2024-05-01", "--force").succeeded();
    assertThat(Published.values(work, "keyed.csv")).containsExactly("b2", "mended");

    job.input("2024-05-03.csv", "a=a3");
    backfill().succeeded();
    assertThat(Published.values(work, "keyed.csv")).containsExactly("a3", "b2");
  }

  @Test
  public void tableWithAKeyTakesItsWindowsInAnyOrder() throws Exception {
    EverySink job = EverySink.of(work, "${logicalDate}.csv", List.of("#keyed"));
    job.input("2024-05-01.csv", "a=a1", "b=b1", "b=late", "d=late");
    job.input("2024-05-03.csv", "b=b3");
    assertThat(backfill().exited(1).out()).containsPattern("2024-05-03 .* done");
    job.input("2024-05-02.csv", "a=a2", "b=b2");
    backfill().succeeded();
    assertThat(Published.values(work, "#keyed")).containsExactly("a2", "b3");

    job.recipe("send-to-error v == 'bad'");
    work.winnow("replay", "~/job.yaml", "--date=2024-05-01", "--from=~/out/errors/2024/05/01.jsonl")
        .succeeded();
    assertThat(Published.values(work, "#keyed")).containsExactly("a2", "b3", "late");

    job.input("2024-04-30.csv", "a=a0", "b=b0", "c=c0");
    backfill("--from=2024-04-30", "--to=2024-05-02", "--force").succeeded();
    assertThat(Published.values(work, "#keyed")).containsExactly("a2", "b3", "c0", "late");
  }

  /** Two days whose errors come from the same line of the same file. */
  private EverySink twinDays(String... options) throws IOException {
    EverySink job = EverySink.of(work, "in.csv", List.of("parts/"));
    job.input("in.csv", "a=1", "b=late");
    backfill(ObjectArrays.concat(options, "--to=2024-05-02")).succeeded();
    job.recipe("send-to-error v == 'bad'");
    return job;
  }

  @Test
  public void renamedErrorFileGoesIntoItsOwnDayOnly() throws Exception {
    var unused = twinDays();
    Files.move(work.path("out/errors/2024/05/01.jsonl"), work.path("mine.jsonl"));

    assertThat(
            work.winnow("replay", "~/job.yaml", "--from=~/mine.jsonl", "--date=2024-05-02")
                .exited(2)
                .err())
        .contains("an error of 2024-05-01, not of 2024-05-02");
    work.winnow("replay", "~/job.yaml", "--from=~/mine.jsonl", "--date=2024-05-01").succeeded();

    assertThat(Published.values(work, "parts/2024/05/01")).containsExactly("1", "late");
    assertThat(Published.values(work, "parts/2024/05/02")).containsExactly("1");
  }

  @Test
  public void errorFileThatWindowsShareGivesEachItsOwnRecords() throws Exception {
    String shared = "--set=errors.mode=append";
    var unused = twinDays(shared);

    work.winnow(
            "replay",
            "~/job.yaml",
            shared,
            "--set=window.every=day",
            "--from=~/out/errors.jsonl",
            "--date=2024-05-02")
        .succeeded();

    assertThat(Published.values(work, "parts/2024/05/01")).containsExactly("1");
    assertThat(Published.values(work, "parts/2024/05/02")).containsExactly("1", "late");
  }

  @Test
  public void outputOfARunWithoutWindowsTakesNone() throws Exception {
    EverySink.of(work, "in.csv", List.of("parts/")).input("in.csv", "a=1");
    work.winnow("run", "~/job.yaml").succeeded();

    assertThat(backfill().exited(2).err()).contains("would hide the windows");
  }

  @Test
  public void replayAddsNothingToTheOutputOfARunThatOvertookIt() throws Exception {
    EverySink job = EverySink.of(work, "in.csv", List.of("one.csv"));
    job.input("in.csv", "a=1", "b=late");
    work.winnow("run", "~/job.yaml").succeeded();
    job.recipe("send-to-error v == 'bad'");
    Job stated = JobBuilder.fromFile(Location.of(work.path("job.yaml").toString())).build();

    try (Replay replay =
        new Replay(stated, Location.of(work.path("out/errors.jsonl").toString()), Instant.now())) {
      Launch launch = new Launch(replay.plan(null), new BeamArguments(List.of()));
      work.winnow("run", "~/job.yaml").succeeded();

      assertThatThrownBy(() -> launch.run(true, null, null))
          .hasMessageContaining("has changed since this replay began");
    }
    assertThat(Published.values(work, "one.csv")).containsExactly("1", "late");
  }
}
