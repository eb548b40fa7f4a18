package dev.winnow.io.file;

import com.google.common.collect.Sets;
import com.google.gson.JsonElement;
import dev.winnow.beam.Outputs;
import dev.winnow.beam.Spill;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.Rejects;
import dev.winnow.data.Struct;
import dev.winnow.data.TextColumn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Spills each bundle's rows to one staged file, and names for each piece the part that it belongs
 * in. Only these notes are shuffled, so neither memory nor open files grow with the partitions.
 */
final class SpillFn extends SinkFn<KV<SpillFn.Destination, Spill.Piece>> {
  private static final long HELD_BYTES = 16 << 20;
  private static final long SHARED_BYTES = 32 << 20;
  private static final long PART_BYTES = 512 << 20;

  /**
   * A part to be written.
   *
   * @param shard empty, or what sets apart a further part of a large partition
   */
  record Destination(String partition, String shard) {
    static Coder<Destination> coder() {
      Coder<KV<String, String>> pair = KvCoder.of(StringUtf8Coder.of(), StringUtf8Coder.of());
      return org.apache.beam.sdk.coders.DelegateCoder.of(
          pair,
          each -> KV.of(each.partition, each.shard),
          each -> new Destination(each.getKey(), each.getValue()));
    }
  }

  private transient @Nullable Bundle bundle;

  SpillFn(Staged staged) {
    super(staged);
  }

  @Override
  void accept(Batch batch, Outputs<KV<Destination, Spill.Piece>> out) throws IOException {
    if (bundle == null) {
      bundle = new Bundle(new Spill(staged.newFile()));
    }
    Layout layout = staged.layout();
    if (layout.partitioning().dependsOnRows()) {
      bundle.held.add(batch);
      bundle.heldBytes += footprint(batch);
      if (bundle.heldBytes > HELD_BYTES) {
        sort(bundle, out);
      }
      return;
    }
    Rejects rejects = new Rejects(batch);
    if (!layout.key().isEmpty()) {
      LatestRows.screen(batch, layout, rejects);
    }
    reject(node(), rejects, out);
    bundle.pieces.add(KV.of(new Destination("", ""), bundle.spill.add(rejects.remaining(batch))));
  }

  @Override
  protected void finish(Outputs<KV<Destination, Spill.Piece>> out) throws IOException {
    if (bundle != null) {
      sort(bundle, out);
      bundle.spill.close();
      bundle.pieces.forEach(out::emit);
      bundle = null;
    }
  }

  @Teardown
  public void tearDown() throws IOException {
    if (bundle != null) {
      bundle.spill.close();
    }
  }

  /** Spills the held rows as one piece for each partition. */
  private void sort(Bundle open, Outputs<?> out) throws IOException {
    if (open.held.isEmpty()) {
      return;
    }
    Batch all = Batch.concat(open.held);
    open.held.clear();
    open.heldBytes = 0;
    Rejects rejects = new Rejects(all);
    String[] folders = staged.layout().partitioning().folders(all, rejects);
    reject(node(), rejects, out);
    Map<String, IntStream.Builder> rows = new LinkedHashMap<>();
    for (int row = 0; row < folders.length; row++) {
      if (!rejects.contains(row)) {
        rows.computeIfAbsent(folders[row], unused -> IntStream.builder()).add(row);
      }
    }
    for (Map.Entry<String, IntStream.Builder> partition : rows.entrySet()) {
      Spill.Piece piece = open.spill.add(all.select(partition.getValue().build().toArray()));
      long bytes = open.spilledBytes.merge(partition.getKey(), (long) piece.length(), Long::sum);
      // A large partition gets further parts, so that more than one worker writes it.
      String shard = bytes <= SHARED_BYTES ? "" : piece.file().name() + "-" + bytes / PART_BYTES;
      open.pieces.add(KV.of(new Destination(partition.getKey(), shard), piece));
    }
  }

  /** Roughly the memory that a batch keeps alive. */
  static long footprint(Batch batch) {
    Set<byte[]> arrays = Sets.newIdentityHashSet();
    long bytes = (long) Long.BYTES * batch.size() * (batch.columns().size() + 2);
    for (Column each : batch.columns()) {
      Column column = ObjectColumn.asTextIfJson(each);
      if (column instanceof TextColumn text) {
        long used = 0;
        for (int row = 0; row < text.size(); row++) {
          used += Math.max(0, text.end(row) - text.start(row));
        }
        bytes += Math.max(used, arrays.add(text.bytes()) ? text.bytes().length : 0);
      } else if (column instanceof ObjectColumn) {
        for (int row = 0; row < column.size(); row++) {
          bytes += footprintOf(column.get(row));
        }
      }
    }
    return bytes;
  }

  private static long footprintOf(@Nullable Object value) {
    long bytes = 32;
    if (value instanceof byte[] array) {
      bytes += array.length;
    } else if (value instanceof String || value instanceof JsonElement) {
      bytes += 2L * value.toString().length();
    } else if (value instanceof List<?> list) {
      bytes += list.stream().mapToLong(SpillFn::footprintOf).sum();
    } else if (value instanceof Struct struct) {
      bytes +=
          IntStream.range(0, struct.width()).mapToLong(i -> footprintOf(struct.getValue(i))).sum();
    }
    return bytes;
  }

  private static final class Bundle {
    private final Spill spill;
    private final List<Batch> held = new ArrayList<>();
    private final List<KV<Destination, Spill.Piece>> pieces = new ArrayList<>();
    private final Map<String, Long> spilledBytes = new HashMap<>();
    private long heldBytes;

    Bundle(Spill spill) {
      this.spill = spill;
    }
  }
}
