package dev.winnow.io.file.parquet;

import com.fasterxml.jackson.databind.util.ByteBufferBackedOutputStream;
import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses and decompresses pages. */
final class Codecs {
  /** The library copies a compressed page before it hands over the next. */
  private static final ThreadLocal<byte[]> SCRATCH =
      ThreadLocal.withInitial(() -> new byte[1_000_000]);

  private Codecs() {}

  static BytesInputCompressor compressor(CompressionCodecName codec) {
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        int length = Math.toIntExact(page.size());
        int extra = codec == CompressionCodecName.SNAPPY ? Snappy.maxCompressedLength(length) : 0;
        byte[] room = room(Math.addExact(length, extra));
        page.writeAllTo(new ByteBufferBackedOutputStream(ByteBuffer.wrap(room)));
        return Codecs.compress(codec, room, length);
      }

      @Override
      public CompressionCodecName getCodecName() {
        return codec;
      }

      @Override
      public void release() {}
    };
  }

  static byte[] decompress(CompressionCodecName codec, byte[] bytes, int length)
      throws IOException {
    if (length == 0) {
      return new byte[0];
    }
    byte[] plain =
        switch (codec) {
          case UNCOMPRESSED -> bytes;
          case SNAPPY -> Snappy.uncompress(bytes);
          case ZSTD -> Zstd.decompress(bytes, length);
          case GZIP -> {
            try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
              yield in.readNBytes(length);
            }
          }
          case LZ4_RAW -> {
            byte[] target = new byte[length];
            yield Arrays.copyOf(
                target,
                new Lz4Decompressor().decompress(bytes, 0, bytes.length, target, 0, length));
          }
          case LZO, BROTLI, LZ4 -> throw unsupported(codec);
        };
    if (plain.length != length) {
      throw new IOException("a page has another size than its header says");
    }
    return plain;
  }

  static void requireReadable(CompressionCodecName codec) throws IOException {
    if (codec == CompressionCodecName.LZO
        || codec == CompressionCodecName.BROTLI
        || codec == CompressionCodecName.LZ4) {
      throw unsupported(codec);
    }
  }

  private static byte[] room(int length) {
    return length <= SCRATCH.get().length ? SCRATCH.get() : new byte[length];
  }

  /** The page is at the start of the array, and the rest of that is free. */
  private static BytesInput compress(CompressionCodecName codec, byte[] room, int length)
      throws IOException {
    return switch (codec) {
      case UNCOMPRESSED -> BytesInput.from(room, 0, length);
      case SNAPPY -> BytesInput.from(room, length, Snappy.compress(room, 0, length, room, length));
      case ZSTD -> BytesInput.from(Zstd.compress(Arrays.copyOf(room, length)));
      case GZIP -> {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
          out.write(room, 0, length);
        }
        yield BytesInput.from(zipped);
      }
      case LZO, BROTLI, LZ4, LZ4_RAW -> throw unsupported(codec);
    };
  }

  private static IOException unsupported(CompressionCodecName codec) {
    return new IOException(
        "it is compressed with " + codec + ", and Winnow reads SNAPPY, ZSTD, GZIP and LZ4_RAW");
  }
}
