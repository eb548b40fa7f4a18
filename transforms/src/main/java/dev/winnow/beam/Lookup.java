package dev.winnow.beam;

import com.google.common.collect.ImmutableList;
import dev.winnow.data.Batch;
import dev.winnow.data.Schema;
import dev.winnow.directive.LookupTable;
import dev.winnow.location.Location;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** A lookup as a side input. */
public final class Lookup implements Serializable {
  /** Where a DoFn gets its side inputs. */
  interface SideInputs {
    <V> V get(PCollectionView<V> view);
  }

  /** A side input, and how it leads to the entries. */
  private sealed interface Delivery extends Serializable {
    PCollectionView<?> view();

    LookupTable.Entries entries(SideInputs sideInputs);
  }

  private final UUID id = UUID.randomUUID();
  private final String name;
  private final String key;
  private final Schema planned;
  private final Delivery delivery;

  private Lookup(String name, String key, Schema planned, Delivery delivery) {
    this.name = name;
    this.key = key;
    this.planned = planned;
    this.delivery = delivery;
  }

  /** {@code planned} is the schema of the entries as planning knew it. */
  public static Lookup of(
      String transform, String name, String key, Schema planned, PCollection<Batch> entries) {
    return new Lookup(name, key, planned, new Batches(entries.apply(transform, View.asIterable())));
  }

  /**
   * One whose entries wait in files of that folder, so that the side input only says where they
   * are. Flink makes one record of a side input, and holds it several times over.
   */
  public static Lookup through(
      Location folder,
      String transform,
      String name,
      String key,
      Schema planned,
      PCollection<Batch> entries) {
    PCollection<Spill.Piece> pieces =
        entries
            .apply(transform + "/Spill", ParDo.of(new SpillFn(name, folder)))
            .setCoder(SerializableCoder.of(Spill.Piece.class));
    return new Lookup(
        name, key, planned, new Pieces(pieces.apply(transform + "/View", View.asIterable())));
  }

  /** The same in all copies of this lookup, and in no other. */
  UUID id() {
    return id;
  }

  public String name() {
    return name;
  }

  public PCollectionView<?> view() {
    return delivery.view();
  }

  LookupTable load(SideInputs sideInputs, long room) {
    return LookupTable.of(name, delivery.entries(sideInputs), planned, key, room);
  }

  private record Batches(PCollectionView<Iterable<Batch>> view) implements Delivery {
    @Override
    public LookupTable.Entries entries(SideInputs sideInputs) {
      return ImmutableList.sortedCopyOf(Comparator.comparing(Batch::position), sideInputs.get(view))
          ::forEach;
    }
  }

  private record Pieces(PCollectionView<Iterable<Spill.Piece>> view) implements Delivery {
    @Override
    public LookupTable.Entries entries(SideInputs sideInputs) {
      List<Spill.Piece> pieces =
          ImmutableList.sortedCopyOf(Spill.Piece.ORDER, sideInputs.get(view));
      return receiver -> {
        try {
          Spill.read(pieces, receiver::accept);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      };
    }
  }

  /** Writes a file for each bundle, and emits its pieces once it is whole. */
  static final class SpillFn extends DoFn<Batch, Spill.Piece> {
    private final String name;
    private final Location folder;
    private transient List<Spill.Piece> pieces;
    private transient @Nullable Spill spill;
    private transient long bytes;

    SpillFn(String name, Location folder) {
      this.name = name;
      this.folder = folder;
    }

    @StartBundle
    public void startBundle() {
      pieces = new ArrayList<>();
      bytes = 0;
    }

    @ProcessElement
    public void processElement(ProcessContext context) throws IOException {
      Batch batch = context.element();
      // The table takes at least this, so a source of any size is refused early.
      bytes +=
          batch.columns().stream().mapToLong(column -> column.textBytes() + column.size()).sum();
      LookupTable.requireRoom(name, bytes, LookupTable.room());
      if (spill == null) {
        spill = new Spill(folder.child(UUID.randomUUID().toString()));
      }
      pieces.add(spill.add(batch));
    }

    @FinishBundle
    public void finishBundle(FinishBundleContext context) throws IOException {
      closeSpill();
      for (Spill.Piece piece : pieces) {
        context.output(piece, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
      }
    }

    @Teardown
    public void tearDown() throws IOException {
      closeSpill();
    }

    private void closeSpill() throws IOException {
      try (Spill unused = spill) {
        spill = null;
      }
    }
  }
}
