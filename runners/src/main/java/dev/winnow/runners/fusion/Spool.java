package dev.winnow.runners.fusion;

import com.google.common.io.Closer;
import dev.winnow.location.Location;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** A temporary file of encoded elements, each after its key. It is written once and read once. */
final class Spool {
  private static final int BUFFER_BYTES = 64 << 10;

  private Spool() {}

  /** Where an element lies. */
  record Entry(String file, ByteBuffer key, long start, int length) {}

  static List<Entry> entries(String file) throws IOException {
    List<Entry> entries = new ArrayList<>();
    long size = Files.size(Path.of(file));
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(new FileInputStream(file), 1 << 10))) {
      for (long at = 0; at < size; ) {
        byte[] key = in.readNBytes(in.readInt());
        int length = in.readInt();
        in.skipNBytes(length);
        at += 2L * Integer.BYTES + key.length + length;
        entries.add(new Entry(file, ByteBuffer.wrap(key), at - length, length));
      }
    }
    return entries;
  }

  /** Decodes the elements in turn, with one file open at a time. */
  static <T> void read(List<Entry> entries, Coder<T> coder, Consumer<T> out) throws IOException {
    byte[] bytes = new byte[0];
    for (int next = 0; next < entries.size(); ) {
      String file = entries.get(next).file;
      try (RandomAccessFile in = new RandomAccessFile(file, "r")) {
        for (; next < entries.size() && entries.get(next).file.equals(file); next++) {
          Entry entry = entries.get(next);
          if (bytes.length < entry.length) {
            bytes = new byte[entry.length];
          }
          in.seek(entry.start);
          in.readFully(bytes, 0, entry.length);
          out.accept(coder.decode(new ByteArrayInputStream(bytes, 0, entry.length)));
        }
      }
    }
  }

  /** Writes a bundle's elements to a file for each lane, and outputs the lanes with their files. */
  abstract static class Writer implements Operator {
    private final Location folder;
    private final TupleTag<Object> exit;
    private transient @Nullable Open open;

    Writer(Location folder, TupleTag<Object> exit) {
      this.folder = folder;
      this.exit = exit;
    }

    private record Lane(Location file, DataOutputStream out) {}

    private record Open(Map<Integer, Lane> lanes, ByteArrayOutputStream encoded) {}

    @SuppressWarnings("unchecked") // It is the coder of the element's collection.
    final void write(int number, byte[] key, @Nullable Object element, Coder<?> coder)
        throws IOException {
      if (open == null) {
        open = new Open(new HashMap<>(), new ByteArrayOutputStream());
      }
      Lane lane = open.lanes.get(number);
      if (lane == null) {
        Location file = folder.child("spool-" + UUID.randomUUID());
        lane =
            new Lane(
                file, new DataOutputStream(new BufferedOutputStream(file.create(), BUFFER_BYTES)));
        open.lanes.put(number, lane);
      }
      open.encoded.reset();
      ((Coder<@Nullable Object>) coder).encode(element, open.encoded);
      lane.out.writeInt(key.length);
      lane.out.write(key);
      lane.out.writeInt(open.encoded.size());
      open.encoded.writeTo(lane.out);
    }

    @Override
    public final void finish(Bundle bundle) throws IOException {
      if (open != null) {
        tearDown();
        open.lanes.forEach((number, lane) -> bundle.output(exit, KV.of(number, lane.file.path())));
        open = null;
      }
    }

    @Override
    public final void tearDown() throws IOException {
      if (open != null) {
        try (Closer all = Closer.create()) {
          open.lanes.values().forEach(lane -> all.register(lane.out));
        }
      }
    }
  }

  /** That of a {@link Writer}'s output. */
  static Coder<KV<Integer, String>> coder() {
    return KvCoder.of(VarIntCoder.of(), StringUtf8Coder.of());
  }
}
