package dev.winnow.it.quality;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.winnow.it.Workspace;
import dev.winnow.location.Location;
import dev.winnow.pipeline.chart.Chart;
import dev.winnow.pipeline.history.History;
import dev.winnow.pipeline.job.JobBuilder;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

public class ChartDataTest {
  private static final String SQUARE =
      "{\"type\":\"Feature\",\"properties\":{\"cell\":%s,\"owner\":\"x\"},"
          + "\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[0,1],[1,1],[0,0]]]}}";

  @Rule public final Workspace work = new Workspace();

  private void job(String charts) throws IOException {
    work.write("in.csv", "cell,kind,n\n10,sms,1\n2,sms,2\n10,call,4\n10,sms,8\n3,call,\n");
    work.write(
        "many.csv",
        "x,y\n" + IntStream.range(0, 2001).mapToObj(i -> i + ",1\n").collect(joining()));
    work.write(
        "grid.json",
        "{\"features\":[%s,%s]}".formatted(SQUARE.formatted("10.0"), SQUARE.formatted("\"2\"")));
    work.write(
        "job.yaml",
        """
        sources:
          in: { uri: in.csv }
          many: { uri: many.csv }
        steps:
          typed: { from: in, directives: "set-type :n int" }
          sums: { from: typed, aggregate: { by: [cell, kind], compute: { n: sum(n) }, orderBy: [n desc] } }
        sinks:
          out: { from: typed, uri: out.csv }
        charts:
        """
            + charts.indent(2));
  }

  @Test
  public void pointsAreCollectedAndWhatCannotBeDrawnIsTold() throws IOException {
    job(
        """
        bars: { type: bar, from: sums, x: cell, y: n, series: kind }
        line: { type: line, from: many, x: x, y: y }
        map: { type: map, from: sums, key: cell, value: n, geojson: grid.json, select: kind }
        crowded: { type: bar, from: many, x: x, y: y }
        repeated: { type: bar, from: typed, x: cell, y: n }
        words: { type: bar, from: sums, x: n, y: kind }
        """);
    for (String runner : List.of("DirectRunner", "FlinkRunner")) {
      assertThat(
              work.winnow("run", "~/job.yaml", "--split-bytes=5000", "--runner=" + runner)
                  .exited(3)
                  .err())
          .contains(
              "The map 'map' has no feature for 1 of its keys: '3'",
              "'crowded' is refused: 'many' gives 2,001 points, and this chart can show 2,000. Aggregate by x",
              "'repeated' is refused: Several rows of 'typed' fall on one point: 5 rows on 3. Aggregate by cell",
              "'words' is refused: 'kind' has values that are no finite numbers");
      History history =
          requireNonNull(
              History.of(
                  JobBuilder.fromFile(Location.of(work.path("job.yaml").toString())).build()));
      List<Chart> charts = requireNonNull(history.latest()).charts();
      assertThat(charts.get(0).points())
          .extracting(Chart.Point::x, Chart.Point::series, Chart.Point::y)
          .containsExactly(
              tuple("10", "sms", 9.0),
              tuple("10", "call", 4.0),
              tuple("2", "sms", 2.0),
              tuple("3", "call", null));
      assertThat(charts.get(1).axis()).isEqualTo(Chart.Axis.NUMBER);
      assertThat(charts.get(1).points())
          .hasSize(2001)
          .element(10)
          .extracting(Chart.Point::x)
          .isEqualTo("10");
      assertThat(charts.get(2).geoJson()).contains("\"key\":\"10\"").doesNotContain("owner");
      assertThat(charts.get(2).unmatched()).containsExactly("3");
      assertThat(charts.get(3).points()).isEmpty();
    }
    assertThat(work.path("out.csv")).doesNotExist();
    assertThat(work.files(".winnow")).filteredOn(name -> name.endsWith(".geojson")).hasSize(1);
  }

  @Test
  public void mistakesAreRefusedBeforeTheRun() throws IOException {
    job(
        """
        a: { type: bar, from: sums, x: cell, y: n, selcet: kind }
        b: { type: map, from: sums, key: cell, value: n, geojson: grid.json, featureKey: cel }
        c: { type: map, from: sums, key: cell, value: n, geojson: in.csv }
        """);
    assertThat(work.winnow("run", "~/job.yaml").exited(2).err())
        .contains(
            "Did you mean 'select'?", "Did you mean 'cell'?", "in.csv as a map: it is not JSON");
    job("a: { type: bar, from: sums, x: knid, y: n }\nb: { type: bar, from: sum, x: cell, y: n }");
    assertThat(work.winnow("run", "~/job.yaml").exited(2).err())
        .contains("job.yaml:10:", "Did you mean 'kind'?", "Did you mean 'sums'?");
  }

  @Test
  public void backfillTellsOfARefusedChart() throws IOException {
    job("words: { type: bar, from: sums, x: n, y: kind }");
    assertThat(
            work.winnow(
                    "backfill",
                    "~/job.yaml",
                    "--from=2024-01-01",
                    "--to=2024-01-01",
                    "--set",
                    "sinks.all.from=sums",
                    "--set",
                    "sinks.all.uri=~/all/")
                .exited(3)
                .err())
        .contains("2024-01-01 check failed", "The chart 'words' is refused");
  }
}
