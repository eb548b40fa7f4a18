package dev.winnow.data;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.winnow.text.ByteBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the rows of one batch that go to the error output, and makes their error records. */
public final class Rejects {
  /** The columns of an error record. */
  public static final Schema SCHEMA =
      Schema.of(
          new Field("source", Type.STRING),
          new Field("line", Type.LONG),
          new Field("step", Type.STRING),
          new Field("directive", Type.STRING),
          new Field("code", Type.STRING),
          new Field("message", Type.STRING),
          new Field("record", Type.STRING));

  private record Reject(int row, @Nullable String directive, RowException cause) {}

  private final Batch input;
  private final List<Reject> rejects = new ArrayList<>();

  /** Empty until a row is. */
  private boolean[] rejected = {};

  public Rejects(Batch input) {
    this.input = input;
  }

  /** Rejects a row of the input. Only its first cause is kept. */
  public void add(int row, @Nullable String directive, RowException cause) {
    if (rejects.isEmpty()) {
      rejected = new boolean[input.size()];
    }
    if (!rejected[row]) {
      rejected[row] = true;
      rejects.add(new Reject(row, directive, cause));
    }
  }

  /** Adds the rejects of another pass over the same input. */
  public void addAll(Rejects other) {
    other.rejects.forEach(reject -> add(reject.row, reject.directive, reject.cause));
  }

  public boolean contains(int row) {
    return row < rejected.length && rejected[row];
  }

  public int size() {
    return rejects.size();
  }

  /** A batch whose rows match the input's, without those rejected. */
  public Batch remaining(Batch batch) {
    return rejects.isEmpty()
        ? batch
        : batch.select(RowNumbers.without(RowNumbers.all(batch.size()), rejected));
  }

  /** Those rejects that pass a test of their row in {@link #toBatch}. */
  public Rejects filter(IntPredicate test) {
    rejects.sort(Comparator.comparingInt(Reject::row));
    Rejects passed = new Rejects(input);
    IntStream.range(0, size())
        .filter(test)
        .mapToObj(rejects::get)
        .forEach(reject -> passed.add(reject.row, reject.directive, reject.cause));
    return passed;
  }

  /** These rejects, with records made of a batch that holds just their rows in input order. */
  public Rejects showing(Batch rejectedRows) {
    rejects.sort(Comparator.comparingInt(Reject::row));
    Rejects shown = new Rejects(rejectedRows);
    rejects.forEach(reject -> shown.add(shown.size(), reject.directive, reject.cause));
    return shown;
  }

  /** The error records in input order, with the input's position and origins. */
  public Batch toBatch(String step) {
    rejects.sort(Comparator.comparingInt(Reject::row));
    int size = rejects.size();
    int[] rows = new int[size];
    RepeatedText sources = new RepeatedText(size);
    RepeatedText directives = new RepeatedText(size);
    RepeatedText codes = new RepeatedText(size);
    RepeatedText messages = new RepeatedText(size);
    LongColumn.Builder lines = new LongColumn.Builder(Type.LONG, size);
    TextColumn.Builder records = new TextColumn.Builder(size, 256 * size);
    JsonText json = new JsonText(input.schema().names());
    for (int i = 0; i < size; i++) {
      Reject reject = rejects.get(i);
      rows[i] = reject.row;
      sources.set(i, input.origins().source(reject.row));
      if (input.origins().line(reject.row) > 0) {
        lines.setLong(i, input.origins().line(reject.row));
      }
      directives.set(i, reject.directive);
      codes.set(i, reject.cause.code().name());
      messages.set(i, reject.cause.reason());
      json.appendRow(input.columns(), reject.row, records.begin());
      records.end(i);
    }
    List<Column> columns =
        List.of(
            sources.build(),
            lines.build(size),
            Column.constant(Type.STRING, step, size),
            directives.build(),
            codes.build(),
            messages.build(),
            records.build(size));
    return new Batch(SCHEMA, columns, input.origins().select(rows), input.position());
  }

  /** The columns of {@link #toBatch}, and after them those of the rejected rows. */
  public Batch withRows(String step) {
    Batch records = toBatch(step);
    Batch rows = input.select(rejects.stream().mapToInt(Reject::row).toArray());
    return new Batch(
        Schema.of(ImmutableList.copyOf(Iterables.concat(SCHEMA.fields(), rows.schema().fields()))),
        ImmutableList.copyOf(Iterables.concat(records.columns(), rows.columns())),
        records.origins(),
        records.position());
  }

  /** Encodes each distinct text once. */
  private static final class RepeatedText {
    private final Map<String, Long> known = new HashMap<>();
    private final ByteBuilder bytes = new ByteBuilder(64);
    private final long[] slices;

    RepeatedText(int size) {
      slices = new long[size];
    }

    void set(int row, @Nullable String text) {
      if (text != null) {
        slices[row] = known.computeIfAbsent(text, this::store);
      }
    }

    private long store(String text) {
      int start = bytes.size();
      bytes.append(text);
      return TextColumn.slice(start, bytes.size());
    }

    TextColumn build() {
      return new TextColumn(bytes.array(), slices);
    }
  }
}
