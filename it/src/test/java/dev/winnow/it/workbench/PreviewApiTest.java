package dev.winnow.it.workbench;

import static dev.winnow.it.workbench.Client.column;
import static dev.winnow.it.workbench.Client.each;
import static dev.winnow.it.workbench.Client.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.sun.net.httpserver.HttpServer;
import dev.winnow.it.Workspace;
import dev.winnow.it.jdbc.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.Test;

public class PreviewApiTest extends OnAWorkbench {
  private void job(String source, String... recipe) throws IOException {
    write("r.recipe", String.join("\n", recipe));
    write(
        "job.yaml",
        "sources: { in: %s }\nsteps: { s: { from: in, recipe: r.recipe } }".formatted(source));
  }

  private void numbers(int rows) throws IOException {
    write(
        "n.csv",
        IntStream.range(0, rows)
            .mapToObj(n -> n + ",w" + n % 3 + "\n")
            .collect(joining("", "n,word\n", "")));
  }

  @Test
  public void sampleGrowsPastWhatIsRememberedAndFollowsTheFile() throws Exception {
    numbers(30_000);
    job("{ uri: n.csv }");
    assertThat(values(client.preview("s"), "n")).hasSize(100).endsWith("99");
    JsonObject large = client.preview("s", "rows", 10_000);
    assertThat(values(large, "n"))
        .isEqualTo(IntStream.range(0, 10_000).mapToObj(Integer::toString).toList());
    assertThat(large.get("whole").getAsBoolean()).isFalse();
    assertThat(
            client.post("preview", Map.of("job", "job.yaml", "node", "s", "rows", 10_001)).body())
        .contains("from 1 to 10000");

    numbers(2);
    assertThat(values(client.preview("s"), "n")).containsExactly("0", "1");
    assertThat(client.preview("s").get("whole").getAsBoolean()).isTrue();
  }

  @Test
  public void randomSampleSpansTheFileAndKeepsItsHeader() throws Exception {
    numbers(30_000);
    job("{ uri: n.csv }", "parse-as-csv :body ',' true", "drop :body");
    List<String> drawn = values(client.preview("s", "random", true), "n");
    List<Integer> numbers = drawn.stream().map(Integer::valueOf).toList();

    assertThat(numbers).hasSize(100).doesNotHaveDuplicates().isSorted();
    assertThat(numbers.get(0)).isLessThan(3000);
    assertThat(numbers.get(99)).isGreaterThan(27_000);
    assertThat(values(client.preview("s", "random", true), "n")).isEqualTo(drawn);
    assertThat(values(client.preview("s", "random", true, "seed", 1), "n")).isNotEqualTo(drawn);
    assertThat(values(client.preview("s", "upTo", 0), "body")).startsWith("n,word", "0,w0");
  }

  @Test
  public void changedCellsAreThoseOfTheSelectedStep() throws Exception {
    numbers(6);
    job(
        "{ uri: n.csv }",
        "filter-row-if-true n == 0",
        "# A remark.",
        "find-and-replace :word s/w1/one/",
        "copy :n :m");

    assertThat(column(client.preview("s", "upTo", 1), "word").get("changed")).hasToString("[]");
    assertThat(column(client.preview("s", "upTo", 3), "word").get("changed")).hasToString("[0,3]");
    assertThat(column(client.preview("s"), "word").get("changed")).hasToString("[]");
    assertThat(column(client.preview("s"), "m").get("added").getAsBoolean()).isTrue();
  }

  @Test
  public void mistakesPointAtTheirEntryAndLeaveTheRowsBeforeIt() throws Exception {
    numbers(2);
    job(
        "{ uri: n.csv }",
        "set-column :m exp:{",
        "  n + '!' }",
        "table-lookup :n missing",
        "nonsense");
    JsonObject preview = client.preview("s");

    assertThat(values(preview, "m")).containsExactly("0!", "1!");
    assertThat(each(preview.get("problems"), "entry")).containsExactlyInAnyOrder("1", "2");

    job("{ uri: n.csv }", "parse-as-csv :body ';' true");
    assertThat(each(client.preview("s").get("problems"), "entry")).containsExactly("0");
    job("{ uri: m.csv }", "drop :n");
    assertThat(each(client.preview("s").get("problems"), "code")).containsExactly("NO_INPUT");
  }

  @Test
  public void lookupsReadAllOfTheirSourceAndOtherStepsAreShown() throws Exception {
    numbers(6000);
    write("keys.csv", "key\n5999\n5998\n5999\n");
    write(
        "job.yaml",
        """
        sources: { keys: { uri: keys.csv }, numbers: { uri: n.csv } }
        steps:
          s: { from: keys, directives: table-lookup key N, lookups: { N: { from: numbers, key: n } } }
          unique: { from: s, dedupe: { by: [key] } }
        """);

    assertThat(values(client.preview("unique", "random", true), "key_word"))
        .containsExactlyInAnyOrder("w2", "w1");
  }

  @Test
  public void workbooksListTheirSheets() throws Exception {
    Files.copy(
        Workspace.HOME.resolve("examples/trips/bookings.xlsx"), workspace.path("work/b.xlsx"));
    assertThat(each(client.get("files").json(), "kind")).containsExactly("workbook");
    String sheet = each(client.get("files?path=b.xlsx").json(), "name").get(0);
    job("{ uri: b.xlsx, sheet: '" + sheet + "' }");

    assertThat(values(client.preview("s"), "booking_id")).hasSize(100);
  }

  @Test
  public void missingPasswordIsAskedForAndNeverTakenFromAnotherConnection() throws Exception {
    new TestDatabase("jdbc:h2:" + workspace.path("work/shop"), "app", "first-one")
        .execute("CREATE TABLE t AS SELECT 7 AS n");
    job("{ uri: 'jdbc:h2:./shop', user: app, password: '${env:DB_PASSWORD}', table: t }");
    assertThat(client.get("job?job=job.yaml").status()).isEqualTo(200);

    assertThat(
            client
                .post("connections", Map.of("uri", "jdbc:h2:mem:", "password", "second-one"))
                .body())
        .contains("${env:DB_2_PASSWORD}")
        .doesNotContain("second-one");
    assertThat(each(client.preview("s", "trusted", true).get("problems"), "code"))
        .containsExactly("PASSWORD_NEEDED");
    assertThat(
            client
                .post("passwords", Map.of("variable", "DB_PASSWORD", "password", "first-one"))
                .status())
        .isEqualTo(200);
    assertThat(values(client.preview("s", "trusted", true), "N")).containsExactly("7");
  }

  @Test
  public void nothingWithEffectsRunsUntilItIsTrusted() throws Exception {
    List<String> posted = Collections.synchronizedList(new ArrayList<>());
    HttpServer service =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.createContext(
        "/",
        exchange -> {
          posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    service.start();
    numbers(1);
    Path touched = workspace.path("work/touched");
    write(
        "job.yaml",
        """
        parameters: { call: "invoke-http 'http://127.0.0.1:%s/' :n" }
        sources: { in: { uri: n.csv }, db: { uri: "jdbc:h2:mem:", query: SELECT 1 AS one } }
        steps:
          calls: { from: in, directives: ["drop :word", "${call}"] }
          looks: { from: in, directives: table-lookup n T, lookups: { T: { from: calls, key: n } } }
          script: { from: in, groovy: "class T { String transform(map) { new File('%s').text = 'x' } }" }
        """
            .formatted(service.getAddress().getPort(), touched));
    try {
      for (String node : List.of("calls", "looks", "script", "db")) {
        assertThat(each(client.preview(node).get("problems"), "code"))
            .as(node)
            .containsExactly("HELD");
      }
      assertThat(values(client.preview("calls"), "n")).containsExactly("0");
      assertThat(posted).isEmpty();
      assertThat(touched).doesNotExist();

      assertThat(values(client.preview("calls", "trusted", true), "n")).containsExactly("0");
      assertThat(values(client.preview("script", "trusted", true), "groovy_output"))
          .containsExactly("x");
      assertThat(values(client.preview("db", "trusted", true), "ONE")).containsExactly("1");
      assertThat(posted).containsExactly("{\"n\":\"0\"}");
      assertThat(touched).exists();
    } finally {
      service.stop(0);
    }
  }

  @Test
  public void telecomExampleShowsItsRowsBeforeAnyRun() throws Exception {
    write("job.yaml", example("telecom/job.yaml"));
    write("activity.sql", example("telecom/activity.sql"));

    assertThat(values(client.preview("timed", "trusted", true), "part_of_day")).contains("night");
  }

  @Test
  public void sourceThatAnActionMayCreateSaysSo() throws Exception {
    write("job.yaml", "before: [{ move: new.csv, to: in/ }]\nsources: { in: { uri: in/ } }");

    assertThat(each(client.preview("in").get("problems"), "code"))
        .containsExactly("NO_INPUT", "ACTIONS_NOT_RUN");
  }
}
