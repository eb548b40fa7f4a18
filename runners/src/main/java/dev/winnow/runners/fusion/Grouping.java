package dev.winnow.runners.fusion;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.winnow.location.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Groups pairs by key, on disk. The runner groups only the files' names, by a few lanes, and a
 * worker holds one key's values at a time.
 */
record Grouping(KvCoder<?, ?> pairs, Location folder, int lanes) implements Passage {
  @Override
  public Operator entrance(TupleTag<Object> exit) {
    return new Entrance(pairs, folder, lanes, exit);
  }

  @Override
  public Coder<?> coder() {
    return Spool.coder();
  }

  @Override
  public PCollection<?> cross(String name, List<PCollection<Object>> notes) {
    return Passage.grouped(name, notes);
  }

  @Override
  public Operator outlet(ImmutableList<Operator> receivers) {
    return new Outlet(pairs, receivers);
  }

  private static final class Entrance extends Spool.Writer {
    private final KvCoder<?, ?> pairs;
    private final int lanes;

    Entrance(KvCoder<?, ?> pairs, Location folder, int lanes, TupleTag<Object> exit) {
      super(folder, exit);
      this.pairs = pairs;
      this.lanes = lanes;
    }

    @Override
    @SuppressWarnings("unchecked") // It is the coder of the pair's collection.
    public void accept(@Nullable Object element, Bundle bundle) throws IOException {
      KV<?, ?> pair = (KV<?, ?>) requireNonNull(element);
      byte[] key = CoderUtils.encodeToByteArray((Coder<Object>) pairs.getKeyCoder(), pair.getKey());
      int lane = Math.floorMod(Arrays.hashCode(key), lanes);
      write(lane, key, pair.getValue(), pairs.getValueCoder());
    }
  }

  private record Outlet(KvCoder<?, ?> pairs, ImmutableList<Operator> receivers)
      implements Operator {
    @Override
    public void accept(@Nullable Object lane, Bundle bundle) throws IOException {
      Iterable<?> files = (Iterable<?>) ((KV<?, ?>) requireNonNull(lane)).getValue();
      Map<ByteBuffer, List<Spool.Entry>> byKey = new LinkedHashMap<>();
      for (Object file : files) {
        for (Spool.Entry entry : Spool.entries((String) file)) {
          byKey.computeIfAbsent(entry.key(), unused -> new ArrayList<>()).add(entry);
        }
      }
      for (Map.Entry<ByteBuffer, List<Spool.Entry>> group : byKey.entrySet()) {
        List<Object> values = new ArrayList<>();
        Spool.read(group.getValue(), pairs.getValueCoder(), values::add);
        Object key = CoderUtils.decodeFromByteArray(pairs.getKeyCoder(), group.getKey().array());
        bundle.send(receivers, KV.of(key, values));
      }
      for (Object file : files) {
        Files.delete(Path.of((String) file));
      }
    }
  }
}
