package dev.winnow.io.file.avro;

import com.github.luben.zstd.Zstd;
import com.google.common.primitives.Ints;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.io.file.BlockFormat;
import dev.winnow.text.ByteBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DeflateCodec;
import org.apache.avro.io.BinaryData;
import org.xerial.snappy.Snappy;

/**
 * The blocks of an Avro container file. Avro's own writer would copy each row twice more, and take
 * a new buffer for each block.
 */
final class AvroBlocks implements BlockFormat.Encoder {
  private static final int LARGEST_BLOCK = 4 << 20;

  /** Snappy looks back at most 64 KB, and such a block stays in the processor's cache. */
  private static final int SNAPPY_BLOCK = 62 << 10;

  private static final int LONGEST_NUMBER = 10;

  private final byte[] header;
  private final byte[] marker;
  private final AvroOutput.Compression compression;
  private final AvroRows rows;
  private final ByteBuilder plain = new ByteBuilder(1024);
  private final ByteBuilder packed = new ByteBuilder(1024);

  AvroBlocks(byte[] header, byte[] marker, AvroOutput.Compression compression, AvroRows rows) {
    this.header = header;
    this.marker = marker;
    this.compression = compression;
    this.rows = rows;
  }

  @Override
  public byte[] header() {
    return header;
  }

  @Override
  public void encode(Batch batch, Rejects rejects, ByteBuilder out) throws IOException {
    rows.use(batch.columns().stream().map(ObjectColumn::asTextIfJson).toArray(Column[]::new));
    int full = compression == AvroOutput.Compression.SNAPPY ? SNAPPY_BLOCK : LARGEST_BLOCK;
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      int start = plain.size();
      try {
        rows.encode(row, plain);
        count++;
      } catch (RowException e) {
        plain.setSize(start);
        rejects.add(row, null, e);
      }
      if (count > 0 && (plain.size() >= full || row + 1 == batch.size())) {
        appendBlock(count, out);
        count = 0;
      }
    }
  }

  private void appendBlock(int count, ByteBuilder out) throws IOException {
    ByteBuilder data = compressed();
    for (int number : new int[] {count, data.size()}) {
      out.setSize(
          out.size() + BinaryData.encodeLong(number, out.reserve(LONGEST_NUMBER), out.size()));
    }
    out.append(data.array(), 0, data.size());
    out.append(marker);
    plain.setSize(0);
  }

  private ByteBuilder compressed() throws IOException {
    packed.setSize(0);
    switch (compression) {
      case NONE -> {
        return plain;
      }
      case SNAPPY -> {
        byte[] target = packed.reserve(Snappy.maxCompressedLength(plain.size()));
        packed.setSize(Snappy.compress(plain.array(), 0, plain.size(), target, 0));
        CRC32 checksum = new CRC32();
        checksum.update(plain.array(), 0, plain.size());
        packed.append(Ints.toByteArray((int) checksum.getValue()));
      }
      case DEFLATE -> {
        ByteBuffer deflated =
            new DeflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL)
                .compress(ByteBuffer.wrap(plain.array(), 0, plain.size()));
        int length = deflated.remaining();
        deflated.get(packed.reserve(length), 0, length);
        packed.setSize(length);
      }
      case ZSTD ->
          packed.append(Zstd.compress(plain.toByteArray(), CodecFactory.DEFAULT_ZSTANDARD_LEVEL));
    }
    return packed;
  }
}
