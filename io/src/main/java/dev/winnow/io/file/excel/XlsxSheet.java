package dev.winnow.io.file.excel;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.winnow.data.Casts;
import dev.winnow.io.file.text.RecordScanner;
import dev.winnow.io.file.xml.XmlCursor;
import dev.winnow.text.Hints;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/** Reads the XML of a sheet. */
final class XlsxSheet {
  static final SheetRow.Fault NO_RESULT =
      new SheetRow.Fault(
          "",
          "holds a formula without a stored result; open the workbook in a spreadsheet and save it");

  private final SharedStrings strings;
  private final List<NumberStyle> styles;
  private final boolean from1904;

  XlsxSheet(SharedStrings strings, List<NumberStyle> styles, boolean from1904) {
    this.strings = strings;
    this.styles = styles;
    this.from1904 = from1904;
  }

  void read(InputStream part, SheetRow row, Workbook.RowReceiver receiver)
      throws XMLStreamException, IOException {
    PlainMarkup markup = new PlainMarkup(part, "row", 3);
    for (PlainRows plain = new PlainRows(markup, this, row); plain.next(); ) {
      if (!receiver.accept(checked(row))) {
        return;
      }
    }
    XmlCursor xml = markup.rest();
    while (xml.nextElement("row")) {
      if (xml.depth() != 3) {
        // The anchor of a control is also called so.
        continue;
      }
      String number = xml.attribute("r");
      row.start(number.isEmpty() ? row.number() + 1 : Integer.parseInt(number));
      int column = -1;
      while (xml.nextWithin(3)) {
        if (xml.is("c")) {
          column = readCell(xml, row, column + 1);
        }
      }
      if (!receiver.accept(checked(row))) {
        return;
      }
    }
  }

  static List<Workbook.Range> merged(XmlCursor xml) throws XMLStreamException {
    List<Workbook.Range> ranges = new ArrayList<>();
    while (xml.nextElement("mergeCell")) {
      String[] corners = xml.attribute("ref").split(":", -1);
      String last = corners[corners.length - 1];
      ranges.add(new Workbook.Range(row(corners[0]), row(last), column(corners[0]), column(last)));
    }
    return ranges;
  }

  /** Its cells may all refer to one long text. */
  private static SheetRow checked(SheetRow row) throws XMLStreamException {
    if (row.textBytes() > RecordScanner.LARGEST_RECORD) {
      throw new XMLStreamException(
          "Row %s is larger than %s MB"
              .formatted(row.number(), RecordScanner.LARGEST_RECORD >> 20));
    }
    return row;
  }

  /** Returns the cell's column, which is the next one unless it says otherwise. */
  private int readCell(XmlCursor xml, SheetRow row, int next)
      throws XMLStreamException, IOException {
    XMLStreamReader2 event = xml.event();
    int column = next;
    int style = 0;
    String type = "n";
    for (int i = 0; i < event.getAttributeCount(); i++) {
      switch (event.getAttributeLocalName(i)) {
        case "r" -> column = column(event.getAttributeValue(i));
        case "s" -> style = event.getAttributeAsInt(i);
        case "t" -> type = event.getAttributeValue(i);
        default -> {}
      }
    }
    if (column >= SheetRow.MOST_COLUMNS) {
      throw new XMLStreamException(
          "Row " + row.number() + " has more cells than a sheet has columns");
    }
    Object value = null;
    while (xml.nextWithin(4)) {
      if (xml.is("v")) {
        value = value(event.getElementText(), type, style, value);
      } else if (xml.is("is")) {
        value = SharedStrings.richText(xml);
      } else if (xml.is("f") && value == null) {
        value = NO_RESULT;
      }
    }
    row.set(column, value);
    return column;
  }

  /** What a cell stores, or {@code otherwise} if that is nothing. */
  @Nullable Object value(String stored, String type, int style, @Nullable Object otherwise)
      throws XMLStreamException, IOException {
    if (stored.isEmpty() && !type.equals("str")) {
      return otherwise;
    }
    return switch (type) {
      case "n" -> number(NumberInput.parseDouble(stored, true), style);
      case "s" -> sharedText(Integer.parseInt(stored.strip()));
      case "b" -> Casts.parseBoolean(stored);
      case "e" -> SheetRow.Fault.error(stored);
      case "d" -> isoDate(stored.replaceFirst("Z$", ""), style);
      default -> SharedStrings.unescape(stored);
    };
  }

  Object number(double number, int style) {
    return (style >= 0 && style < styles.size() ? styles.get(style) : NumberStyle.NUMBER)
        .value(number, from1904);
  }

  Object sharedText(int index) throws XMLStreamException, IOException {
    return strings.get(index);
  }

  private Object isoDate(String stored, int style) {
    if (!stored.contains("-")) {
      return LocalTime.parse(stored.replace("T", ""));
    }
    LocalDateTime value =
        stored.contains("T") ? LocalDateTime.parse(stored) : LocalDate.parse(stored).atStartOfDay();
    boolean showsTime =
        style >= 0 && style < styles.size() && styles.get(style) == NumberStyle.DATETIME;
    return showsTime || !value.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? value
        : value.toLocalDate();
  }

  private static int column(String address) throws XMLStreamException {
    return column(SheetRow.Text.of(address));
  }

  static int column(SheetRow.Text address) throws XMLStreamException {
    byte[] bytes = address.bytes();
    int number = 0;
    for (int at = address.start();
        at < address.end() && bytes[at] >= 'A' && number <= SheetRow.MOST_COLUMNS;
        at++) {
      number = 26 * number + (bytes[at] & 0x1F);
    }
    if (number == 0 || number > SheetRow.MOST_COLUMNS) {
      throw new XMLStreamException("There is no cell " + Hints.quote(address.toString()));
    }
    return number - 1;
  }

  private static int row(String address) {
    return Integer.parseInt(address.replaceFirst("\\D+", ""));
  }
}
