package dev.winnow.io.file.excel;

import com.google.common.base.Strings;
import com.google.common.io.ByteStreams;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.data.RowException;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.file.xlsx.XlsxOutput;
import dev.winnow.io.file.xml.XmlCursor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.ChecksumInputStream;
import org.jspecify.annotations.Nullable;

/** A zipped workbook, whose sheets are streamed. */
final class XlsxWorkbook implements Workbook {
  /** Sheets compress about tenfold, and a hundredfold where all rows are alike. */
  private static final int MOST_EXPANSION = 500;

  private static final long ALWAYS_ALLOWED_BYTES = 16 << 20;

  private record Link(String id, String type, String part) {}

  private interface PartReading<P, T> {
    T with(P part) throws XMLStreamException, IOException;
  }

  private final ZipFile zip;
  private final List<Tab> tabs = new ArrayList<>();
  private final List<String> sheetParts = new ArrayList<>();
  private final List<Link> links;
  private boolean from1904;
  private boolean ours;

  private XlsxWorkbook(ZipFile zip) throws IOException {
    this.zip = zip;
    String book = part(links(""), "/officeDocument");
    if (book == null || !book.endsWith(".xml")) {
      throw new IOException("it is no .xlsx workbook. Save it as one");
    }
    links = links(book);
    from1904 = read(book, this::readTabs);
  }

  static XlsxWorkbook open(InputFile file) throws IOException {
    SeekableByteChannel channel = (SeekableByteChannel) file.location().open();
    try {
      return new XlsxWorkbook(zip(channel));
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private static ZipFile zip(SeekableByteChannel channel) throws IOException {
    try {
      return ZipFile.builder().setSeekableByteChannel(channel).setIgnoreLocalFileHeader(true).get();
    } catch (IOException e) {
      throw new IOException("it is cut short or damaged", e);
    }
  }

  @Override
  public List<Tab> tabs() {
    return tabs;
  }

  @Override
  public boolean isOurs() {
    return ours;
  }

  @Override
  public long unzippedBytes(int sheet) {
    return Stream.of(sheetParts.get(sheet), part(links, "/sharedStrings"))
        .filter(Objects::nonNull)
        .map(zip::getEntry)
        .filter(Objects::nonNull)
        .mapToLong(ZipArchiveEntry::getSize)
        .sum();
  }

  @Override
  public void read(int sheet, RowReceiver receiver) throws IOException {
    String stylesPart = part(links, "/styles");
    String stringsPart = part(links, "/sharedStrings");
    List<NumberStyle> styles =
        stylesPart == null ? List.of() : read(stylesPart, XlsxWorkbook::styles);
    readBytes(
        sheetParts.get(sheet),
        rows -> {
          try (InputStream texts = stringsPart == null ? SharedStrings.none() : open(stringsPart)) {
            new XlsxSheet(new SharedStrings(texts), styles, from1904)
                .read(rows, new SheetRow(ours), receiver);
          }
          return rows;
        });
  }

  @Override
  public List<Range> merged(int sheet) throws IOException {
    return read(sheetParts.get(sheet), XlsxSheet::merged);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** Returns whether days count from 1904. */
  private boolean readTabs(XmlCursor xml) throws XMLStreamException {
    boolean late = false;
    Map<String, String> parts = new HashMap<>();
    links.forEach(link -> parts.put(link.id, link.part));
    while (xml.nextElement()) {
      if (xml.is("workbookPr")) {
        late |= Set.of("1", "true").contains(xml.attribute("date1904"));
      } else if (xml.is("fileVersion")) {
        ours = xml.attribute("appName").equals(XlsxOutput.APPLICATION);
      } else if (xml.is("sheet")) {
        tabs.add(new Tab(xml.attribute("name"), xml.attribute("state").endsWith("idden")));
        sheetParts.add(parts.getOrDefault(xml.attribute("id"), xml.attribute("name")));
      }
    }
    return late;
  }

  private static List<NumberStyle> styles(XmlCursor xml) throws XMLStreamException {
    Map<String, String> codes = new HashMap<>();
    List<NumberStyle> styles = new ArrayList<>();
    while (xml.nextElement()) {
      if (xml.is("numFmt")) {
        codes.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
      } else if (xml.is("cellXfs")) {
        int depth = xml.depth();
        while (xml.nextWithin(depth)) {
          if (xml.is("xf")) {
            String id = xml.attribute("numFmtId");
            styles.add(NumberStyle.of(id.isEmpty() ? 0 : Integer.parseInt(id), codes.get(id)));
          }
        }
        break;
      }
    }
    return styles;
  }

  /** The parts to which that one refers; {@code ""} is the package itself. */
  private List<Link> links(String from) throws IOException {
    String folder = from.substring(0, from.lastIndexOf('/') + 1);
    return read(
        folder + "_rels/" + from.substring(folder.length()) + ".rels",
        xml -> {
          List<Link> found = new ArrayList<>();
          while (xml.nextElement("Relationship")) {
            String target = xml.attribute("Target");
            String part =
                FilenameUtils.normalize(
                    target.startsWith("/") ? target.substring(1) : folder + target, true);
            found.add(
                new Link(xml.attribute("Id"), xml.attribute("Type"), Strings.nullToEmpty(part)));
          }
          return found;
        });
  }

  private static @Nullable String part(List<Link> links, String type) {
    return links.stream()
        .filter(link -> link.type.endsWith(type))
        .map(Link::part)
        .findFirst()
        .orElse(null);
  }

  private <T> T read(String part, PartReading<XmlCursor, T> reading) throws IOException {
    return readBytes(part, in -> reading.with(new XmlCursor(in)));
  }

  @CanIgnoreReturnValue
  private <T> T readBytes(String part, PartReading<InputStream, T> reading) throws IOException {
    try (InputStream in = open(part)) {
      return reading.with(in);
    } catch (XMLStreamException e) {
      throw new IOException("its part " + part + " cannot be read: " + XmlCursor.explain(e), e);
    } catch (NumberFormatException | DateTimeException | RowException e) {
      throw new IOException("its part " + part + " is damaged: " + e.getMessage(), e);
    }
  }

  private InputStream open(String part) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(part);
    if (entry == null) {
      throw new IOException("it is no whole .xlsx workbook, as it lacks " + part);
    }
    if (entry.getSize()
        > Math.max(ALWAYS_ALLOWED_BYTES, MOST_EXPANSION * entry.getCompressedSize())) {
      throw new IOException(
          "its part " + part + " unzips to more than " + MOST_EXPANSION + " times its size");
    }
    // The archive's reader checks neither size nor checksum.
    InputStream checked =
        ChecksumInputStream.builder()
            .setChecksum(new CRC32())
            .setInputStream(ByteStreams.limit(content(entry), entry.getSize()))
            .setExpectedChecksumValue(entry.getCrc())
            .setCountThreshold(entry.getSize())
            .get();
    // Inflating takes about as long as reading the markup.
    return entry.getSize() > ReadAhead.BLOCK ? new ReadAhead(checked) : checked;
  }

  /** The archive's own stream inflates 512 bytes at a time, which is slower. */
  private InputStream content(ZipArchiveEntry entry) throws IOException {
    if (entry.getMethod() != ZipEntry.DEFLATED || !zip.canReadEntryData(entry)) {
      return zip.getInputStream(entry);
    }
    return new InflaterInputStream(zip.getRawInputStream(entry), new Inflater(true), 1 << 16) {
      @Override
      public void close() {
        inf.end();
      }
    };
  }
}
