package dev.winnow.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.winnow.it.jdbc.Engine;
import dev.winnow.it.jdbc.TestDatabase;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/**
 * A job with a secret in each place that takes one shows none, in its graph or in what it leaves.
 */
public class PlantedSecretTest {
  /** A variable that every test's process has, and that nothing else would print whole. */
  private static final String VARIABLE = "PATH";

  private static final String JOB =
      """
      before:
        - { %3$s, sql: 'DELETE FROM adults' }
      sources:
        in: { %1$s, table: people, profile: true }
        towns: { %2$s, table: towns }
      steps:
        clean:
          from: in
          lookups: { Towns: { from: towns, key: zip } }
          directives: |
            table-lookup :zip 'Towns'
            invoke-http 'http://127.0.0.1:%7$s/' :age 'X-Auth=env:%8$s'
            keep :age
      sinks:
        table: { %4$s, from: clean, table: adults, mode: append }
      errors: { %5$s, table: rejected }
      after:
        - { %6$s, sql: 'DELETE FROM missing' }
      """;

  @Rule public final Workspace work = new Workspace();
  @Rule public final GcsStub gcs = new GcsStub();

  private final Set<String> headers = ConcurrentHashMap.newKeySet();
  private TestDatabase database;
  private HttpServer service;

  @Before
  public void start() throws Exception {
    database = Engine.POSTGRESQL.create(work);
    database.execute(
        "CREATE TABLE people (age text, zip text)",
        "INSERT INTO people VALUES ('40', '1'), ('9', '1'), ('echo', '2')",
        "CREATE TABLE towns AS SELECT '1' AS zip, 'Oslo' AS town",
        "CREATE TABLE adults (age int CHECK (age > 17))");
    service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.createContext("/", this::answer);
    service.start();
  }

  @After
  public void stop() {
    if (service != null) {
      service.stop(0);
    }
  }

  /** Refuses one row, and repeats the header in doing so. */
  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String header = exchange.getRequestHeaders().getFirst("X-Auth");
      headers.add(header);
      boolean refused =
          new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("echo");
      exchange.sendResponseHeaders(refused ? 403 : 200, 0);
      exchange.getResponseBody().write((refused ? header : "{}").getBytes(UTF_8));
    }
  }

  @Test
  public void jobGraphHoldsOnlyReferences() throws Exception {
    List<String> places = List.of("in", "lookup", "before", "sink", "errors", "after");
    for (String place : places) {
      gcs.putSecret(
          "projects/my-project/secrets/" + place + "/versions/latest", database.password());
    }
    String job = job(places.stream().map(place -> "${secret:" + place + "}").toList());
    gcs.bucket().put("job.yaml", job);

    assertThat(DataflowGraph.launch(gcs, "--job=gs://lake/job.yaml").unpacked())
        .contains("secret:in", "secret:lookup", "secret:sink", "secret:errors", "secret:after")
        .contains("env:" + VARIABLE)
        .doesNotContain(database.password(), System.getenv(VARIABLE));

    // A before: action runs in the launcher, so its password never travels.
    gcs.bucket().put("job.yaml", job.replace("${secret:before}", database.password()));
    assertThat(DataflowGraph.launch(gcs, "--job=gs://lake/job.yaml").unpacked())
        .doesNotContain(database.password());
    for (String place : List.of("lookup", "sink", "errors", "after")) {
      gcs.bucket().put("job.yaml", job.replace("${secret:" + place + "}", database.password()));
      assertThatThrownBy(() -> DataflowGraph.launch(gcs, "--job=gs://lake/job.yaml"))
          .as(place)
          .hasMessageContaining("would be stored in the runner's job graph")
          .hasMessageNotContaining(database.password());
    }
  }

  @Test
  public void logSummaryReportHistoryAndErrorRecordsHoldNone() throws Exception {
    work.write("key", database.password());
    work.write("job.yaml", job(Collections.nCopies(6, "${file:key}")));

    Workspace.Outcome outcome =
        work.await(
            work.process(
                List.of("-XX:TieredStopAtLevel=1", "-Dorg.slf4j.simpleLogger.log.dev.winnow=debug"),
                "run",
                "~/job.yaml",
                "--verbose",
                "--summary=~/summary.json",
                "--report=~/report.html"));

    assertThat(outcome.exited(1).err()).contains("\"missing\" does not exist");
    assertThat(headers).containsExactly(System.getenv(VARIABLE));
    assertThat(database.query("SELECT age FROM adults")).containsExactly("40");
    List<String> errors = database.query("SELECT * FROM rejected");
    assertThat(errors).hasSize(2).anyMatch(error -> error.contains("403"));
    assertThat(work.files(".winnow/history")).isNotEmpty();
    StringBuilder left = new StringBuilder(errors.toString());
    for (String file : work.files("")) {
      left.append(file.equals("key") ? "" : Files.readString(work.path(file), ISO_8859_1));
    }
    assertThat(left)
        .contains("invoke-http")
        .doesNotContain(database.password(), System.getenv(VARIABLE));
  }

  /** The job with those passwords, which stand in turn in a key of their own and in the URL. */
  private String job(List<String> passwords) {
    List<Object> arguments = new ArrayList<>();
    for (String password : passwords) {
      String login =
          arguments.size() % 2 == 0
              ? "uri: '%s', user: %s, password: '%s'"
              : "uri: '%s?user=%s&password=%s'";
      arguments.add(login.formatted(database.url(), database.user(), password));
    }
    arguments.addAll(List.of(service.getAddress().getPort(), VARIABLE));
    return JOB.formatted(arguments.toArray());
  }
}
