package dev.winnow.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.LongColumn;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.keyed.Columns;
import dev.winnow.keyed.Groups;
import dev.winnow.keyed.KeyTable;
import dev.winnow.keyed.Keys;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * All inputs of a join but one, the driver, in a hash table. The driver's rows stream past it, and
 * then the rows whose keys the driver lacked have their turn.
 */
final class Matches {
  private static final int PIECE_ROWS = 2 * Batch.USUAL_ROWS;

  /** An input's rows, and their groups by the table's key numbers. */
  private record Held(Batch rows, int[] numbers, Groups.Members members) {}

  private final Join join;
  private final Layout layout;
  private final int driver;
  private final int[] required;
  private final KeyTable table;
  private final @Nullable Held[] held;
  private final BitSet seen = new BitSet();

  /** Takes each other input's rows in input order; null if it has none. */
  Matches(Join join, Layout layout, int driver, IntFunction<@Nullable Batch> inputs) {
    this.join = join;
    this.layout = layout;
    this.driver = driver;
    int count = join.sides().size();
    required = IntStream.range(0, count).filter(i -> join.sides().get(i).required()).toArray();
    Map<Integer, KV<Batch, int[]>> numbered = new HashMap<>();
    KeyTable filled = null;
    for (int input = 0; input < count; input++) {
      Batch rows = input == driver ? null : inputs.apply(input);
      if (rows != null && rows.size() > 0) {
        Keys keys = join.keys(input, rows);
        filled = filled == null ? KeyTable.forMany(keys) : filled;
        int[] numbers = filled.add(keys);
        join.markUnmatchable(input, rows, numbers, -1);
        numbered.put(input, KV.of(rows, numbers));
      }
    }
    table = filled == null ? new KeyTable() : filled;
    held = new Held[count];
    numbered.forEach(
        (input, rows) ->
            held[input] =
                new Held(
                    rows.getKey(),
                    rows.getValue(),
                    new Groups(rows.getValue(), table.size()).members()));
  }

  /** Joins rows of the driver, at their position. Returns those that were first to match a key. */
  @CanIgnoreReturnValue
  int[] probe(Batch rows, Tally tally, Consumer<Batch> out) {
    if (rows.size() == 0) {
      return new int[0];
    }
    int[] numbers = numbers(rows);
    int[] first = see(numbers);
    int[] complete = complete(driver, numbers, tally);
    combine(driver, rows, numbers, complete, tally, out);
    return first;
  }

  /** Notes keys of the driver whose rows are joined elsewhere. */
  void see(Batch keys) {
    var unused = see(numbers(keys));
  }

  /** Makes {@link #probe} report each key anew. */
  void forget() {
    seen.clear();
  }

  /** Once all of the driver's keys are seen: joins or counts the rows that it did not take. */
  void finish(int partition, Tally tally, Consumer<Batch> out) {
    for (int input = 0; input < held.length; input++) {
      Held side = held[input];
      if (side != null) {
        int lead = input;
        int[] leading =
            Arrays.stream(complete(lead, side.numbers, tally))
                .filter(row -> leads(lead, side.numbers[row]))
                .toArray();
        Batch rows = side.rows.at(join.position(partition, (1L << Integer.SIZE) + lead));
        combine(lead, rows, side.numbers, leading, tally, out);
      }
    }
  }

  private int[] numbers(Batch rows) {
    int[] numbers = table.find(join.keys(driver, rows));
    join.markUnmatchable(driver, rows, numbers, -1);
    return numbers;
  }

  private int[] see(int[] numbers) {
    IntStream.Builder first = IntStream.builder();
    for (int row = 0; row < numbers.length; row++) {
      if (numbers[row] >= 0 && !seen.get(numbers[row])) {
        seen.set(numbers[row]);
        first.add(row);
      }
    }
    return first.build().toArray();
  }

  /** The rows of an input whose keys all required inputs have. The others are filtered. */
  private int[] complete(int input, int[] numbers, Tally tally) {
    boolean[] lacking = new boolean[numbers.length];
    for (int other : required) {
      for (int row = 0; other != input && row < numbers.length; row++) {
        lacking[row] |= !has(other, numbers[row]);
      }
    }
    int[] rows = RowNumbers.without(RowNumbers.all(numbers.length), lacking);
    tally.add(Tally.Scope.of(join.step()), Tally.FILTERED, numbers.length - rows.length);
    return rows;
  }

  /**
   * Whether the key's combinations fall to this input, as neither the driver nor an earlier has it.
   */
  private boolean leads(int input, int number) {
    for (int earlier = 0; earlier < input; earlier++) {
      if (has(earlier, number)) {
        return false;
      }
    }
    return !has(driver, number);
  }

  private boolean has(int input, int number) {
    return number >= 0 && (input == driver ? seen.get(number) : size(input, number) > 0);
  }

  private int size(int input, int number) {
    Held side = held[input];
    return side == null || number < 0 ? 0 : side.members.size(number);
  }

  private long combinations(int lead, int number) {
    long product = 1;
    for (int input = 0; input < held.length; input++) {
      if (input != lead) {
        product = Math.multiplyExact(product, Math.max(1, size(input, number)));
      }
    }
    return product;
  }

  /** Emits each of the lead's rows with every combination of its matches, in bounded pieces. */
  private void combine(
      int lead, Batch leadRows, int[] numbers, int[] rows, Tally tally, Consumer<Batch> out) {
    long total = 0;
    for (int row : rows) {
      total += combinations(lead, numbers[row]);
    }
    tally.add(Tally.Scope.of(join.step()), Tally.OUT, total);
    long pieces = LongMath.divide(total, PIECE_ROWS, RoundingMode.UP);
    int next = 0;
    long combination = 0;
    for (long piece = 0; piece < pieces; piece++) {
      int[][] picks = new int[held.length][(int) Math.min(PIECE_ROWS, total - piece * PIECE_ROWS)];
      for (int at = 0; at < picks[lead].length; at++) {
        picks[lead][at] = rows[next];
        if (pick(lead, numbers[rows[next]], combination++, picks, at)) {
          next++;
          combination = 0;
        }
      }
      out.accept(assemble(lead, leadRows, picks).at(leadRows.position().piece(piece, pieces)));
    }
  }

  /** Sets the other inputs' rows in a key's nth combination, and says whether it is the last. */
  private boolean pick(int lead, int number, long combination, int[][] picks, int at) {
    long rest = combination;
    boolean last = true;
    for (int input = held.length - 1; input >= 0; input--) {
      if (input == lead) {
        continue;
      }
      int size = size(input, number);
      int index = 0;
      if (size > 1) {
        index = (int) (rest % size);
        rest /= size;
        last &= index == size - 1;
      }
      picks[input][at] = size == 0 ? -1 : requireNonNull(held[input]).members.row(number, index);
    }
    return last;
  }

  private Batch assemble(int lead, Batch leadRows, int[][] picks) {
    int size = picks[lead].length;
    List<Column> columns = new ArrayList<>();
    for (Layout.Output output : layout.outputs()) {
      // Of a merged key, the lead has the value in every row.
      Layout.Origin origin =
          output.origins().size() > 1
              ? output.origins().get(lead)
              : Iterables.getFirst(output.origins(), null);
      Batch rows = origin == null ? null : origin.input() == lead ? leadRows : rows(origin.input());
      Type type = output.field().type();
      if (origin == null || rows == null) {
        columns.add(Column.nulls(type, size));
      } else {
        Column column =
            Columns.column(join.step(), rows, origin.column()).select(picks[origin.input()]);
        columns.add(
            type.kind().isWhole() && column instanceof LongColumn whole
                ? whole.widen(type)
                : column);
      }
    }
    return new Batch(
        Schema.of(layout.schema().fields()),
        columns,
        leadRows.origins().select(picks[lead]),
        leadRows.position());
  }

  private @Nullable Batch rows(int input) {
    Held side = held[input];
    return side == null ? null : side.rows;
  }
}
