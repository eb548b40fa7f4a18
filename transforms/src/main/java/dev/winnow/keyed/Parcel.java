package dev.winnow.keyed;

import com.google.common.collect.Streams;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.winnow.data.Batch;
import dev.winnow.data.BatchCodec;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.jspecify.annotations.Nullable;

/**
 * An encoded batch on its way through a shuffle, which runners only copy.
 *
 * @param tag tells apart kinds of batches that share a shuffle, such as the inputs of a join
 */
public record Parcel(int tag, int rows, Position position, byte[] bytes) {
  private static final int USUAL_ROW_BYTES = 24;

  public static Parcel of(int tag, Batch batch) {
    Origins origins = batch.origins().compact();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      BatchCodec.write(
          new Batch(batch.schema(), batch.columns(), origins, batch.position()),
          new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Parcel(tag, batch.size(), batch.position(), bytes.toByteArray());
  }

  /** A parcel for each share of the batch's rows. */
  static List<Parcel> ofShares(int tag, Batch batch, int[][] shares) {
    ByteArrayDataOutput[] outs = new ByteArrayDataOutput[shares.length];
    Arrays.setAll(outs, i -> ByteStreams.newDataOutput(USUAL_ROW_BYTES * (shares[i].length + 1)));
    try {
      BatchCodec.writeShares(batch, shares, outs);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return IntStream.range(0, shares.length)
        .mapToObj(i -> new Parcel(tag, shares[i].length, batch.position(), outs[i].toByteArray()))
        .toList();
  }

  /** The rows of all parcels with that tag as one batch; null if there is no such parcel. */
  public static @Nullable Batch open(Iterable<Parcel> parcels, int tag) {
    List<Batch> batches =
        Streams.stream(parcels)
            .filter(parcel -> parcel.tag == tag)
            .sorted(Comparator.comparing(Parcel::position))
            .map(Parcel::open)
            .toList();
    return batches.isEmpty() ? null : Batch.concat(batches);
  }

  public Batch open() {
    try {
      return BatchCodec.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static final class ParcelCoder extends AtomicCoder<Parcel> {
    @Override
    public void encode(Parcel parcel, OutputStream stream) throws IOException {
      DataOutputStream out = new DataOutputStream(stream);
      out.writeInt(parcel.tag);
      out.writeInt(parcel.rows);
      BatchCodec.writePosition(parcel.position, out);
      out.writeInt(parcel.bytes.length);
      out.write(parcel.bytes);
    }

    @Override
    public Parcel decode(InputStream stream) throws IOException {
      DataInputStream in = new DataInputStream(stream);
      int tag = in.readInt();
      int rows = in.readInt();
      Position position = BatchCodec.readPosition(in);
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      return new Parcel(tag, rows, position, bytes);
    }
  }
}
