package dev.winnow.io.file.json;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.JsonText;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.TextColumn;
import dev.winnow.io.Folder;
import dev.winnow.io.Reading;
import dev.winnow.io.source.RawRecords;
import dev.winnow.text.ByteBuilder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

public class JsonInputTest {
  @Rule public final Folder folder = new Folder();

  private Reading read(String text) throws IOException {
    return Reading.of(folder.file("a.json", text.replace('\'', '"')));
  }

  @Test
  public void linesArraysAndDocumentsGiveTheSameRows() throws IOException {
    for (String text :
        List.of(
            "{'a':1}\r\n\r\n{'a':{'b':[2.50]}}",
            "\uFEFF[{'a':1},{'a':{'b':[2.50]}}]",
            "[\n{'a':1}\n,\n{'a':{'b':[2.50]}}\n]",
            "{\n  'a': 1\n}\n{\n  'a': {\n    'b': [2.50]\n  }\n}")) {
      assertThat(read(text).shown()).as(text).containsExactly("{'a':1}", "{'a':{'b':[2.50]}}");
    }
    assertThat(Reading.of(folder.file("a.jsonl", "[\n {\"a\":1}\n]")).shown())
        .containsExactly("{'a':1}");
    assertThat(Reading.of(folder.file("a.json.gz", Folder.gzip("[{\"a\":1}]"))).shown())
        .containsExactly("{'a':1}");
  }

  @Test
  public void malformedFirstLineSpoilsNoOther() throws IOException {
    Reading reading = read("{'a':1,'b':{\n{'a':2}\n{'a':3}\n");
    assertThat(reading.shown()).containsExactly("{'a':2}", "{'a':3}");
    assertThat(reading.errors()).singleElement().asString().startsWith("1 MALFORMED_JSON");
  }

  @Test
  public void noValueIsLostOrRounded() throws IOException {
    Reading reading =
        read(
            "{'a':1,'a':2}\n{'b':{'c':1,'c':2}}\n{'n':12345678901234567890,'N':0.12345678901234567890}\n");
    assertThat(reading.errors())
        .containsExactly(
            "1 MALFORMED_JSON Duplicate field 'a'", "2 MALFORMED_JSON Duplicate field 'c'");
    assertThat(reading.shown())
        .containsExactly("{'n':12345678901234567890,'N_2':0.12345678901234567890}");
  }

  @Test
  public void arrayThatIsCutShortFails() {
    assertThatThrownBy(() -> read("[{'a':1},\n{'a':2}"))
        .hasMessageContaining("a.json:2: the file ends before its array does");
  }

  @Test
  public void keysThatAreDataAreRefused() {
    String text =
        IntStream.range(0, 20_000).mapToObj(i -> "{'k" + i + "':null}\n").collect(joining());
    assertThatThrownBy(() -> read(text)).hasMessageContaining("different member names");
  }

  @Test
  public void copiesOfARowShareOneTree() {
    TextColumn.Builder texts = new TextColumn.Builder(1);
    texts.set(0, "{\"a\": [1]}");
    Batch records =
        new Batch(
            RawRecords.TEXT, List.of(texts.build(1)), Origins.numbered("a", 1, 1), Position.FIRST);
    Column copies =
        new JsonDecoder(true)
            .decode(records, new Rejects(records))
            .column(0)
            .select(new int[] {0, -1, 0});
    assertThat(copies.get(0)).hasToString("[1]").isSameAs(copies.get(2));
    assertThat(copies.get(1)).isNull();
  }

  @Test
  public void bracketsAndEscapesInStringsEndNoElement() throws IOException {
    SplittableRandom random = new SplittableRandom(4);
    List<String> parts = List.of("a", "é", "}", "]", ",", "\\\\", "\\\"", "\\n", "eight by");
    List<String> records = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(20), 0, parts.size()).forEach(i -> text.append(parts.get(i)));
      records.add("{\"t\":\"" + text + "\"}");
    }
    assertThat(Reading.of(folder.file("a.json", "[" + String.join(",", records) + "]")).shown())
        .hasSize(3000)
        .isEqualTo(Reading.of(folder.file("a.jsonl", String.join("\n", records))).shown());
  }

  @Test
  public void scanningEqualsParsing() {
    SplittableRandom random = new SplittableRandom(3);
    List<String> values =
        List.of(
            "1",
            "-0",
            "-0.0",
            "01",
            "1.",
            "0.1",
            "1e3",
            "1e999",
            "9223372036854775808",
            "0.30000000000000004",
            "123456789.123456789",
            "'é'",
            "'\\n\\u00e9'",
            "'\\ud800'",
            "'\t'",
            "true",
            "nul",
            "null",
            "[]",
            "[1,]",
            "{'x':1,'x':2}",
            "{'x':[1.0,'y']}",
            "[ '\\u00e9\\/\\f', {'\u2028 ' : '€ '} ]",
            "['\u2029',{'x':{'x':1},'\\u0078':2}]",
            "['\u2029',{'x':{'x':1},'y':-0E+1}]",
            "'\\ud83d\\ude00\\\\'",
            "'\\u00g9'",
            "1 ",
            "1}",
            "");
    TextColumn.Builder texts = new TextColumn.Builder(5000);
    for (int row = 0; row < 5000; row++) {
      // Runs of rows have the same keys.
      SplittableRandom keys = new SplittableRandom(row / 5);
      texts.set(
          row,
          random
              .ints(keys.nextInt(4), 0, values.size())
              .mapToObj(value -> "'" + "abcdeA".charAt(keys.nextInt(6)) + "':" + values.get(value))
              .collect(joining(", ", "{", "}"))
              .replace('\'', '"'));
    }
    Batch records =
        new Batch(
            RawRecords.TEXT,
            List.of(texts.build(5000)),
            Origins.numbered("a", 1, 5000),
            Position.FIRST);
    assertThat(outcome(records, true)).containsExactlyElementsOf(outcome(records, false));
  }

  private static List<String> outcome(Batch records, boolean scans) {
    Rejects rejects = new Rejects(records);
    Batch rows = rejects.remaining(new JsonDecoder(scans).decode(records, rejects));
    ByteBuilder written = new ByteBuilder(0);
    JsonText writer = new JsonText(rows.schema().names());
    IntStream.range(0, rows.size()).forEach(row -> writer.appendRow(rows.columns(), row, written));
    return Stream.concat(
            Stream.concat(rows.rows().stream(), rejects.toBatch("a").rows().stream())
                .map(JsonText::of),
            Stream.of(written.toString()))
        .toList();
  }
}
