package dev.winnow.it.steps;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.it.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.Rule;
import org.junit.Test;

/** Keys that hardly repeat go into the shuffle uncombined, and must still meet. */
public class RareRepeatsTest {
  @Rule public final Workspace work = new Workspace();

  @Test
  public void equalKeysMeetInInputOrder() throws IOException {
    Random random = new Random(3);
    Map<Integer, List<Integer>> idsByKey = new LinkedHashMap<>();
    StringBuilder rows = new StringBuilder("id,k\n");
    for (int id = 0; id < 200_000; id++) {
      int key = random.nextInt(20_000_000);
      idsByKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(id);
      rows.append(id).append(',').append(key).append('\n');
    }
    work.write("in.csv", rows.toString());
    work.write(
        "job.yaml",
        """
        sources: { in: { uri: in.csv, schema: { id: long, k: long } } }
        steps:
          groups:
            from: in
            aggregate:
              by: k
              compute: { n: "count(*)", total: sum(id), early: first(id), ids: "concat(id, '/')" }
              partitions: 1
          lasts: { from: in, dedupe: { by: k, keep: last, partitions: 3 } }
        sinks:
          a: { from: groups, uri: groups.csv }
          b: { from: lasts, uri: lasts.csv }
        """);
    List<String> groups = new ArrayList<>();
    List<String> lasts = new ArrayList<>();
    idsByKey.forEach(
        (key, ids) -> {
          int total = ids.stream().mapToInt(id -> id).sum();
          String all = ids.stream().map(String::valueOf).collect(joining("/"));
          groups.add(key + "," + ids.size() + "," + total + "," + ids.get(0) + "," + all);
          lasts.add(ids.get(ids.size() - 1) + "," + key);
        });
    assertThat(groups).hasSizeBetween(198_500, 199_500);

    work.winnow("run", "~/job.yaml").succeeded();

    assertThat(work.read("groups.csv").lines().skip(1).toList()).isEqualTo(groups);
    assertThat(work.read("lasts.csv").lines().skip(1).sorted().toList())
        .isEqualTo(lasts.stream().sorted().toList());
  }
}
