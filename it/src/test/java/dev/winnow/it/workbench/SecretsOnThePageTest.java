package dev.winnow.it.workbench;

import static dev.winnow.it.workbench.Client.each;
import static dev.winnow.it.workbench.Client.values;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.winnow.it.jdbc.Engine;
import dev.winnow.it.jdbc.TestDatabase;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.Before;
import org.junit.Test;

/** What keeps a value from the page is where it came from or where it stands, not its name. */
public class SecretsOnThePageTest extends OnAWorkbench {
  private static final String PLANTED = "planted";

  @Before
  public void plant() throws IOException {
    write("in.csv", "a\nplain\n");
    write("data/key", PLANTED);
  }

  @Test
  public void fileIsTakenOnlyToConnectOrAsASchema() throws Exception {
    for (String keys :
        List.of(
            "uri: in.csv, pathColumn: '${file:data/key}'",
            "uri: '${file:data/key}'",
            "uri: in.csv, schema: '${file:data/key}'",
            "uri: 'jdbc:h2:mem:', query: 'SELECT CAST(${file:data/key} AS VARCHAR)'",
            "uri: 'jdbc:h2:mem:', query: 'SELECT CAST(? AS VARCHAR)', values: ['${file:data/key}']")) {
      assertThat(refusals("sources: { in: { %s } }".formatted(keys))).contains("MISPLACED_SECRET");
    }
    assertThat(
            refusals(
                "sources: { a: { uri: in.csv } }\nsteps: { in: { from: a, dedupe: { by: '${file:data/key}' } } }"))
        .contains("MISPLACED_SECRET");

    write("a.avsc", "{\"name\":\"r\",\"fields\":[{\"name\":\"a\",\"type\":\"string\"}]}");
    write("job.yaml", "sources: { in: { uri: in.csv, schema: '${file:a.avsc}' } }");
    assertThat(values(client.preview("in"), "a")).containsExactly("plain");
  }

  @Test
  public void refusalOfAUrlQuotesNoReferredPart() throws Exception {
    client.post("passwords", Map.of("variable", "PASS", "password", "x;planted=y")).json();
    for (String url :
        List.of(
            "jdbc:h2:mem:;PASSWORD=${env:PASS}",
            "jdbc:h2:mem:;INIT=RUNSCRIPT FROM '${file:data/key}'",
            "jdbc:postgresql://127.0.0.1/x?sslcert=/${file:data/key}")) {
      assertThat(refusals("sources: { in: { uri: \"%s\", table: t } }".formatted(url)))
          .contains("does not quote");
    }
  }

  @Test
  public void serversRefusalDoesNotNameAReferredUserAndItsFileIsNoData() throws Exception {
    TestDatabase database = Engine.POSTGRESQL.create(workspace);
    write(
        "job.yaml",
        "sources:\n  in: { uri: '%s', user: '${file:data/key}', password: x, table: t }\n  all: { uri: data }"
            .formatted(database.url()));

    assertThat(client.preview("in", "trusted", true).toString())
        .contains("authentication failed", "***")
        .doesNotContain(PLANTED);
    assertThat(each(client.preview("all").get("problems"), "code"))
        .containsExactly("MISPLACED_SECRET");
  }

  @Test
  public void writtenSecretsStayInTheirFilesWhateverTheirNames() throws Exception {
    String call =
        "invoke-http \"http://planted@127.0.0.1/planted?sig=planted&r=${a}\" :a 'X-Auth=it\"s planted,B=x${a}planted,C=env:C'";
    String job =
        """
        parameters: { a: "${b}", b: planted-b, c: "${d}", d: planted-d, e: planted-e, shown: plain }
        sources:
          in: { uri: "jdbc:x://host/db?ssl=true&accessKey=planted&k=${e}", password: "planted${c}" }
        steps:
          s: { from: in, recipe: r.recipe }
        """;
    write("job.yaml", job);
    write("r.recipe", call + "\n");

    JsonObject draft = client.get("job?job=job.yaml").object();
    assertThat(draft.toString()).contains("ssl=true", "C=env:C", "plain").doesNotContain(PLANTED);

    String typed = "invoke-http 'http://127.0.0.1/find' :a 'X-Client=mine'";
    JsonArray lines = draft.getAsJsonObject("recipes").getAsJsonArray("s");
    lines.add(typed);
    assertThat(client.post("job", Map.of("draft", draft)).object().toString())
        .contains(typed)
        .doesNotContain(PLANTED);
    assertThat(read("r.recipe")).isEqualTo(call + "\n" + typed + "\n");
    assertThat(read("job.yaml")).isEqualTo(job);
  }

  @Test
  public void runThatIsRefusedQuotesNoLineOfTheJob() throws Exception {
    write(
        "job.yaml",
        "{ parameters: { a: planted }, sources: { in: { uri: in.csv, haeder: true } } }");

    JsonObject run = client.post("runs", Map.of("job", "job.yaml")).object();
    while (run.get("status").getAsString().equals("running")) {
      Thread.sleep(50);
      run = client.get("runs/1").object();
    }

    assertThat(run.get("output").getAsString())
        .contains("job.yaml:1:", "Did you mean 'header'?")
        .doesNotContain(PLANTED);
  }

  /** What a preview and a run of the job say, which must both be refused. */
  private String refusals(String job) throws Exception {
    write("job.yaml", job + "\nsinks: { o: { from: in, uri: out/o.csv } }");
    JsonObject preview = client.preview("in", "trusted", true);
    Client.Answer run = client.post("runs", Map.of("job", "job.yaml"));
    assertThat(preview.get("grid").isJsonNull()).as(job).isTrue();
    assertThat(run.status()).as(job).isGreaterThanOrEqualTo(400);
    assertThat(preview + run.body()).as(job).doesNotContainIgnoringCase(PLANTED);
    return preview.toString();
  }
}
