package dev.winnow.runners.fusion;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Makes each element a bundle of its own, so that any worker can take it. */
record Dealing(Coder<?> elements) implements Passage {
  @Override
  public Operator entrance(TupleTag<Object> exit) {
    return new Entrance(exit);
  }

  @Override
  public Coder<?> coder() {
    return KvCoder.of(VarIntCoder.of(), elements);
  }

  @Override
  public PCollection<?> cross(String name, List<PCollection<Object>> notes) {
    return Passage.grouped(name, notes);
  }

  @Override
  public Operator outlet(ImmutableList<Operator> receivers) {
    return new Outlet(receivers);
  }

  private record Entrance(TupleTag<Object> exit) implements Operator {
    @Override
    public void accept(@Nullable Object element, Bundle bundle) {
      bundle.output(exit, KV.of(ThreadLocalRandom.current().nextInt(), element));
    }
  }

  private record Outlet(ImmutableList<Operator> receivers) implements Operator {
    @Override
    public void accept(@Nullable Object group, Bundle bundle) {
      for (Object element : (Iterable<?>) ((KV<?, ?>) requireNonNull(group)).getValue()) {
        bundle.send(receivers, element);
      }
    }
  }
}
