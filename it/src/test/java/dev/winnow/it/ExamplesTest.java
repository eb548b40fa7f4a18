package dev.winnow.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import dev.winnow.data.JsonText;
import dev.winnow.data.Struct;
import dev.winnow.it.jdbc.TestDatabase;
import dev.winnow.pipeline.summary.RunSummary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;

/** The jobs under examples/, checked against what their inputs say. */
public class ExamplesTest {
  @Rule public final Workspace work = new Workspace();

  private Workspace.Outcome run(String example, String... more) {
    Path job = Workspace.HOME.resolve("examples/" + example + "/job.yaml");
    List<String> arguments =
        new ArrayList<>(
            List.of("run", job.toString(), "--param", "out=~/out", "--summary=~/s.json"));
    arguments.addAll(List.of(more));
    return work.winnow(arguments.toArray(String[]::new)).succeeded();
  }

  @Test
  public void tripsGetAFolderForEachState() throws IOException {
    run("trips");

    work.write(
        "bookings.xlsx",
        Files.readAllBytes(Workspace.HOME.resolve("examples/trips/bookings.xlsx")));
    List<JsonElement> bookings =
        Lists.transform(work.rowsOf("bookings.xlsx"), JsonParser::parseString);
    assertThat(Lists.transform(work.rowsOf("out/states"), JsonParser::parseString))
        .hasSize(240)
        .containsExactlyInAnyOrderElementsOf(Set.copyOf(bookings));
    Map<String, Long> demand = count(bookings, "state");
    assertThat(work.read("out/demand.csv").lines().skip(1))
        .containsExactlyElementsOf(
            demand.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(state -> state.getKey() + "," + state.getValue())
                .toList());
    assertThat(
            work.read("out/drivers.csv")
                .lines()
                .skip(1)
                .map(row -> Long.valueOf(row.split(",")[1])))
        .containsExactlyElementsOf(
            count(bookings, "driver_id").values().stream()
                .sorted(Comparator.reverseOrder())
                .limit(10)
                .toList());
    assertThat(work.path("out/states").toFile().list())
        .containsExactlyInAnyOrder(
            "_SUCCESS",
            "state=Delhi",
            "state=Karnataka",
            "state=Maharashtra",
            "state=Tamil Nadu",
            "state=Telangana",
            "state=West Bengal");
  }

  private static Map<String, Long> count(List<JsonElement> bookings, String column) {
    return bookings.stream()
        .distinct()
        .map(booking -> booking.getAsJsonObject().get(column).getAsString())
        .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
  }

  @Test
  public void telecomImportsADayAFolderAndSumsIt() throws IOException, SQLException {
    Path job = Workspace.HOME.resolve("examples/telecom/job.yaml");
    work.winnow(
            "backfill",
            job.toString(),
            "--param",
            "out=~/out",
            "--from=2013-12-01",
            "--to=2013-12-02")
        .succeeded();

    assertThat(work.files("out/activity"))
        .filteredOn(name -> name.endsWith("_SUCCESS"))
        .containsExactly("2013/12/01/_SUCCESS", "2013/12/02/_SUCCESS");
    assertThat(work.rowsOf("out/activity")).hasSize(2 * 144 * 25 * 2).doesNotHaveDuplicates();
    List<String> totals = work.read("out/totals/2013/12/02.csv").lines().toList();
    assertThat(totals).hasSize(1 + 25 * 4);
    TestDatabase database =
        new TestDatabase(
            "jdbc:h2:mem:;DATABASE_TO_LOWER=TRUE;INIT=RUNSCRIPT FROM '%s'"
                .formatted(job.resolveSibling("activity.sql")),
            "",
            "");
    long six = ZonedDateTime.parse("2013-12-02T06:00+01:00").toInstant().toEpochMilli();
    List<String> morning =
        database.query(
            "select square_id, 'morning', sum(sms_in), sum(sms_out), sum(call_in), sum(call_out), sum(inet_traffic) from activity"
                + " where time_interval >= %s and time_interval < %s group by square_id"
                    .formatted(six, six + 6 * 3_600_000));
    assertThat(morning)
        .hasSize(25)
        .allSatisfy(row -> assertThat(totals).contains(row.replace('|', ',')));
  }

  @Test
  public void housingRejectsExactlyTheRowsWithoutStoriesOrWithAcres() throws IOException {
    List<String> lines = Files.readAllLines(Workspace.HOME.resolve("examples/housing/sales.tsv"));
    Map<Integer, String> rejected = new LinkedHashMap<>();
    List<String> prices = new ArrayList<>();
    for (int i = 1; i < lines.size(); i++) {
      String[] fields = lines.get(i).split("\t");
      if (fields[9].isEmpty() || fields[8].contains(".")) {
        rejected.put(i + 1, JsonText.of(Struct.of(Map.of("body", lines.get(i)))));
      } else {
        prices.add("{\"city\":\"" + fields[1] + "\",\"price\":" + fields[4].replace(",", ""));
      }
    }

    Workspace.Outcome outcome = run("housing");

    assertThat(outcome.err())
        .contains(
            "housing.recipe:6:6",
            "housing.recipe:9:6",
            "does nothing",
            "Did you mean 'Street_Address'?");
    assertThat(work.rowsOf("out/houses"))
        .map(row -> row.substring(0, row.indexOf(",\"beds\"")))
        .isEqualTo(prices);
    assertThat(work.jsonLines("out/errors.jsonl"))
        .map(error -> Map.entry(error.get("line").getAsInt(), error.get("record").getAsString()))
        .isNotEmpty()
        .containsExactlyElementsOf(rejected.entrySet());
    RunSummary summary = work.summary("s.json");
    assertThat(List.of(summary.read(), summary.written(), summary.errors(), summary.filtered()))
        .containsExactly(lines.size() - 1L, (long) prices.size(), (long) rejected.size(), 0L);
  }

  @Test
  public void campaignGivesTheSameWhetherTheLookupIsReadDirectlyOrThroughARecipe()
      throws IOException {
    assertThat(run("campaign").out())
        .contains("12 misses; commonest: 'Calif.' (7), 'District of Columbia' (5)");
    String throughRecipe = work.read("out/mailing.csv");
    run(
        "campaign",
        "--set",
        "steps.mailing.lookups.StateNameTable.from=states",
        "--date=2024-05-01");

    assertThat(work.files("out/daily/2024/05/01")).hasSize(2).contains("_SUCCESS");
    assertThat(work.rowsOf("out/daily/2024/05/01"))
        .hasSize((int) throughRecipe.lines().count() - 1);

    assertThat(work.read("out/mailing.csv"))
        .isEqualTo(throughRecipe)
        .startsWith("id,name,address,zip,State\n");
    assertThat(throughRecipe.lines().skip(1))
        .isNotEmpty()
        .allMatch(row -> row.matches("(?i).*avenue.*,(CA|OR|WA)"));
  }

  @Test
  public void ordersBecomeARowForEachLine() throws IOException {
    run("orders");

    assertThat(work.read("out/lines.csv"))
        .isEqualTo(
            """
            order,customer,sku,quantity,price
            1001,Harbor Books,PEN-2,10,1.25
            1001,Harbor Books,INK-7,2,8.40
            1002,Quarry Café,CUP-1,48,0.99
            """);
    assertThat(work.jsonLines("out/errors.jsonl"))
        .map(error -> error.get("line").getAsInt())
        .containsExactly(3);
  }

  @Test
  public void recipeTestsPassAndShowTheirDifferences() throws IOException {
    Path cases = Workspace.HOME.resolve("examples/housing/cases.jsonl");
    assertThat(work.winnow("test", cases.toString()).succeeded().out())
        .isEqualTo("2 passed, 0 failed\n");

    work.write("wrong.jsonl", Files.readString(cases).replace("1250000}", "7}"));
    assertThat(work.winnow("test", "~/wrong.jsonl", "--actual=~/actual.jsonl").exited(1).out())
        .contains(
            "row 0, column Price: expected {\"long\":7} but got {\"long\":1250000}",
            "1 passed, 1 failed");
    assertThat(work.jsonLines("actual.jsonl").get(0).get("actual").toString())
        .isEqualTo("{\"rows\":[{\"Price\":{\"long\":1250000}}],\"errors\":[1]}");
  }
}
