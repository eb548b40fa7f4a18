package dev.winnow.io.file.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.winnow.data.RowException;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Values;
import dev.winnow.io.file.excel.PlainMarkup.Literal;
import dev.winnow.io.file.xml.XmlCursor;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import dev.winnow.text.Heap;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** A workbook's table of text, kept as UTF-8 and read only as far as cells ask for it. */
final class SharedStrings {
  private static final int MOST_MEGABYTES = Heap.megabytes(4);
  private static final int PAGE_ENTRIES = 256;
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private static final SheetRow.Fault HALF_CHARACTER =
      new SheetRow.Fault("", "holds half of a character that takes two positions");

  private static final byte[] ESCAPE_START = {'_', 'x'};
  private static final Literal ENTRY = Literal.of("<si>");
  private static final Literal END_ENTRY = Literal.of("</si>");
  private static final Literal TEXT = Literal.of("<t");
  private static final Literal END_TEXT = Literal.of("</t>");

  private final PlainMarkup markup;
  private final List<TextColumn> pages = new ArrayList<>();
  private @Nullable XmlCursor rest;
  private @Nullable Object entry;
  private int size;
  private long bytes;

  SharedStrings(InputStream part) throws IOException {
    markup = new PlainMarkup(part, "si", 2);
  }

  /** For a workbook that has no such table. */
  static InputStream none() {
    return new ByteArrayInputStream("<sst/>".getBytes(UTF_8));
  }

  Object get(int index) throws XMLStreamException, IOException {
    while (index >= size || index < 0) {
      if (index < 0 || !readPage()) {
        throw new XMLStreamException("A cell refers to text that the workbook lacks");
      }
    }
    TextColumn page = pages.get(index / PAGE_ENTRIES);
    int row = index % PAGE_ENTRIES;
    return page.isNull(row)
        ? HALF_CHARACTER
        : new SheetRow.Text(page.bytes(), page.start(row), page.end(row));
  }

  private boolean readPage() throws XMLStreamException, IOException {
    ByteBuilder text = new ByteBuilder(16 * PAGE_ENTRIES);
    long[] slices = new long[PAGE_ENTRIES];
    int count = 0;
    for (; count < PAGE_ENTRIES && nextEntry(); count++) {
      int start = text.size();
      Object utf8 = entry instanceof String string ? SheetRow.Text.of(string) : entry;
      if (utf8 instanceof SheetRow.Text slice) {
        text.append(slice.bytes(), slice.start(), slice.end());
        slices[count] = TextColumn.slice(start, text.size());
      }
      bytes += text.size() - start + Long.BYTES;
      if (bytes > (long) MOST_MEGABYTES << 20) {
        throw new XMLStreamException(
            "Its distinct texts take more than "
                + MOST_MEGABYTES
                + " MB, a quarter of the heap. "
                + Heap.or("save it as CSV"));
      }
    }
    pages.add(new TextColumn(text.toByteArray(), slices));
    size += count;
    return count > 0;
  }

  private boolean nextEntry() throws XMLStreamException, IOException {
    if (markup.next(this::takeEntry)) {
      return true;
    }
    rest = rest == null ? markup.rest() : rest;
    entry = rest.nextElement("si") ? richText(rest) : null;
    return entry != null;
  }

  private void takeEntry() throws PlainMarkup.Unusual, XMLStreamException {
    markup.require(ENTRY);
    entry = plainText(markup);
    markup.require(END_ENTRY);
  }

  /** {@link #richText} where that is one run. */
  static Object plainText(PlainMarkup markup) throws PlainMarkup.Unusual, XMLStreamException {
    markup.require(TEXT);
    if (!markup.opens()) {
      return "";
    }
    SheetRow.Text text = markup.text(END_TEXT);
    boolean escapes = ByteScan.indexOf(text.bytes(), text.start(), text.end(), ESCAPE_START) >= 0;
    return escapes ? unescape(text.toString()) : text;
  }

  /** The {@link #unescape}d text within the element, without its phonetic guides. */
  static Object richText(XmlCursor xml) throws XMLStreamException {
    int depth = xml.depth();
    String first = "";
    StringBuilder runs = null;
    boolean phonetic = false;
    while (xml.nextWithin(depth)) {
      if (xml.depth() == depth + 1) {
        phonetic = xml.is("rPh");
      }
      if (!phonetic && xml.is("t")) {
        String run = xml.event().getElementText();
        if (first.isEmpty()) {
          first = run;
        } else {
          runs = (runs == null ? new StringBuilder(first) : runs).append(run);
        }
      }
    }
    return unescape(runs == null ? first : runs.toString());
  }

  /** Text with the characters that XML cannot hold restored, or a fault. */
  static Object unescape(String stored) {
    return stored.contains("_x")
        ? checked(
            ESCAPE
                .matcher(stored)
                .replaceAll(
                    escape ->
                        Matcher.quoteReplacement(
                            String.valueOf((char) Integer.parseInt(escape.group(1), 16)))))
        : stored;
  }

  /** The text, or a fault if UTF-8 cannot hold it. */
  static Object checked(String text) {
    try {
      Values.requireWholeCharacters(text);
      return text;
    } catch (RowException e) {
      return HALF_CHARACTER;
    }
  }
}
