package dev.winnow.it.properties;

import static dev.winnow.it.properties.Seeds.pick;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import dev.winnow.data.Batch;
import dev.winnow.data.JsonText;
import dev.winnow.data.Struct;
import dev.winnow.it.Workspace;
import dev.winnow.location.Location;
import dev.winnow.pipeline.job.JobBuilder;
import dev.winnow.pipeline.node.Evaluator;
import dev.winnow.pipeline.plan.JobPlanner;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/** What a sink writes, a source reads back, but for the exceptions in docs/sinks.md. */
public class RoundTripTest {
  private static final ImmutableList<String> FORMATS =
      ImmutableList.of("avro", "parquet", "jsonl", "csv", "tsv.gz", "xlsx");

  private static final ImmutableMap<String, Function<Random, Object>> TYPES =
      ImmutableMap.<String, Function<Random, Object>>builder()
          .put("string", Dirt::text)
          .put("boolean", Random::nextBoolean)
          .put("int", random -> random.nextInt() >> random.nextInt(32))
          .put("long", random -> random.nextLong() >> random.nextInt(64))
          .put(
              "float", random -> (float) Math.scalb(random.nextGaussian(), random.nextInt(-99, 99)))
          .put("double", random -> Math.scalb(random.nextGaussian(), random.nextInt(-99, 99)))
          .put(
              "decimal(22,3)",
              random -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 3))
          .put("date", RoundTripTest::date)
          .put("time", RoundTripTest::time)
          .put("datetime", random -> LocalDateTime.of(date(random), time(random)))
          .put("timestamp", random -> date(random).atTime(time(random)).atZone(ZoneOffset.UTC))
          .buildOrThrow();

  @Rule public final Workspace work = new Workspace();

  @Test
  public void everyFormatGivesBackItsRows() {
    Seeds.check(
        1,
        random -> {
          List<String> types = new ArrayList<>(TYPES.keySet());
          Collections.shuffle(types, random);
          roundTrip(types, 300, random);
          // Only a narrow table has rows of nothing but nulls and empty text.
          roundTrip(List.of("string", types.get(0)).subList(0, random.nextInt(1, 3)), 100, random);
        });
  }

  private void roundTrip(List<String> types, int size, Random random) throws IOException {
    List<Struct> rows = IntStream.range(0, size).mapToObj(i -> row(types, random)).toList();
    String schema =
        IntStream.range(0, types.size())
            .mapToObj(i -> "c" + i + ": '" + types.get(i) + "'")
            .collect(joining(", ", "schema: {", "}"));
    work.write("in.jsonl", rows.stream().map(JsonText::of).collect(joining("\n")));
    work.write(
        "write.yaml",
        FORMATS.stream()
            .map(
                format ->
                    "  %s: { from: in, uri: out.%s }\n".formatted(format.replace('.', '_'), format))
            .collect(
                joining("", "sources: { in: { uri: in.jsonl, " + schema + " } }\nsinks:\n", "")));
    work.winnow("run", "~/write.yaml", "--errors=~/errors.jsonl").succeeded();
    assertThat(work.read("errors.jsonl")).isEmpty();

    for (String format : FORMATS) {
      boolean typed = format.equals("avro") || format.equals("parquet");
      List<Struct> found = read("uri: out." + format + (typed ? "" : ", " + schema));
      List<Struct> expected = rows.stream().map(row -> promised(format, row)).toList();
      for (int i = 0; i < Math.min(found.size(), expected.size()); i++) {
        assertThat(found.get(i).toString())
            .as("%s of %s", format, types)
            .isEqualTo(expected.get(i).toString());
      }
      assertThat(found.size()).as("rows in %s of %s", format, types).isEqualTo(expected.size());
    }
  }

  /** The row as it is read back. */
  private static Struct promised(String format, Struct row) {
    List<Object> values = new ArrayList<>(row.names().stream().map(row::getValue).toList());
    if (format.matches("[ct]sv.*")
        && "".equals(values.get(0))
        && values.stream().skip(1).allMatch(Objects::isNull)) {
      values.set(0, null);
    }
    return new Struct(row.names(), values);
  }

  private List<Struct> read(String source) {
    Location file = Location.of(work.path("read.yaml").toString());
    String job =
        "sources: { in: { %s } }\nsinks: { out: { from: in, uri: copy.jsonl } }".formatted(source);
    Batch rows =
        new Evaluator(Long.MAX_VALUE)
            .rows(
                JobPlanner.plan(JobBuilder.fromText(file, job).build(), Instant.EPOCH)
                    .sources()
                    .get(0));
    return rows.rows();
  }

  private static Struct row(List<String> types, Random random) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (String type : types) {
      int chance = random.nextInt(8);
      Object value = chance == 0 && type.equals("string") ? "" : TYPES.get(type).apply(random);
      row.put("c" + row.size(), chance > 5 ? null : value);
    }
    return Struct.of(row);
  }

  private static LocalDate date(Random random) {
    return LocalDate.ofEpochDay(random.nextInt(-700_000, 2_900_000) >> random.nextInt(8));
  }

  private static LocalTime time(Random random) {
    long unit = pick(List.of(1_000L, 1_000_000L, 1_000_000_000L, 43_200_000_000_000L), random);
    return LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L) / unit * unit);
  }
}
