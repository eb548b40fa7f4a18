package dev.winnow.directive;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.SchemaEvidence;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.text.ByteScan;
import dev.winnow.text.Heap;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * Entries found by the exact text of a key. Their fields are text, in order of name. Threads may
 * share it.
 */
public final class LookupTable {
  public static final int MOST_MEGABYTES = 1024;

  /** Gives a lookup's batches in input order, as often as it is asked. */
  public interface Entries {
    void forEach(Consumer<Batch> receiver);
  }

  private final String name;
  private final Schema fields;

  /** The key, and then the fields. */
  private final LookupColumn[] columns;

  private final int[] slots;
  private final long bytes;
  private int size;

  private LookupTable(String name, Schema fields, Extent extent) {
    this.name = name;
    this.fields = fields;
    columns = new LookupColumn[extent.lengths.length];
    Arrays.setAll(columns, i -> new LookupColumn(extent.entries, (int) extent.lengths[i]));
    slots = new int[extent.slots()];
    Arrays.fill(slots, -1);
    bytes = extent.bytes();
  }

  /** Indexes entries that are in memory. Without batches it gives the table that planning sees. */
  public static LookupTable of(String name, List<Batch> entries, Schema planned, String key) {
    return of(name, entries::forEach, planned, key, room());
  }

  /**
   * Indexes the entries. Those without a key are left out, and so are exact repeats. It measures
   * them first, so that it never holds more than the table and one batch.
   *
   * @param room the bytes that the table may take
   * @throws InvalidInputException if it needs more, the key column is missing, or a key has
   *     differing entries
   */
  public static LookupTable of(
      String name, Entries entries, Schema planned, String key, long room) {
    SchemaEvidence evidence = new SchemaEvidence();
    if (!planned.isDetermined()) {
      entries.forEach(evidence::add);
    }
    Schema schema = evidence.schema(planned);
    List<String> names = new ArrayList<>(schema.names());
    names.removeIf(key::equalsIgnoreCase);
    Collections.sort(names);
    Schema fields = new Schema(Schema.of(names, Type.STRING).fields(), planned.open());
    List<Field> wanted = new ArrayList<>();
    if (schema.indexOf(key) >= 0) {
      wanted.add(schema.field(schema.indexOf(key)));
      schema.fields().stream()
          .filter(field -> !field.name().equalsIgnoreCase(key))
          .sorted(Comparator.comparing(Field::name))
          .forEach(wanted::add);
    } else if (!planned.open()) {
      throw noKey(name, key, schema);
    }
    // The union holds every value, so no row is rejected.
    Entries texts =
        receiver ->
            entries.forEach(
                batch -> {
                  if (wanted.isEmpty() && batch.size() > 0) {
                    throw noKey(name, key, schema);
                  }
                  receiver.accept(
                      asText(Conform.batch(batch, Schema.of(wanted), new Rejects(batch))));
                });
    Extent extent = new Extent(1 + names.size());
    texts.forEach(
        batch -> {
          extent.add(batch);
          requireRoom(name, extent.bytes(), room);
        });
    LookupTable table = new LookupTable(name, fields, extent);
    texts.forEach(batch -> table.addAll(batch, texts));
    return table;
  }

  /** The bytes that all lookups of this process may take together. */
  public static long room() {
    return (long) Heap.megabytes(2) << 20;
  }

  /** Refuses a lookup of that many bytes if it passes {@link #MOST_MEGABYTES} or the room. */
  public static void requireRoom(String name, long bytes, long room) {
    if (bytes >> 20 >= MOST_MEGABYTES) {
      throw new InvalidInputException(
          "LIMIT_EXCEEDED",
          "Lookup '%s' has more than %s MB".formatted(name, MOST_MEGABYTES),
          "Every worker holds a lookup in memory. Use a join step.");
    }
    if (bytes > room) {
      throw new InvalidInputException(
          "LIMIT_EXCEEDED",
          "Lookup '%s' needs more than the %s MB of the heap that are left for lookups"
              .formatted(name, room >> 20),
          Heap.or("use a join step") + " On a cluster, the workers' heap counts.");
    }
  }

  public Schema fields() {
    return fields;
  }

  /** The memory that it takes. */
  public long bytes() {
    return bytes;
  }

  /** The entry with the key that the column holds in that row, or -1. */
  public int find(TextColumn key, int row) {
    return key.isNull(row) ? -1 : slots[slot(key, row)];
  }

  /** Each field's values for those entries, with null for -1. It tells the bytes of each first. */
  public List<Column> select(int[] entries, LongConsumer needed) {
    return Arrays.stream(columns)
        .skip(1)
        .<Column>map(field -> field.select(entries, needed))
        .toList();
  }

  private int slot(TextColumn key, int row) {
    int slot = ByteScan.hash(key.bytes(), key.start(row), key.end(row)) & (slots.length - 1);
    while (slots[slot] >= 0 && !columns[0].hasText(slots[slot], key, row)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void addAll(Batch batch, Entries all) {
    TextColumn[] values = batch.columns().toArray(new TextColumn[0]);
    for (int row = 0; row < batch.size(); row++) {
      if (values[0].isNull(row)) {
        continue;
      }
      int slot = slot(values[0], row);
      int earlier = slots[slot];
      for (int i = 0; i < columns.length; i++) {
        if (earlier < 0) {
          columns[i].set(size, values[i], row);
        } else if (!columns[i].holds(earlier, values[i], row)) {
          throw differing(batch, row, firstPlace(earlier, all));
        }
      }
      if (earlier < 0) {
        slots[slot] = size++;
      }
    }
  }

  /** The table keeps no lines, so this reads the entries once more. */
  private String firstPlace(int entry, Entries all) {
    StringBuilder first = new StringBuilder();
    all.forEach(
        batch -> {
          for (int row = 0; first.isEmpty() && row < batch.size(); row++) {
            if (columns[0].holds(entry, (TextColumn) batch.column(0), row)) {
              first.append(place(batch, row));
            }
          }
        });
    return first.toString();
  }

  private InvalidInputException differing(Batch batch, int row, String firstPlace) {
    return new InvalidInputException(
        "DUPLICATE_KEY",
        "Lookup '%s' has differing entries for the key %s%s"
            .formatted(
                name,
                Hints.quote((String) requireNonNull(batch.column(0).get(row))),
                batch.origins().line(row) == 0
                    ? ""
                    : ", at " + firstPlace + " and " + place(batch, row)),
        "Keep one entry for each key.");
  }

  private static String place(Batch batch, int row) {
    return batch.origins().source(row) + ":" + batch.origins().line(row);
  }

  private static InvalidInputException noKey(String name, String key, Schema schema) {
    return new InvalidInputException(
        "MISSING_COLUMN",
        "Lookup '%s' has no key column '%s'".formatted(name, key),
        Hints.suggest(key, schema.names()));
  }

  private static Batch asText(Batch batch) {
    Conform.Failures refuse =
        (row, cause) -> {
          throw new InvalidInputException(cause.code().name(), cause.reason(), "");
        };
    int[] rows = RowNumbers.all(batch.size());
    Field text = new Field("lookup", Type.STRING);
    List<Column> columns =
        batch.columns().stream()
            .map(column -> Conform.column(column, rows.length, rows, text, refuse))
            .toList();
    return Batch.of(batch.schema().names(), columns, batch.origins(), batch.position());
  }

  /** The size of a table of the entries so far. */
  private static final class Extent {
    /** A small table can afford to be sparse. */
    private static final int SPARSE_ENTRIES = 1 << 16;

    private final long[] lengths;
    private int entries;

    Extent(int width) {
      lengths = new long[width];
    }

    void add(Batch batch) {
      entries += batch.size();
      for (int i = 0; i < batch.columns().size(); i++) {
        lengths[i] += batch.column(i).textBytes();
      }
    }

    int slots() {
      return IntMath.ceilingPowerOfTwo(
          1 + entries + Math.max(entries / 2, Math.min(entries, SPARSE_ENTRIES)));
    }

    long bytes() {
      return Arrays.stream(lengths).sum()
          + Integer.BYTES * ((long) entries * lengths.length + slots());
    }
  }
}
