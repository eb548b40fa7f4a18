package dev.winnow.io.file.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.winnow.csv.CsvFields;
import dev.winnow.csv.CsvSyntax;
import dev.winnow.data.JsonText;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Struct;
import dev.winnow.data.TextColumn;
import dev.winnow.io.Folder;
import dev.winnow.io.Reading;
import dev.winnow.io.source.ReadRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.Rule;
import org.junit.Test;

/** A file gives the same rows and lines wherever it is cut. */
public class SplittingTest {
  private static final ImmutableList<String> BREAKS = ImmutableList.of("\n", "\r\n", "\r");
  private static final ImmutableList<String> PIECES =
      ImmutableList.of("a", "é", "12345678", " ", ",", "\"", "\n", "\r\n", "\r");

  @Rule public final Folder folder = new Folder();
  private final SplittableRandom random = new SplittableRandom(7);

  @Test
  public void agreesWithFastCsvAtEverySplitPosition() throws IOException {
    for (int trial = 0; trial < 25; trial++) {
      String text = table(1 + random.nextInt(6));
      LineSplit whole = whole(text);
      Reading expected = byFastCsv(text);
      for (long cut = 1; cut < whole.reader().file().size(); cut++) {
        assertThat(read(whole, 0, cut)).as("%s cut at %s", text, cut).isEqualTo(expected);
      }
    }
  }

  @Test
  public void agreesWithFastCsvAcrossBlocks() throws IOException {
    String text = table(25_000);
    LineSplit whole = whole(text);
    Reading expected = byFastCsv(text);
    assertThat(read(whole, 0)).isEqualTo(expected);
    assertThat(read(whole, whole.reader().file().cuts(40_000))).isEqualTo(expected);
  }

  @Test
  public void loneReturnInQuotesIsALineOfItsOwn() throws IOException {
    assertThat(read(whole("a,b,c\n1,2,\"\rx\n\"\n3,4,\"\r\"\n5,6,7"), 0).lines())
        .containsExactly(2L, 5L, 7L);
  }

  @Test
  public void malformedTextGivesTheSameOutcomeInChunksOfAnySize() throws IOException {
    for (int trial = 0; trial < 30; trial++) {
      String text = (trial % 2 == 0 ? "" : "\uFEFF") + "a,b,c\n" + pieces(30);
      LineSplit whole = whole(text);
      Reading expected = read(whole, 0);
      for (int size : new int[] {1, 2, 3, 7, 20}) {
        Reading cut = read(whole, whole.reader().file().cuts(size));
        assertThat(cut).as("%s in chunks of %s", text, size).isEqualTo(expected);
      }
    }
  }

  @Test
  public void recordsAndFieldsAmongStrayQuotesAreThoseOfTheParser() throws IOException {
    String text =
        table(6000).replaceAll("4(?=5678\",\"?a)|8(?=é)", "\"") + pieces(3000) + table(300);
    CsvSyntax syntax = new CsvSyntax(",");
    LineSplit whole = whole(text);
    int malformed = 0;
    int read = 0;
    byte[] all = text.getBytes(UTF_8);
    try (RecordScanner scanner = whole.syntax().withBlankLines().scanner(whole.reader().file())) {
      while (scanner.next()) {
        TextColumn records = scanner.records();
        int[] rows = RowNumbers.all(records.size());
        CsvFields fields =
            CsvFields.split(
                syntax, records, rows, CsvFields.Empty.TEXT, width -> true, (r, e) -> {});
        for (int row : rows) {
          String record = records.get(row);
          int end = syntax.parseRecord(all, read, all.length, (from, to, quoting) -> {});
          if (end < 0) {
            malformed++;
            assertThat(record)
                .isEqualTo(new String(all, read, all.length - read, UTF_8).split("[\r\n]", 2)[0]);
            assertThat(fields.counts()[row]).isZero();
          } else {
            assertThat(record).isEqualTo(new String(all, read, end - read, UTF_8));
            assertThat(fields.columns().subList(0, fields.counts()[row]))
                .extracting(column -> column.get(row))
                .isEqualTo(record.isEmpty() ? List.of() : syntax.fields(record));
          }
          read += record.getBytes(UTF_8).length + 1;
          read += read < all.length && all[read - 1] == '\r' && all[read] == '\n' ? 1 : 0;
        }
      }
    }
    assertThat(read).isGreaterThanOrEqualTo(all.length);
    assertThat(malformed).isGreaterThan(50);
  }

  @Test
  public void skippingEndsWhereReadingDoes() throws IOException {
    // Stretches of lines with few quotes, and of text in which any line may be within quotes.
    List<List<String>> kinds =
        List.of(PIECES, List.of("12345678", ",", "\n"), List.of("\",", ",\"", "\n", "\"\"", "a,"));
    StringBuilder text = new StringBuilder("a,b,c\n");
    while (text.length() < 3_000_000) {
      List<String> kind = kinds.get(random.nextInt(kinds.size()));
      random.ints(random.nextInt(60_000), 0, kind.size()).mapToObj(kind::get).forEach(text::append);
    }
    LineSplit whole = whole(text.toString());
    List<List<Long>> starts = new ArrayList<>();
    try (RecordScanner all = whole.syntax().withBlankLines().scanner(whole.reader().file())) {
      while (all.next()) {
        starts.add(List.of(all.offset(), all.line()));
      }
    }
    for (int from = 0; from < starts.size(); from++) {
      List<Long> start = starts.get(from);
      List<Long> end = starts.get(Math.min(from + 12, starts.size() - 1));
      try (LineScanner skipping =
          new LineSplit(whole.reader(), whole.syntax(), start.get(0), end.get(0), start.get(1))
              .scanner()) {
        skipping.skipRest();
        assertThat(List.of(skipping.offset(), skipping.line())).isEqualTo(end);
      }
    }
  }

  @Test
  public void fileThatMustBeDecodedIsNotCut() throws IOException {
    String text = "a\n".repeat(100);
    ReadRequest request = new ReadRequest("input", 0, List.of(), Map.of(), 10);
    assertThat(((LineSource) Reading.open(folder.file("a.txt", text), null)).chunks(request))
        .hasSize(20);
    for (byte[] bytes : List.of(Folder.gzip(text), text.getBytes(UTF_16))) {
      assertThat(((LineSource) Reading.open(folder.file("a.txt", bytes), null)).chunks(request))
          .hasSize(1);
    }
  }

  private LineSplit whole(String text) throws IOException {
    LineSource source =
        (LineSource) Reading.open(folder.file("a.csv", text), null, "delimiter=,", "headerRow=1");
    return source.chunks(ReadRequest.all("input", source)).get(0);
  }

  private static Reading read(LineSplit whole, long... cuts) throws IOException {
    List<Survey> surveys = new ArrayList<>();
    for (int i = 0; i < cuts.length; i++) {
      long end = i + 1 < cuts.length ? cuts[i + 1] : Long.MAX_VALUE;
      surveys.add(Survey.of(new LineSplit(whole.reader(), whole.syntax(), cuts[i], end, 1)));
    }
    return Reading.of(Survey.resolve(surveys));
  }

  private static Reading byFastCsv(String text) {
    List<CsvRecord> records = CsvReader.builder().ofCsvRecord(text).stream().skip(1).toList();
    return new Reading(
        Lists.transform(
            records,
            record ->
                JsonText.of(
                    new Struct(List.of("a", "b", "c"), new ArrayList<>(record.getFields())))),
        Lists.transform(records, CsvRecord::getStartingLineNumber),
        List.of(),
        0);
  }

  private String table(int rows) {
    String lineBreak = BREAKS.get(random.nextInt(BREAKS.size()));
    StringBuilder text = new StringBuilder("a,b,c");
    for (int row = 0; row < rows; row++) {
      text.append(lineBreak.repeat(random.nextInt(8) == 0 ? 2 : 1))
          .append(field(lineBreak))
          .append(',')
          .append(field(lineBreak))
          .append(',')
          .append(field(lineBreak));
    }
    return text + (random.nextBoolean() ? lineBreak : "");
  }

  private String field(String lineBreak) {
    String value = pieces(random.nextInt(4));
    // FastCSV 4.1 takes a lone CR in quotes and the next LF for one break, whatever lies between.
    value = lineBreak.equals("\r") ? value.replace("\n", "") : value.replaceAll("\r(?!\n)", "");
    return value.matches("[^,\"\r\n]+") && random.nextBoolean()
        ? value
        : '"' + value.replace("\"", "\"\"") + '"';
  }

  private String pieces(int count) {
    return random.ints(count, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining());
  }
}
