package dev.winnow.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Type;
import dev.winnow.directive.LookupTable;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** The limits of docs/limits.md that belong to no one format or directive. */
public class LimitsTest {
  private static final String JOB =
      "sinks: { out: { from: in, uri: out.csv } }\nsources:\n  in: &in { uri: in.csv }\n";

  @Rule public final Workspace work = new Workspace();
  @Rule public final Timeout timeout = Timeout.seconds(180);

  @Before
  public void writeInput() throws IOException {
    work.write("in.csv", "a,b\nk7,2\n");
  }

  @Test
  public void recipeLength() throws IOException {
    checkRecipe("trim :a\n".repeat(10_000)).succeeded();
    assertThat(checkRecipe("trim :a\n".repeat(10_001)).exited(2).err())
        .contains("r.recipe:10001:1: The recipe has more than 10000 directives");
    checkRecipe("\n".repeat(1_000_000)).succeeded();
    assertThat(checkRecipe("\n".repeat(1_000_001)).exited(2).err())
        .contains("has more than 1000000 characters");
  }

  @Test
  public void directivesTimesColumns() throws IOException {
    work.write("in.csv", lines(9_999, i -> "c" + i + ",").replace("\n", "") + "a\n");
    assertThat(checkRecipe("trim :a\n".repeat(501)).exited(2).err())
        .contains("r.recipe:501:1: The recipe's directives times its columns");
  }

  @Test
  public void refusalOfAHugeRecipeIsShort() throws IOException {
    assertThat(checkRecipe("some,data\n".repeat(50_000)).exited(2).err())
        .contains("r.recipe:100:1")
        .doesNotContain("r.recipe:101:1");
    assertThat(checkRecipe("set-column :c " + "(".repeat(100_000) + "a").exited(2).err())
        .contains("The expression nests too deeply")
        .hasSizeLessThan(2000);
    List<String> lines =
        checkRecipe("drop " + ":a,".repeat(100_000) + ":b oops").exited(2).err().lines().toList();
    assertThat(lines.get(1).indexOf("oops")).isPositive().isEqualTo(lines.get(2).indexOf("^^^^"));
  }

  @Test
  public void aliases() throws IOException {
    checkJob(JOB + lines(100, i -> "  s" + i + ": { <<: *in }")).succeeded();
    assertThat(checkJob(JOB + lines(1001, i -> "  s" + i + ": *in")).exited(2).err())
        .contains("aliases", "1000");
    String doubling = lines(40, i -> "x%s: &x%<s [*x%s, *x%<s]".formatted(i + 1, i));
    assertThat(checkJob(JOB + "x0: &x0 [a]\n" + doubling).exited(2).err()).contains("too large");
    assertThat(checkJob(JOB + "steps: &x { <<: *x }").exited(2).err())
        .contains("an alias stands inside the value that it names");
  }

  @Test
  public void jobLengthAndMacros() throws IOException {
    checkJob(JOB + "parameters: {" + lines(20_000, i -> "p" + i + ": x,").replace('\n', ' ') + "}")
        .succeeded();
    assertThat(checkJob(JOB + "#\n".repeat(1_500_000)).exited(2).err())
        .contains("has more than 3000000 characters");
    String growing = lines(8, i -> "  p%s: '%s'".formatted(i + 1, ("${p" + i + "}").repeat(30)));
    assertThat(
            checkJob(JOB + "name: ${p8}\nparameters:\n  p0: " + "x".repeat(99) + "\n" + growing)
                .exited(2)
                .err())
        .contains("Macros stand for more than 10000000 characters");
  }

  @Test
  public void lookupOfFewEntriesButManyBytes() {
    Batch megabyte =
        Batch.of(
            List.of("k"),
            List.of(Column.constant(Type.STRING, "x".repeat(1 << 20), 1)),
            Origins.numbered("in", 1, 1),
            Position.FIRST);

    List<Batch> many = Collections.nCopies(1024, megabyte);
    assertThatThrownBy(
            () -> LookupTable.of("T", many::forEach, megabyte.schema(), "k", Long.MAX_VALUE))
        .hasMessageContaining("Lookup 'T' has more than 1024 MB");
    assertThatThrownBy(() -> LookupTable.of("T", many::forEach, megabyte.schema(), "k", 9 << 20))
        .hasMessageContainingAll("Lookup 'T' needs more than the 9 MB", "-Xmx", "join step");
  }

  /** Four threads share it, and it is larger than the memory in which Flink sorts a side input. */
  @Test
  public void lookupMayTakeHalfOfTheHeapAndNoMore() throws Exception {
    work.write("big.csv", "k,v\n" + lines(7000, i -> "k" + i + "," + "v".repeat(10_000)));
    work.write("in.csv", "a\n" + "k7\n".repeat(8));
    work.write("r.recipe", "table-lookup :a T");
    String lookup = "--lookup=T=~/big.csv#k";
    assertThat(runIn("-Xmx128m", lookup).exited(1).err())
        .contains("Lookup 'T' needs more than the", "-Xmx")
        .doesNotContain("\tat ");
    assertThat(
            runIn("-Xmx192m", lookup, "--runner=FlinkRunner", "--parallelism=4").succeeded().err())
        .contains("Flink");
    String onFlink = work.read("out.csv");
    assertThat(runIn("-Xmx192m", lookup, "--targetParallelism=4").succeeded().err())
        .contains("Direct");
    assertThat(work.read("out.csv"))
        .isEqualTo(onFlink)
        .isEqualTo("a,a_v\n" + ("k7," + "v".repeat(10_000) + "\n").repeat(8));
  }

  @Test
  public void spilledLookupUnitesItsTypesAndNamesBothOfTwoDifferingEntries() throws IOException {
    String entries =
        lines(500, i -> "{\"k\":\"k%s\",\"n\":%<s,\"p\":\"%s\"}".formatted(i, "p".repeat(10_000)));
    work.write("big.jsonl", entries + "{\"k\":\"last\",\"n\":0.5,\"late\":true}\n");
    work.write("r.recipe", "table-lookup :a T\ndrop :a_p");
    String[] run = {
      "run",
      "--input=~/in.csv",
      "--recipe=~/r.recipe",
      "--output=~/out.csv",
      "--lookup=T=~/big.jsonl#k",
      "--split-bytes=1000000"
    };
    work.winnow(run).succeeded();
    assertThat(work.read("out.csv")).isEqualTo("a,b,a_late,a_n\nk7,2,,7.0\n");

    work.write("big.jsonl", entries + "{\"k\":\"k1\"}\n");
    assertThat(work.winnow(run).exited(1).err())
        .containsPattern("'k1', at .*big.jsonl:2 and .*big.jsonl:501");
  }

  /** Each of these would be hundreds of megabytes as one batch. */
  @Test
  public void rowsThatAreFarLargerThanTheirNeighboursFitASmallHeap() throws Exception {
    String narrow = "x,y\n".repeat(8000);
    work.write("wide.csv", "a,b\n" + narrow + "x,".repeat(9999) + "x\n" + narrow);
    work.write("long.csv", "a\n" + "x\n".repeat(300) + "z\n".repeat(1500));
    work.write("r.recipe", "set-column :a exp:{a == 'z' ? '" + "z".repeat(100_000) + "' : a}");
    work.winnow("run", "--input=~/long.csv", "--recipe=~/r.recipe", "--output=~/long.parquet")
        .succeeded();
    work.write(
        "job.yaml",
        """
        sources: { table: { uri: wide.csv }, lines: { uri: wide.csv }, long: { uri: long.parquet } }
        steps:
          parsed: { from: lines, directives: "parse-as-csv :body ',' false\\nkeep :body_10000" }
          measured: { from: long, directives: "set-column :a a.length()" }
        sinks: { t: { from: table, uri: t.csv }, p: { from: parsed, uri: p.csv }, m: { from: measured, uri: m.csv } }
        """);
    work.await(
            work.process(
                List.of("-Xmx160m", "-XX:TieredStopAtLevel=1"),
                "run",
                "job.yaml",
                "--targetParallelism=1"))
        .succeeded();

    assertThat(work.read("t.csv")).isEqualTo("a,b\n" + narrow + narrow);
    assertThat(work.read("p.csv").lines()).hasSize(16_003).containsOnlyOnce("x");
    assertThat(work.read("m.csv")).isEqualTo("a\n" + "1\n".repeat(300) + "100000\n".repeat(1500));
  }

  @Test
  public void runThatIsOutOfMemorySaysSoAndPublishesNothing() throws Exception {
    work.write(
        "r.recipe",
        "set-column :a a + a\n".repeat(22) + lines(30, i -> "set-column :c" + i + " a + " + i));
    assertThat(runIn("-Xmx96m", "--runner=DirectRunner").exited(1).err())
        .contains("Failed: Out of memory")
        .doesNotContain("\tat ");
    assertThat(work.path("out.csv")).doesNotExist();
  }

  private Workspace.Outcome runIn(String heap, String... options) throws Exception {
    String[] run = {"run", "--input=~/in.csv", "--recipe=~/r.recipe", "--output=~/out.csv"};
    return work.await(
        work.process(
            List.of(heap, "-XX:TieredStopAtLevel=1"),
            ObjectArrays.concat(run, options, String.class)));
  }

  private Workspace.Outcome checkRecipe(String recipe) throws IOException {
    return work.winnow("check", "--input=~/in.csv", "--recipe=" + work.write("r.recipe", recipe));
  }

  private Workspace.Outcome checkJob(String job) throws IOException {
    return work.winnow("check", work.write("job.yaml", job).toString());
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }
}
