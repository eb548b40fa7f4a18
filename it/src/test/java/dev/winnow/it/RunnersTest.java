package dev.winnow.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.pipeline.summary.RunSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/**
 * One job gives the same files and counts on Direct and Flink, fused and unfused, however it is
 * split.
 */
public class RunnersTest {
  private static final String JOB =
      """
      sources:
        orders: { uri: "in/*.csv" }
        ports: { uri: ports.json }
      steps:
        clean:
          from: orders
          directives: |
            parse-as-csv :body ',' true
            drop :body
            set-variable doubled exp:{ id + id }
            filter-row-if-matched port XXX
            table-lookup :port Ports
            split-to-rows :tags ';'
            send-to-error tags == 'bad'
            parse-as-json :extra
            set-column :twice doubled
            set-type :id int
          lookups: { Ports: { from: ports, key: code } }
      sinks:
        file: { from: clean, uri: "${out}/all.jsonl" }
        parts: { from: clean, uri: "${out}/parts" }
      errors: { uri: "${out}/errors.jsonl" }
      """;

  @Rule public final Workspace work = new Workspace();

  @Test
  public void allWaysGiveTheSameRows() throws IOException {
    work.write("job.yaml", JOB);
    work.write(
        "ports.json",
        "[{\"code\": \"OSL\", \"name\": \"Oslo\"}, {\"code\": \"GRU\", \"name\": \"São Paulo\"}]");
    work.write("in/a.csv", "id,port,tags,note,extra\n" + orders(0, 3000));
    work.write(
        "in/b.csv",
        "ID,port,tags,note,extra\r\n"
            + orders(3000, 3500)
            + "3500,OSL,z,,\"{\"\"last\"\": true}\"");

    List<Object> expected = run("--enforceImmutability=true", "--enforceEncodability=true");

    RunSummary summary = work.summary("summary.json");
    assertThat(summary.read()).isEqualTo(3501);
    assertThat(summary.filtered()).isEqualTo(875);
    assertThat(summary.errors())
        .isEqualTo(IntStream.range(0, 3500).filter(i -> i % 4 != 3 && i % 7 == 0).count());
    assertThat(work.jsonLines("out/all.jsonl").get(0).toString())
        .isEqualTo(
            "{\"id\":1,\"port\":\"GRU\",\"tags\":\"a\",\"note\":\"two\\nlines, \\\"1\\\"\",\"port_name\":\"São Paulo\","
                + "\"extra_k1\":1.0,\"extra_k2\":null,\"extra_k0\":null,\"extra_last\":null,\"twice\":\"11\"}");
    assertThat(run()).isEqualTo(expected);
    assertThat(run("--split-bytes=7001", "--fuse=false")).isEqualTo(expected);
    assertThat(run("--split-bytes=9001", "--fuse=false", "--enforceEncodability=true"))
        .isEqualTo(expected);
    assertThat(run("--split-bytes=20011", "--runner=FlinkRunner")).isEqualTo(expected);
    assertThat(
            run("--split-bytes=50021", "--runner=FlinkRunner", "--fuse=false", "--parallelism=3"))
        .isEqualTo(expected);
  }

  private static String orders(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            i ->
                "%s,%s,a;%s,\"two\nlines, \"\"%s\"\"\",\"{\"\"k%s\"\": %s}\"\n"
                    .formatted(
                        i,
                        List.of("OSL", "GRU", "ZZZ", "XXX").get(i % 4),
                        i % 7 == 0 ? "bad" : "b",
                        i,
                        i % 3,
                        i > 3300 ? "0.5" : i))
        .collect(joining());
  }

  private List<Object> run(String... options) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of("run", "~/job.yaml", "--param", "out=out", "--summary=~/summary.json"));
    arguments.addAll(List.of(options));
    work.winnow(arguments.toArray(String[]::new)).succeeded();
    assertThat(work.rowsOf("out/parts"))
        .containsExactlyInAnyOrderElementsOf(work.read("out/all.jsonl").lines().toList());
    RunSummary summary = work.summary("summary.json");
    return List.of(
        work.read("out/all.jsonl"),
        work.read("out/errors.jsonl"),
        summary.sources(),
        summary.steps());
  }
}
