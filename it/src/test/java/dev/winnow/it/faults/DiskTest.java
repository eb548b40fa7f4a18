package dev.winnow.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import dev.winnow.it.Workspace;
import dev.winnow.location.TemporaryFolder;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/** A disk that fills up, files that cannot be read, and what else lies in the folders. */
public class DiskTest {
  @Rule public final Workspace work = new Workspace();

  private Workspace.Outcome copy(String input, String output, String... options) {
    return work.winnow(
        ObjectArrays.concat(
            new String[] {"run", "--input=~/" + input, "--output=~/" + output},
            options,
            String.class));
  }

  private Workspace.Outcome under(List<String> wrapper, String... arguments) throws Exception {
    ProcessBuilder process = work.process(List.of("-XX:TieredStopAtLevel=1"), arguments);
    process.command().addAll(0, wrapper);
    process.environment().put("LC_ALL", "C.UTF-8");
    return work.await(process);
  }

  @Test
  public void diskThatFillsUpFailsTheRunAndLeavesAllAsItWas() throws Exception {
    EverySink job = EverySink.of(work, "in.csv", List.of("byKey/", "added.jsonl", "keyed.csv"));
    job.input("in.csv", "a=1");
    work.winnow("run", "~/job.yaml").succeeded();
    Tree before = Tree.of(work.path("out"));
    job.input(
        "in.csv", IntStream.range(0, 60_000).mapToObj(row -> "a=" + row).toArray(String[]::new));

    // Libraries that unpack themselves need a few hundred kilobytes.
    Workspace.Outcome outcome =
        under(List.of("bash", "-c", "ulimit -f 600; exec \"$@\"", "bash"), "run", "~/job.yaml");

    // The keyed sink's temporary file is under the same limit, and may be the first to reach it.
    assertThat(outcome.exited(1).err())
        .containsPattern("Cannot write .*/(out/|winnow-keys-).*: File too large");
    assertThat(Tree.of(work.path("out"))).isEqualTo(before);
  }

  @Test
  public void temporaryFolderThatCannotBeUsedIsNamed() throws Exception {
    work.write("in.csv", "v\n1\n");
    List<String> options =
        List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + work.path("gone"));

    assertThat(
            work.await(work.process(options, "run", "--input=in.csv", "--output=o/"))
                .exited(2)
                .err())
        .contains("The temporary folder " + work.path("gone") + " is missing", "-Djava.io.tmpdir=")
        .doesNotContain("\tat ");
    assertThatThrownBy(() -> TemporaryFolder.requireRoom(Integer.MAX_VALUE))
        .hasMessageContaining("is full");
  }

  @Test
  public void fileOrFolderThatCannotBeReadIsNotPassedOver() throws Exception {
    for (String file : List.of("file/a.csv", "file/b.csv", "below/a/a.csv", "below/b/b.csv")) {
      work.write(file, "v\n1\n");
    }
    work.write(
        "job.yaml",
        """
        sources: { a: { uri: file/ }, b: { uri: below/ }, c: { uri: "below/*/*.csv" }, d: { uri: "below/**.csv" } }
        sinks: { a: { from: a, uri: a.csv }, b: { from: b, uri: b.csv }, c: { from: c, uri: c.csv }, d: { from: d, uri: d.csv } }
        """);
    Files.setPosixFilePermissions(work.path("file/b.csv"), Set.of());
    Files.setPosixFilePermissions(work.path("below/b"), Set.of());
    // Root reads everything until it gives up that right.
    List<String> wrapper =
        Files.isReadable(work.path("file/b.csv"))
            ? List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all")
            : List.of();

    Workspace.Outcome outcome = under(wrapper, "run", "~/job.yaml");
    Files.setPosixFilePermissions(
        work.path("below/b"), PosixFilePermissions.fromString("rwx------"));

    assertThat(outcome.exited(2).err().lines())
        .filteredOn(line -> line.matches("(?i).*Cannot read .*permission denied.*"))
        .as(outcome.err())
        .hasSize(4);
  }

  @Test
  public void linkedFoldersAreReadOnceAndALinkToNothingIsRefused() throws Exception {
    work.write("in/2024/a.csv", "v\n1\n");
    work.write("elsewhere/deep/b.csv", "v\n2\n");
    Files.createSymbolicLink(work.path("in/latest"), work.path("in/2024"));
    Files.createSymbolicLink(work.path("in/deep"), work.path("elsewhere/deep"));
    Files.createSymbolicLink(work.path("in/more"), work.path("elsewhere"));
    Files.createSymbolicLink(work.path("in/up"), work.path(""));

    assertThat(Published.values(work.path("in").toString())).containsExactly("1", "2");

    Files.createSymbolicLink(work.path("in/gone.csv"), work.path("gone.csv"));
    assertThat(copy("in", "out.csv").exited(2).err()).contains("gone.csv leads nowhere");
  }

  @Test
  public void outputMayNotReachAnInputThroughALinkOrAGlob() throws Exception {
    work.write("data/day/a.csv", "v\n1\n");
    Files.createSymbolicLink(work.path("alias"), work.path("data"));
    Tree before = Tree.of(work.path("data"));

    assertThat(copy("data/*/*.csv", "alias/day/a.csv").exited(2).err()).contains("is an input");
    assertThat(copy("alias/*/*.csv", "data/").exited(2).err()).contains("an input");
    assertThat(copy("alias", "data/day/").exited(2).err()).contains("an input");
    assertThat(copy("alias", "o.csv", "--errors=~/data/day/a.csv").exited(2).err())
        .contains("is an input");
    assertThat(copy("alias", "o.csv", "--summary=~/data/day/a.csv").exited(2).err())
        .contains("is an input");
    assertThat(Tree.of(work.path("data"))).isEqualTo(before);
  }

  @Test
  public void folderWithFilesThatLookLikePartsIsRefusedAndOthersAreNamed() throws Exception {
    work.write("in.csv", "v\n1\n");
    work.write("out/2020/mine.csv.gz", "mine");
    work.write("out/.hidden.avro", "mine");
    work.write("spark/part-00000", "theirs");

    assertThat(copy("in.csv", "out/", "--set=sinks.output.format=csv").exited(2).err())
        .contains("it holds '2020/mine.csv.gz'");
    assertThat(copy("in.csv", "spark/").exited(2).err()).contains("it holds 'part-00000'");
    assertThat(copy("in.csv", "out/").succeeded().err())
        .contains("also holds '2020/mine.csv.gz' [OTHER_FILES]");
    assertThat(work.files("out")).contains("2020/mine.csv.gz", ".hidden.avro");
    assertThat(
            copy("in.csv", "new/", "--set=sinks.output.format=jsonl", "--errors=~/new/errors.jsonl")
                .exited(2)
                .err())
        .contains("errors.jsonl for a part");
  }

  @Test
  public void secondProcessOnAnOutputIsRefusedAndHarmsNothingOfTheFirst() throws Exception {
    Seeds.assumeFurtherRounds();
    EverySink job = EverySink.of(work, "in.csv", List.of("one.csv", "byKey/", "keyed/", "#added"));
    job.input("in.csv", "a=1", "b=2");
    try (Child first = new Child(work, "run", "~/job.yaml", "--targetParallelism=1")) {
      first.runUntil("byKey/k=a/part-.*");

      for (String sink : job.sinks()) {
        EverySink.of(work, "in.csv", List.of(sink));
        assertThat(work.winnow("run", "~/job.yaml", "--errors=~/e.jsonl").exited(2).err())
            .contains("Another run is writing");
      }
      first.finish();
    }
    assertThat(job.values()).isEqualTo(job.expecting("1 2", "1 2", "1 2"));
  }
}
