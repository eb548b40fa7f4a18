package dev.winnow.io.file.excel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.junit.Test;

/** The short cut gives what the XML parser gives. */
public class PlainMarkupTest {
  private static final int SHARED = 300;
  private static final String PLAIN = "<?xml version='1.0' encoding='UTF-8'?>";

  /** A first tag that is none leaves the whole part to the parser. */
  private static final String PARSED = PLAIN + "<!-- <row> <si> -->";

  private final Random random = new Random(1);

  @Test
  public void plainAndUnusualMarkupReadAlike() throws IOException {
    for (int round = 0; round < 200; round++) {
      String strings = many(SHARED, () -> "<si>" + runs(2000) + "</si>");
      String rows = many(8, () -> row(30));
      assertThat(read(PLAIN, strings, rows))
          .as(rows)
          .isEqualTo(read(PARSED, strings, rows))
          .hasSize(8);
    }
  }

  @Test
  public void elementsMayLieAcrossBlocks() throws IOException {
    String strings = many(SHARED, () -> "<si><t>" + text().repeat(400) + "</t></si>");
    String rows =
        many(6000, () -> row(Integer.MAX_VALUE))
            .replaceAll("t=\"s\"><v>\\d*(\\d)<", "t=\"s\"><v>29$1<");
    assertThat(read(PLAIN, strings, rows)).isEqualTo(read(PARSED, strings, rows)).hasSize(6000);
  }

  @Test
  public void damagedMarkupReadsOrFailsAlike() throws IOException {
    String noise = "<>/&\" ;x1\u0001\uFFFF";
    for (int round = 0; round < 2000; round++) {
      StringBuilder row = new StringBuilder(row(30).replace("t=\"s\"", "t=\"str\""));
      int at = random.nextInt(row.length());
      row.replace(at, at + random.nextInt(2), "" + noise.charAt(random.nextInt(noise.length())));
      assertThat(read(PLAIN, "", row.toString()))
          .as("%s", row)
          .isEqualTo(read(PARSED, "", row.toString()));
    }
  }

  private static List<String> read(String start, String strings, String rows) throws IOException {
    List<String> read = new ArrayList<>();
    SharedStrings shared = new SharedStrings(stream(start + "<sst>" + strings + "</sst>"));
    try {
      new XlsxSheet(shared, List.of(NumberStyle.NUMBER, NumberStyle.DATE), false)
          .read(
              stream(
                  start
                      + "<worksheet xmlns:x14ac='x'><sheetData>"
                      + rows
                      + "</sheetData></worksheet>"),
              new SheetRow(false),
              row -> read.add(show(row)));
    } catch (XMLStreamException | RuntimeException e) {
      return List.of("refused");
    }
    return read;
  }

  private static String show(SheetRow row) {
    StringBuilder shown = new StringBuilder().append(row.number());
    for (int column = 0; column < row.width(); column++) {
      Object value = row.get(column);
      Object plain = value instanceof SheetRow.Text ? value.toString() : value;
      shown.append('|').append(plain == null ? "" : plain.getClass().getSimpleName() + plain);
    }
    return shown.toString();
  }

  /** One in {@code rarity} of its parts is unusual. */
  private String row(int rarity) {
    String start =
        "<row" + pick("", " r=\"7\"", " spans=\"1:3\" r=\"12\" x14ac:dyDescent=\"0.25\"");
    return random.nextInt(10) == 0
        ? start + pick("/>", " />")
        : start + ">" + pick("", "\n ") + many(random.nextInt(5), () -> cell(rarity)) + "</row>\n";
  }

  private String cell(int rarity) {
    return (random.nextInt(rarity) == 0 ? "<c  cm='1'" : "<c")
        + pick("", " r=\"C1\"", " r=\"AB12\"")
        + pick("", " s=\"1\"")
        + pick(
            "/>",
            "></c>",
            "><v>"
                + BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(18))
                + "</v></c>",
            "><v>" + random.nextInt(99_999) + "</v></c>",
            " t=\"n\"><f>A1&gt;2</f><v>-1.5E-3</v></c>",
            "><f t=\"shared\" si=\"0\"/><v/></c>",
            " t=\"s\"><v>" + random.nextInt(SHARED) + "</v></c>",
            " t=\"str\"><f>B1</f><v>" + text() + "</v></c>",
            " t=\"b\"><v>1</v></c>",
            " t=\"e\"><v>#N/A</v></c>",
            " t=\"inlineStr\"><is>" + runs(rarity) + "</is></c>");
  }

  private String runs(int rarity) {
    return random.nextInt(rarity) == 0
        ? pick(
            "<r><t>a</t></r><r><t>b</t></r>",
            "<t>a<![CDATA[<]]></t>",
            "<t>a</t><rPh><t>b</t></rPh>")
        : pick("<t/>", "<t>" + text() + "</t>", "<t xml:space=\"preserve\">" + text() + "</t>");
  }

  private String text() {
    return many(
        random.nextInt(4),
        () ->
            pick(
                "word",
                " ",
                "é€",
                "\uFFFD",
                "&amp;lt;",
                "&quot;&apos;",
                ">",
                "&#10;",
                "\r\n",
                "\t",
                "_x0041_",
                "_xD800_"));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String many(int count, Supplier<String> part) {
    return Stream.generate(part).limit(count).collect(joining());
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }
}
