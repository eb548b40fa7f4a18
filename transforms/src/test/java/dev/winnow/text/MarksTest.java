package dev.winnow.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.regex.Pattern;
import org.junit.Test;

/** Holds the vectorised searches equal to looking at each byte. */
public class MarksTest {
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n?|\n");

  private final Random random = new Random(3);

  @Test
  public void marksAreWhereTheBytesAre() {
    for (int trial = 0; trial < 200; trial++) {
      // The last four differ from the first four in the high bit alone.
      String text = text(",\"\r\na\0\u00AC\u00A2\u008D\u008A", trial < 180 ? 2 + trial : 20_000);
      int end = random.nextInt(text.length() + 1);
      CsvMarks marks = new CsvMarks(text.getBytes(ISO_8859_1), end, ',', '"');
      StringBuilder found = new StringBuilder();
      for (int at = 0; at < end; at++) {
        long separator = CsvMarks.window(marks.separators, at) & 1;
        long special = CsvMarks.window(marks.specials, at) & 1;
        found.append("a,\"\n".charAt((int) (separator + 2 * special)));
      }
      String range = text.substring(0, end);
      assertThat(found).hasToString(range.replace('\r', '\n').replaceAll("[^,\"\n]", "a"));
      assertThat(marks.hasQuotes()).isEqualTo(range.contains("\""));
      assertThat(marks.isAscii()).isEqualTo(range.chars().allMatch(c -> c < 0x80));
    }
  }

  @Test
  public void lineBreaksAreThoseOfARegex() {
    for (String alphabet : new String[] {"\n", "\n\u008Aa\u00A2", "\"\na", "\r\na"}) {
      for (int trial = 0; trial < 12; trial++) {
        int most = trial < 10 ? 9000 : 700_000;
        String text = text(alphabet, most) + text("\r\n\"aaa", 3) + text(alphabet, most);
        int start = random.nextInt(text.length());
        String range = text.substring(start, random.nextInt(start, text.length() + 1));
        assertThat(LineBreaks.in(text.getBytes(ISO_8859_1), start, start + range.length()))
            .isEqualTo(
                new LineBreaks(
                    (int) LINE_BREAK.matcher(range).results().count(), range.contains("\"")));
      }
    }
  }

  private String text(String alphabet, int most) {
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(1, most), 0, alphabet.length())
        .forEach(i -> text.append(alphabet.charAt(i)));
    return text.toString();
  }
}
