package dev.winnow.runners.direct;

import com.google.common.collect.ImmutableList;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.TupleTag;

/** How elements get from the stages that make them to the stage that takes them. */
interface Passage {
  /** Takes the elements, and outputs {@link #coder}'s kind of notes for them. */
  Operator entrance(TupleTag<Object> exit);

  Coder<?> coder();

  /** Whether the notes are pairs, which the runner groups by key. */
  boolean groups();

  /** Takes the notes, and sends the elements on. */
  Operator outlet(ImmutableList<Operator> receivers);
}
