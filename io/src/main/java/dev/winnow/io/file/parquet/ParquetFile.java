package dev.winnow.io.file.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.winnow.io.file.InputFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.VersionParser;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** An open file, whose columns are read a page at a time. */
final class ParquetFile implements Closeable {
  private static final int TAIL = 8;
  private static final int BUFFER = 256 << 10;
  private static final ParquetMetadataConverter METADATA = new ParquetMetadataConverter();

  private final SeekableByteChannel channel;
  private final long size;
  private VersionParser.@Nullable ParsedVersion writer;

  ParquetFile(InputFile file) throws IOException {
    channel = (SeekableByteChannel) file.location().open();
    size = file.size();
  }

  ParquetMetadata footer() throws IOException {
    byte[] tail = from(Math.max(0, size - TAIL), TAIL).readNBytes(TAIL);
    String magic = tail.length < TAIL ? "" : new String(tail, 4, 4, ISO_8859_1);
    if (!magic.equals("PAR1")) {
      throw new IOException(
          magic.equals("PARE") ? "it is encrypted" : "it is no Parquet file, or is cut short");
    }
    int length = ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt();
    try {
      ParquetMetadata footer =
          METADATA.fromParquetMetadata(Util.readFileMetaData(from(size - TAIL - length, length)));
      writer = version(footer.getFileMetaData().getCreatedBy());
      return footer;
    } catch (RuntimeException e) {
      throw new IOException("its footer is damaged", e);
    }
  }

  /**
   * Makes the field read its values in that row group, and returns the bytes that its dictionaries
   * may add to a row.
   */
  long bind(Assembler field, Map<ColumnPath, ColumnChunkMetaData> group) throws IOException {
    List<ColumnReader> readers = new ArrayList<>();
    long hidden = 0;
    for (ColumnDescriptor leaf : leaves(field)) {
      Pages pages = new Pages(chunk(leaf, group));
      hidden += pages.longestInDictionary;
      readers.add(new ColumnReaderImpl(leaf, pages, new PrimitiveConverter() {}, writer));
    }
    field.bind(readers.iterator());
    return hidden;
  }

  /** Adds the field's pages in that row group to another file as they are, with their indexes. */
  void copy(Assembler field, Map<ColumnPath, ColumnChunkMetaData> group, ParquetFileWriter target)
      throws IOException {
    SeekableInputStream in =
        new DelegatingSeekableInputStream(Channels.newInputStream(channel)) {
          @Override
          public long getPos() throws IOException {
            return channel.position();
          }

          @Override
          public void seek(long position) throws IOException {
            channel.position(position);
          }
        };
    for (ColumnDescriptor leaf : leaves(field)) {
      ColumnChunkMetaData chunk = chunk(leaf, group);
      IndexReference bounds = chunk.getColumnIndexReference();
      IndexReference offsets = chunk.getOffsetIndexReference();
      target.appendColumnChunk(
          leaf,
          in,
          chunk,
          null,
          bounds == null
              ? null
              : ParquetMetadataConverter.fromParquetColumnIndex(
                  chunk.getPrimitiveType(), Util.readColumnIndex(from(bounds))),
          offsets == null
              ? null
              : ParquetMetadataConverter.fromParquetOffsetIndex(
                  Util.readOffsetIndex(from(offsets))));
    }
  }

  static Map<ColumnPath, ColumnChunkMetaData> chunks(BlockMetaData group) {
    return Maps.uniqueIndex(group.getColumns(), ColumnChunkMetaData::getPath);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** The library works around the faults of some old writers, and needs none for the others. */
  private static VersionParser.@Nullable ParsedVersion version(@Nullable String createdBy) {
    try {
      return VersionParser.parse(Objects.toString(createdBy, ""));
    } catch (VersionParser.VersionParseException | RuntimeException e) {
      return new VersionParser.ParsedVersion("unknown", null, null);
    }
  }

  /** Of values that each follow their length. */
  private static int longest(BytesInput values) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(values.toInputStream().readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
    int longest = 0;
    while (bytes.remaining() >= Integer.BYTES) {
      int length = Ints.constrainToRange(bytes.getInt(), 0, bytes.remaining());
      bytes.position(bytes.position() + length);
      longest = Math.max(longest, length);
    }
    return longest;
  }

  private static List<ColumnDescriptor> leaves(Assembler field) {
    return new MessageType("", field.parquetType()).getColumns();
  }

  private static ColumnChunkMetaData chunk(
      ColumnDescriptor leaf, Map<ColumnPath, ColumnChunkMetaData> group) {
    return requireNonNull(group.get(ColumnPath.get(leaf.getPath())));
  }

  private InputStream from(IndexReference index) {
    return from(index.getOffset(), index.getLength());
  }

  /** A stream with a position of its own, since all columns share the channel. */
  private InputStream from(long start, long expectedBytes) {
    InputStream range =
        new InputStream() {
          private long position = start;

          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
          }

          @Override
          public int read(byte[] bytes, int offset, int length) throws IOException {
            int read = channel.position(position).read(ByteBuffer.wrap(bytes, offset, length));
            position += Math.max(0, read);
            return read;
          }
        };
    return new BufferedInputStream(range, (int) Math.max(1, Math.min(BUFFER, expectedBytes)));
  }

  private final class Pages implements PageReader {
    private final ColumnChunkMetaData chunk;
    private final InputStream in;
    private @Nullable PageHeader peeked;
    private @Nullable DictionaryPage dictionary;
    private int longestInDictionary;

    Pages(ColumnChunkMetaData chunk) throws IOException {
      this.chunk = chunk;
      in = from(chunk.getStartingPos(), chunk.getTotalSize());
      PageHeader first = Util.readPageHeader(in);
      DictionaryPageHeader header = first.getDictionary_page_header();
      if (header == null) {
        peeked = first;
      } else {
        BytesInput values = plain(body(first), first.getUncompressed_page_size());
        if (chunk.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY) {
          longestInDictionary = longest(values);
        }
        dictionary =
            new DictionaryPage(
                values, header.getNum_values(), METADATA.getEncoding(header.getEncoding()));
      }
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
      return dictionary;
    }

    @Override
    public long getTotalValueCount() {
      return chunk.getValueCount();
    }

    @Override
    public DataPage readPage() {
      try {
        while (true) {
          PageHeader header = peeked != null ? peeked : Util.readPageHeader(in);
          peeked = null;
          byte[] body = body(header);
          if (header.isSetData_page_header() && header.getData_page_header().getNum_values() > 0) {
            return page(header.getData_page_header(), body, header.getUncompressed_page_size());
          }
          if (header.isSetData_page_header_v2()
              && header.getData_page_header_v2().getNum_values() > 0) {
            return page(header.getData_page_header_v2(), body, header.getUncompressed_page_size());
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private DataPage page(DataPageHeader header, byte[] body, int length) throws IOException {
      return new DataPageV1(
          plain(body, length),
          header.getNum_values(),
          length,
          null,
          METADATA.getEncoding(header.getRepetition_level_encoding()),
          METADATA.getEncoding(header.getDefinition_level_encoding()),
          METADATA.getEncoding(header.getEncoding()));
    }

    private DataPage page(DataPageHeaderV2 header, byte[] body, int length) throws IOException {
      int repetitions = header.getRepetition_levels_byte_length();
      int levels = repetitions + header.getDefinition_levels_byte_length();
      byte[] values = Arrays.copyOfRange(body, levels, body.length);
      return DataPageV2.uncompressed(
          header.getNum_rows(),
          header.getNum_nulls(),
          header.getNum_values(),
          BytesInput.from(body, 0, repetitions),
          BytesInput.from(body, repetitions, levels - repetitions),
          METADATA.getEncoding(header.getEncoding()),
          header.isIs_compressed() ? plain(values, length - levels) : BytesInput.from(values),
          null);
    }

    private byte[] body(PageHeader header) throws IOException {
      int length = header.getCompressed_page_size();
      if (length < 0 || length > chunk.getTotalSize()) {
        throw new IOException("a page is larger than its column");
      }
      byte[] body = new byte[length];
      new DataInputStream(in).readFully(body);
      if (header.isSetCrc()) {
        CRC32 checksum = new CRC32();
        checksum.update(body);
        if ((int) checksum.getValue() != header.getCrc()) {
          throw new IOException("a page does not match its checksum");
        }
      }
      return body;
    }

    private BytesInput plain(byte[] body, int length) throws IOException {
      if (length < 0 || length > chunk.getTotalUncompressedSize()) {
        throw new IOException("a page is larger than its column");
      }
      return BytesInput.from(Codecs.decompress(chunk.getCodec(), body, length));
    }
  }
}
