package dev.winnow.runners.fusion;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.winnow.keyed.Shuffle;
import dev.winnow.location.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Keeps elements on disk until the side inputs of the DoFn that takes them are ready. */
record Waiting(Coder<?> elements, Location folder) implements Passage {
  @Override
  public Operator entrance(TupleTag<Object> exit) {
    return new Entrance(elements, folder, exit);
  }

  @Override
  public Coder<?> coder() {
    return Spool.coder();
  }

  @Override
  public PCollection<?> cross(String name, List<PCollection<Object>> notes) {
    return Shuffle.flatten(name + " all", notes);
  }

  @Override
  public Operator outlet(ImmutableList<Operator> receivers) {
    return new Outlet(elements, receivers);
  }

  private static final class Entrance extends Spool.Writer {
    private final Coder<?> elements;

    Entrance(Coder<?> elements, Location folder, TupleTag<Object> exit) {
      super(folder, exit);
      this.elements = elements;
    }

    @Override
    public void accept(@Nullable Object element, Bundle bundle) throws IOException {
      write(0, new byte[0], element, elements);
    }
  }

  private record Outlet(Coder<?> elements, ImmutableList<Operator> receivers) implements Operator {
    @Override
    public void accept(@Nullable Object note, Bundle bundle) throws IOException {
      String file = (String) ((KV<?, ?>) requireNonNull(note)).getValue();
      Spool.read(Spool.entries(file), elements, element -> bundle.send(receivers, element));
      Files.delete(Path.of(file));
    }
  }
}
