package dev.winnow.beam;

import com.google.common.io.CountingOutputStream;
import dev.winnow.data.Batch;
import dev.winnow.data.BatchCodec;
import dev.winnow.data.Position;
import dev.winnow.location.Location;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Comparator;
import java.util.List;

/** A file of batches that a later step reads, in any order. */
public final class Spill implements Closeable {
  /** Where one batch lies. */
  public record Piece(Location file, Position position, long start, int length, int rows)
      implements Serializable {
    /** Batches of one position come from one bundle, which spills them in order. */
    public static final Comparator<Piece> ORDER =
        Comparator.comparing(Piece::position)
            .thenComparing(piece -> piece.file.path())
            .thenComparingLong(Piece::start);
  }

  /** Takes a batch that was read back. */
  public interface Visitor {
    void visit(Batch batch) throws IOException;
  }

  private final Location file;
  private final CountingOutputStream stream;
  private final DataOutputStream data;

  public Spill(Location file) throws IOException {
    this.file = file;
    stream = new CountingOutputStream(new BufferedOutputStream(file.create(), 1 << 16));
    data = new DataOutputStream(stream);
  }

  public Piece add(Batch batch) throws IOException {
    long start = stream.getCount();
    BatchCodec.write(batch, data);
    int length = Math.toIntExact(stream.getCount() - start);
    return new Piece(file, batch.position(), start, length, batch.size());
  }

  /** Reads the pieces in turn, with one file open at a time. */
  public static void read(List<Piece> pieces, Visitor visitor) throws IOException {
    for (int next = 0; next < pieces.size(); ) {
      Location file = pieces.get(next).file;
      try (SeekableByteChannel channel = (SeekableByteChannel) file.open()) {
        InputStream in = Channels.newInputStream(channel);
        for (; next < pieces.size() && pieces.get(next).file.equals(file); next++) {
          byte[] bytes = new byte[pieces.get(next).length];
          channel.position(pieces.get(next).start);
          new DataInputStream(in).readFully(bytes);
          visitor.visit(BatchCodec.read(new DataInputStream(new ByteArrayInputStream(bytes))));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    data.close();
  }
}
