package dev.winnow.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.winnow.pipeline.summary.RunSummary;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.ClassRule;
import org.junit.FixMethodOrder;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runners.MethodSorters;

/** Jobs on a Flink cluster of three processes. The last test leaves it one TaskManager. */
@FixMethodOrder(MethodSorters.NAME_ASCENDING)
public class FlinkClusterTest {
  private static final int ROWS = 40_000;

  @ClassRule public static final FlinkProcesses CLUSTER = new FlinkProcesses();
  @Rule public final Workspace work = new Workspace();
  @Rule public final GcsStub gcs = new GcsStub();

  private static List<Long> counts(RunSummary summary) {
    return List.of(summary.read(), summary.written(), summary.errors(), summary.filtered());
  }

  private void runExample(String example, String out, String... more) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "run",
                Workspace.HOME + "/examples/" + example + "/job.yaml",
                "--param",
                "out=~/" + out,
                "--summary=~/" + out + ".json"));
    arguments.addAll(List.of(more));
    work.winnow(gcs.with(arguments.toArray(String[]::new))).succeeded();
  }

  private void assertSameAsDirect(String example, String output, String... more)
      throws IOException {
    runExample(example, "direct", more);
    List<String> arguments = new ArrayList<>(List.of(more));
    arguments.addAll(
        List.of("--runner=FlinkRunner", "--flinkMaster=" + CLUSTER.master(), "--split-bytes=8000"));
    runExample(example, "cluster", arguments.toArray(String[]::new));

    assertThat(work.rowsOf("cluster/" + output))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(work.rowsOf("direct/" + output));
    assertThat(work.read("cluster/errors.jsonl")).isEqualTo(work.read("direct/errors.jsonl"));
    assertThat(counts(work.summary("cluster.json"))).isEqualTo(counts(work.summary("direct.json")));
    assertThat(work.summary("cluster.json").steps()).isEqualTo(work.summary("direct.json").steps());
    assertThat(work.files("cluster"))
        .noneMatch(file -> file.startsWith(".") || file.contains("/."));
  }

  @Test
  public void addressWithoutAClusterIsRefusedAtOnce() throws IOException {
    work.write("in.csv", "n\n1\n");
    String notFlink = URI.create(gcs.address()).getAuthority();

    assertThat(
            work.winnow("run", "--input=~/in.csv", "--output=~/o", "--flinkMaster=" + notFlink)
                .exited(2)
                .err())
        .contains("No Flink cluster answers at " + notFlink);
  }

  @Test
  public void campaignGivesTheSameAsOnDirect() throws IOException {
    assertSameAsDirect("campaign", "mailing.csv");
  }

  @Test
  public void housingFromABucketGivesTheSameAsOnDirect() throws IOException {
    gcs.bucket().putExample("housing");
    assertSameAsDirect("housing", "houses", "--param", "input=gs://lake/housing/sales.tsv");
  }

  /** As one record of a side input, it would not fit a TaskManager's managed memory. */
  @Test(timeout = 600_000)
  public void largeLookupWorksAndLeavesNoFile() throws IOException {
    String padding = "v".repeat(100);
    work.write(
        "big.csv",
        IntStream.range(0, 480_000)
            .mapToObj(n -> n + "," + padding + n % 7)
            .collect(joining("\n", "k,v\n", "\n")));
    List<Integer> keys = IntStream.range(0, 4800).map(n -> n * 100).boxed().toList();
    work.write("in.csv", keys.stream().map(String::valueOf).collect(joining("\n", "n\n", "\n")));
    work.write("r.recipe", "table-lookup :n T");

    work.winnow(
            "run",
            "--input=~/in.csv",
            "--recipe=~/r.recipe",
            "--lookup=T=~/big.csv#k",
            "--output=~/out/o.csv",
            "--split-bytes=8000000",
            "--flinkMaster=" + CLUSTER.master())
        .succeeded();

    assertThat(work.read("out/o.csv").lines().skip(1).toList())
        .isEqualTo(keys.stream().map(n -> n + "," + padding + n % 7).toList());
    assertThat(work.path("out").toFile().list()).noneMatch(name -> name.startsWith("."));
  }

  /** The cluster has Flink's usual network memory, which is enough for eight outputs of a chain. */
  @Test
  public void longChainOfStepsFitsTheUsualNetworkMemory() throws IOException {
    work.write("in.csv", "n\n1\nx\n");
    StringBuilder job = new StringBuilder("sources: { s0: { uri: in.csv } }\nsteps:\n");
    for (int step = 1; step <= 12; step++) {
      job.append(
          "  s%s: { from: s%s, directives: \"set-type :n int\\nset-column :n n + 1\" }\n"
              .formatted(step, step - 1));
    }
    work.write("job.yaml", job + "sinks: { out: { from: s12, uri: out.csv } }\n");

    work.winnow("run", "~/job.yaml", "--flinkMaster=" + CLUSTER.master()).succeeded();

    assertThat(work.read("out.csv")).isEqualTo("n\n13\n");
    assertThat(work.jsonLines("out.csv.errors.jsonl")).hasSize(1);
  }

  @Test(timeout = 600_000)
  public void lostTaskManagerLosesAndRepeatsNoRow() throws Exception {
    work.write(
        "in.csv",
        IntStream.range(0, ROWS)
            .mapToObj(n -> (n % 100 == 0 ? "x" : "") + n)
            .collect(joining("\n", "n\n", "\n")));
    PausePlugin.writeJar(work.path("pause.jar"));
    ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    work.write(
        "r.recipe",
        "pause-at :n '" + (ROWS - 1) + "' " + listener.getLocalPort() + "\nset-type :n int");
    ProcessBuilder client =
        work.process(
            List.of("-XX:TieredStopAtLevel=1", "-Djava.io.tmpdir=" + work.newFolder()),
            "run",
            "--input=in.csv",
            "--recipe=r.recipe",
            "--output=out",
            "--summary=s.json",
            "--split-bytes=20000",
            "--flinkMaster=" + CLUSTER.master());
    int classPath = client.command().indexOf("-cp") + 1;
    client
        .command()
        .set(classPath, client.command().get(classPath) + File.pathSeparator + "pause.jar");
    Process run =
        client.redirectErrorStream(true).redirectOutput(work.path("log").toFile()).start();
    try {
      // A client that fails early must not leave this test waiting.
      var unused = run.onExit().thenRun(() -> IOUtils.closeQuietly(listener));
      try (listener;
          Socket paused = listener.accept()) {
        CLUSTER.killTaskManager(new DataInputStream(paused.getInputStream()).readLong());
      } catch (IOException e) {
        throw new AssertionError(work.read("log"), e);
      }
      int exit = run.waitFor();
      assertThat(exit).as(work.read("log")).isZero();
    } finally {
      run.destroyForcibly();
    }

    assertThat(
            work.rowsOf("out").stream()
                .map(row -> JsonParser.parseString(row).getAsJsonObject().get("n").getAsInt())
                .sorted()
                .toList())
        .isEqualTo(IntStream.range(0, ROWS).filter(n -> n % 100 != 0).boxed().toList());
    assertThat(
            work.jsonLines("out.errors.jsonl").stream()
                .map(error -> error.get("line").getAsInt())
                .toList())
        .isEqualTo(IntStream.range(0, ROWS / 100).map(n -> n * 100 + 2).boxed().toList());
    assertThat(counts(work.summary("s.json"))).containsExactly(40_000L, 39_600L, 400L, 0L);
    assertThat(work.files("out"))
        .allMatch(file -> file.equals("_SUCCESS") || file.startsWith("part-"));
  }
}
