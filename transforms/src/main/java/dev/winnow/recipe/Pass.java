package dev.winnow.recipe;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Rank;
import dev.winnow.data.Rejects;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.directive.LookupTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the directives share while one batch passes through them. */
final class Pass {
  private final Batch input;
  private final RecipeContext context;
  private final Map<String, LookupTable> lookups;
  private final Rejects rejects;
  private final Tally tally;
  private final Map<String, @Nullable Object[]> variables = new TreeMap<>();
  private final Room room;
  private int ranked;

  Pass(
      RecipeState state,
      RecipeContext context,
      Map<String, LookupTable> lookups,
      Tally tally,
      Room room) {
    this.room = room;
    this.input = state.input();
    this.context = context;
    this.lookups = lookups;
    this.rejects = new Rejects(input);
    this.tally = tally;
    state.variables().forEach((name, values) -> Arrays.setAll(declareVariable(name), values::get));
  }

  Batch input() {
    return input;
  }

  RecipeContext context() {
    return context;
  }

  Map<String, LookupTable> lookups() {
    return lookups;
  }

  Rejects rejects() {
    return rejects;
  }

  Room room() {
    return room;
  }

  Tally tally() {
    return tally;
  }

  boolean hasVariable(String name) {
    return variables.containsKey(name);
  }

  @Nullable Object[] declareVariable(String name) {
    return variables.computeIfAbsent(name, unused -> new Object[input.size()]);
  }

  RecipeState state(List<Piece> pieces) {
    Map<String, Column> frozen = new TreeMap<>();
    variables.forEach(
        (name, values) -> {
          ColumnBuilder column = ColumnBuilder.of(Type.ANY, values.length);
          for (int row = 0; row < values.length; row++) {
            column.set(row, values[row]);
          }
          frozen.put(name, column.build(values.length));
        });
    return new RecipeState(input, pieces, frozen);
  }

  /** A place for a column that the step found, after all that it found in earlier rows. */
  Rank nextRank(int step) {
    return new Rank(step, input().position(), ranked++);
  }
}
