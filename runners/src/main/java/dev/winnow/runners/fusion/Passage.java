package dev.winnow.runners.fusion;

import com.google.common.collect.ImmutableList;
import dev.winnow.keyed.Shuffle;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/** How elements get from the stages that make them to the stage that takes them. */
interface Passage {
  /** Takes the elements, and outputs {@link #coder}'s kind of notes for them. */
  Operator entrance(TupleTag<Object> exit);

  Coder<?> coder();

  /** Adds the runner's part, which takes the notes of all entrances to the outlet. */
  PCollection<?> cross(String name, List<PCollection<Object>> notes);

  /** Takes the notes, and sends the elements on. */
  Operator outlet(ImmutableList<Operator> receivers);

  /** Notes that are pairs, by their keys. */
  @SuppressWarnings("unchecked") // The caller's coder is one of pairs.
  static PCollection<?> grouped(String name, List<PCollection<Object>> notes) {
    PCollection<?> pairs = Shuffle.flatten(name + " all", notes);
    return ((PCollection<KV<Object, Object>>) pairs).apply(name, GroupByKey.create());
  }
}
