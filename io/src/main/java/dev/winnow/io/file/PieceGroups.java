package dev.winnow.io.file;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.winnow.beam.Spill;
import dev.winnow.io.file.SpillFn.Destination;
import org.apache.beam.sdk.coders.IterableCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Groups spilled pieces by their part, under a bounded number of keys. Direct makes a bundle of
 * each key, and its time grows with the square of the bundles.
 */
final class PieceGroups
    extends PTransform<
        PCollection<KV<Destination, Spill.Piece>>,
        PCollection<KV<Destination, Iterable<Spill.Piece>>>> {
  private static final int KEYS = 256;

  @Override
  public PCollection<KV<Destination, Iterable<Spill.Piece>>> expand(
      PCollection<KV<Destination, Spill.Piece>> pieces) {
    return pieces
        .apply("Key", ParDo.of(new KeyFn()))
        .setCoder(KvCoder.of(VarIntCoder.of(), pieces.getCoder()))
        .apply(GroupByKey.create())
        .apply("By part", ParDo.of(new PartsFn()))
        .setCoder(
            KvCoder.of(
                Destination.coder(), IterableCoder.of(SerializableCoder.of(Spill.Piece.class))));
  }

  private static final class KeyFn
      extends DoFn<KV<Destination, Spill.Piece>, KV<Integer, KV<Destination, Spill.Piece>>> {
    @ProcessElement
    public void processElement(ProcessContext context) {
      Destination part = context.element().getKey();
      int key = Math.floorMod((part.partition() + part.shard()).hashCode(), KEYS);
      context.output(KV.of(key, context.element()));
    }
  }

  private static final class PartsFn
      extends DoFn<
          KV<Integer, Iterable<KV<Destination, Spill.Piece>>>,
          KV<Destination, Iterable<Spill.Piece>>> {
    @ProcessElement
    public void processElement(ProcessContext context) {
      ListMultimap<Destination, Spill.Piece> parts = ArrayListMultimap.create();
      context.element().getValue().forEach(piece -> parts.put(piece.getKey(), piece.getValue()));
      parts.asMap().forEach((part, pieces) -> context.output(KV.of(part, pieces)));
    }
  }
}
