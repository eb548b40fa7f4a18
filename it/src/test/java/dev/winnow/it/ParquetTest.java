package dev.winnow.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** Parquet that DuckDB wrote is read, and Parquet that Winnow wrote is opened by DuckDB. */
public class ParquetTest {
  private static final String EVERY_TYPE =
      """
      SELECT i AS id, CASE WHEN i % 7 > 0 THEN 'Köln ' || i END AS "city name", 'k' || i % 3 AS kind,
        i % 2 = 0 AS flag, (i % 300)::SMALLINT AS small, i::INT AS whole, (i / 8)::FLOAT AS single,
        i / 7 AS wide, (i - 50.25)::DECIMAL(9,2) AS price, (i * 1000.125)::DECIMAL(18,3) AS total,
        (-1234567890123456789012.5 + i)::DECIMAL(38,9) AS vast, unhex('00ff') || encode(i::TEXT) AS raw,
        DATE '1969-12-01' + i::INT AS day, TIME '23:00:00.000001' + to_microseconds(i) AS clock,
        TIMESTAMP '1969-12-31 23:59:59.999' + to_microseconds(i) AS at,
        TIMESTAMPTZ '2021-06-01 08:00:00.123456+00' + to_seconds(i) AS instant,
        CASE i % 4 WHEN 0 THEN NULL WHEN 1 THEN [] ELSE [i, NULL] END AS numbers,
        CASE WHEN i % 5 > 0 THEN {'a': i, 'b': [{'c': 'x', 'd': [[1.5], [], NULL]}, NULL]} END AS nest
      FROM range(25000) t(i)
      """;

  @Rule public final Workspace work = new Workspace();
  private final DuckDb duck = new DuckDb(work);

  private Workspace.Outcome copy(String input, String output, String... more) {
    return work.winnow(
        Stream.concat(
                Stream.of("run", "--input=~/" + input, "--output=~/" + output), Stream.of(more))
            .toArray(String[]::new));
  }

  private void assertSameRowsInOrder(String expected, String actual) throws SQLException {
    String types = "SELECT column_type FROM (DESCRIBE FROM '~/%s')";
    assertThat(duck.run(types.formatted(actual))).isEqualTo(duck.run(types.formatted(expected)));
    String digest =
        """
        SELECT count(*), md5(string_agg(line, ';' ORDER BY line))
        FROM (SELECT concat_ws('|', *COLUMNS(*)) AS line FROM read_parquet('~/%s', file_row_number = true))
        """;
    assertThat(duck.run(digest.formatted(actual))).isEqualTo(duck.run(digest.formatted(expected)));
  }

  @Test
  public void everyTypeSurvivesInInputOrder() throws SQLException {
    duck.run("COPY (" + EVERY_TYPE + ") TO '~/in.parquet' (ROW_GROUP_SIZE 4096)");
    copy("in.parquet", "out.parquet", "--split-bytes=1000").succeeded();
    assertSameRowsInOrder("in.parquet", "out.parquet");
    copy(
            "out.parquet",
            "again/",
            "--set",
            "sinks.output.format=parquet",
            "--set",
            "sinks.output.compression=zstd")
        .succeeded();
    assertSameRowsInOrder("in.parquet", "again/*.parquet");
  }

  @Test
  public void encodingsAndBoundsAreRightHoweverValuesRepeat() throws SQLException {
    duck.run(
        """
        COPY (SELECT CASE WHEN i > 30000 THEN 'late ' || i % 9 END AS late, NULL::TEXT AS never,
          'a long common start ' || CASE WHEN i < 9000 THEN i % 50 ELSE hash(i) END AS widening,
          ['', 'é', 'z', chr(0), repeat(chr(0), 2)][(hash(i) % 5)::INT + 1] AS short,
          i // (1 + hash(i // 500) % 70)::INT - 99 AS runs, (hash(i) % 3000)::INT - 1500 AS signed,
          CASE WHEN i // 45 % 3 > 0 THEN hash(i) % 2 = 0 END AS flag, (i % 90 - 40.5)::FLOAT AS single,
          (i - 20000.5)::DECIMAL(30,1) AS vast
        FROM range(50000) t(i)) TO '~/in.parquet'
        """);

    copy("in.parquet", "out.parquet").succeeded();

    assertSameRowsInOrder("in.parquet", "out.parquet");
    String bounds =
        "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('~/%s')";
    assertThat(duck.run(bounds.formatted("out.parquet")))
        .isEqualTo(duck.run(bounds.formatted("in.parquet")));
    assertThat(duck.run("SELECT encodings FROM parquet_metadata('~/out.parquet')").get(3))
        .contains("RLE_DICTIONARY");
  }

  @Test
  public void notANumberOfEitherSignHidesNoRowFromAFilter() throws SQLException {
    duck.run(
        """
        COPY (SELECT v AS wide, v::FLOAT AS single
        FROM VALUES (-2.5::DOUBLE), (-'nan'::DOUBLE), ('-0.0'::DOUBLE), ('-inf'::DOUBLE) t(v)) TO '~/in.parquet'
        """);
    copy("in.parquet", "out.parquet").succeeded();
    assertSameRowsInOrder("in.parquet", "out.parquet");
    assertThat(duck.run("SELECT count(*) FROM '~/out.parquet' WHERE wide > 5 AND single > 5"))
        .containsExactly("1");
  }

  @Test
  public void everyTypeSurvivesAvro() throws SQLException {
    duck.run(
        "COPY (SELECT * EXCLUDE (small) FROM ("
            + EVERY_TYPE
            + ") LIMIT 50) TO '~/in.parquet' (PARQUET_VERSION V2, COMPRESSION lz4_raw)");
    copy("in.parquet", "out.avro", "--set", "sinks.output.compression=deflate").succeeded();
    copy("out.avro", "out.parquet", "--set", "sinks.output.compression=gzip").succeeded();
    assertSameRowsInOrder("in.parquet", "out.parquet");
  }

  @Test
  public void typesThatWinnowLacksReadExactly() throws SQLException, IOException {
    duck.run(
        """
        COPY (SELECT 4294967295::UINTEGER AS u, 18446744073709551615::UBIGINT AS v, MAP {'k': [1]} AS m,
          '123e4567-e89b-12d3-a456-426614174000'::UUID AS id, '{"a": 1.10}'::JSON AS j,
          '1969-12-31 23:59:59.123456789'::TIMESTAMP_NS AS ns, '2020-01-01 00:00:00.001'::TIMESTAMP_MS AS ms)
        TO '~/in.parquet'
        """);
    assertThat(work.rowsOf("in.parquet"))
        .containsExactly(
            """
            {"u":4294967295,"v":18446744073709551615,"m":{"k":[1]},\
            "id":"123e4567-e89b-12d3-a456-426614174000","j":{"a":1.10},\
            "ns":"1969-12-31T23:59:59.123456789","ms":"2020-01-01T00:00:00.001"}""");
  }

  @Test
  public void valueFinerThanMicrosecondsGoesToErrorsAndShiftsNoColumn()
      throws SQLException, IOException {
    duck.run(
        """
        COPY (FROM VALUES (1, '2020-01-01 00:00:00.000000001'::TIMESTAMP_NS), (2, '2020-01-02'::TIMESTAMP_NS) t(id, t))
        TO '~/in.parquet'
        """);
    copy("in.parquet", "out.parquet").succeeded();
    assertThat(duck.run("SELECT id, t::TEXT FROM '~/out.parquet'"))
        .containsExactly("2,2020-01-02 00:00:00");
    assertThat(work.read("out.parquet.errors.jsonl"))
        .contains("in whole microseconds", "\"line\":1");
  }

  @Test
  public void unusedColumnsAreNotRead() throws IOException {
    work.write("in.csv", "a,b\nkept,spoiled\n");
    copy("in.csv", "in.parquet", "--set", "sinks.output.compression=none").succeeded();
    String bytes = Files.readString(work.path("in.parquet"), ISO_8859_1);
    work.write("in.parquet", bytes.replace("spoiled", "SPOILED").getBytes(ISO_8859_1));
    assertThat(copy("in.parquet", "out.csv").exited(1).err())
        .contains("in.parquet is damaged", "checksum");
    work.write("r.recipe", "keep :a");
    copy("in.parquet", "out.csv", "--recipe=~/r.recipe").succeeded();
    assertThat(work.read("out.csv")).isEqualTo("a\nkept\n");
  }

  @Test
  public void cutFileIsRefused() throws IOException {
    work.write("cut.parquet", "PAR1 and no more");
    assertThat(copy("cut.parquet", "out.csv").exited(2).err()).contains("cut short");
  }

  @Test
  public void noRowsLeaveTheSchema() throws IOException, SQLException {
    work.write("none.csv", "id,name\n");
    copy("none.csv", "out.parquet").succeeded();
    assertThat(duck.run("SELECT column_name FROM (DESCRIBE FROM '~/out.parquet')"))
        .containsExactly("id", "name");
    assertThat(work.rowsOf("out.parquet")).isEmpty();
  }

  @Test
  public void duckDbReadsThePartitionsBack() throws IOException, SQLException {
    work.write("in.csv", "n,k\n1,a/b\n2,Köln\n3,\n4,NULL\n5,Tamil Nadu\n");
    copy(
            "in.csv",
            "out/",
            "--set",
            "sinks.output.format=parquet",
            "--set",
            "sinks.output.partitionBy=k")
        .succeeded();
    assertThat(
            duck.run(
                "SELECT n, k FROM read_parquet('~/out/*/*.parquet', hive_partitioning = true) ORDER BY n"))
        .containsExactly("1,a/b", "2,Köln", "3,null", "4,NULL", "5,Tamil Nadu");
  }
}
