package dev.winnow.recipe;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Rank;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.directive.BatchTooLarge;
import dev.winnow.directive.LookupTable;
import dev.winnow.directive.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Runs a plan on batches, for pipelines, previews and recipe tests alike. One thread uses it. */
public final class RecipeExecutor implements AutoCloseable {
  /** A batch after some directives, and the input rows that they rejected. */
  public record Advanced(RecipeState state, Rejects rejects) {}

  private final RecipePlan plan;
  private final int from;
  private final List<Step> steps;

  /** The rows of the last batch, as most sources make batches of one size. */
  private int[] allRows = {};

  public RecipeExecutor(RecipePlan plan) {
    this(plan, 0, plan.size());
  }

  /** Runs only the directives from index {@code from} up to {@code to}. */
  public RecipeExecutor(RecipePlan plan, int from, int to) {
    this.plan = plan;
    this.from = from;
    this.steps = plan.recipe().steps().subList(from, to);
    steps.forEach(Step::open);
  }

  /** Runs the whole recipe, adding its counts to the tally. */
  public Outcome run(Batch input, Map<String, LookupTable> lookups, Tally tally) {
    RecipeState state = start(input);
    return finish(new Pass(state, plan.context(), lookups, tally, new Room(false)), state);
  }

  public RecipeState start(Batch input) {
    if (allRows.length != input.size()) {
      allRows = RowNumbers.all(input.size());
    }
    return start(input, plan.input(), allRows);
  }

  static RecipeState start(Batch input, Schema planned) {
    return start(input, planned, RowNumbers.all(input.size()));
  }

  private static RecipeState start(Batch input, Schema planned, int[] rows) {
    List<Slot> slots = new ArrayList<>();
    if (planned.open() || planned.names().equals(input.schema().names())) {
      for (int i = 0; i < input.schema().size(); i++) {
        slots.add(
            new Slot(input.schema().field(i).name(), input.column(i), Rank.ofInput(input, i)));
      }
    } else {
      // The source left out columns that the recipe never reads.
      Column unread = Column.nulls(Type.ANY, input.size());
      for (String name : planned.names()) {
        Column column = Objects.requireNonNullElse(input.find(name), unread);
        slots.add(new Slot(name, column, Rank.ofInput(input, slots.size())));
      }
    }
    return new RecipeState(input, List.of(new Piece(slots, rows, rows)), Map.of());
  }

  /** Runs this executor's directives, which are not the recipe's last, as {@link #finish} does. */
  public void advance(
      RecipeState state,
      Map<String, LookupTable> lookups,
      Tally tally,
      Consumer<Advanced> receiver) {
    inParts(
        state,
        lookups,
        tally,
        (pass, part) -> new Advanced(pass.state(apply(pass, part.pieces())), pass.rejects()),
        receiver);
  }

  /**
   * Runs this executor's directives, which are the recipe's last. A batch that grows too large
   * gives several results.
   */
  public void finish(
      RecipeState state,
      Map<String, LookupTable> lookups,
      Tally tally,
      Consumer<Outcome> receiver) {
    inParts(state, lookups, tally, this::finish, receiver);
  }

  private Outcome finish(Pass pass, RecipeState state) {
    Outcome outcome = Assembly.of(pass, apply(pass, state.pieces()), plan.output());
    pass.tally().add(Tally.Scope.of(plan.stepName()), Tally.OUT, outcome.rows().size());
    return outcome;
  }

  /** No row's result depends on its neighbours, so a batch can start again in halves. */
  private <T> void inParts(
      RecipeState state,
      Map<String, LookupTable> lookups,
      Tally tally,
      BiFunction<Pass, RecipeState, T> work,
      Consumer<T> receiver) {
    Tally counts = new Tally();
    T result;
    try {
      result =
          work.apply(
              new Pass(state, plan.context(), lookups, counts, new Room(state.input().size() > 1)),
              state);
    } catch (BatchTooLarge e) {
      inParts(state.half(0), lookups, tally, work, receiver);
      inParts(state.half(1), lookups, tally, work, receiver);
      return;
    }
    tally.merge(counts);
    receiver.accept(result);
  }

  @Override
  public void close() {
    steps.forEach(Step::close);
  }

  private List<Piece> apply(Pass pass, List<Piece> start) {
    Tally.Scope whole = Tally.Scope.of(plan.stepName());
    if (from == 0) {
      pass.tally().add(whole, Tally.IN, pass.input().size());
    }
    List<Piece> pieces = start;
    if (from > 0) {
      pieces.forEach(pass.room()::expanded);
    }
    int inputsLeft = from == 0 ? pass.input().size() : inputsLeft(pieces);
    for (int index = from; index < from + steps.size(); index++) {
      Tally.Scope scope = new Tally.Scope(plan.stepName(), index);
      pass.tally().add(scope, Tally.IN, rowsLeft(pieces));
      int rejectedBefore = pass.rejects().size();
      List<Piece> next = applyStep(pass, pieces, index);
      int errors = pass.rejects().size() - rejectedBefore;
      int left =
          inputsLeft == rowsLeft(pieces) && !expanded(pieces, next)
              ? rowsLeft(next)
              : inputsLeft(next);
      pass.tally().add(scope, Tally.OUT, rowsLeft(next));
      for (Tally.Scope counted : List.of(scope, whole)) {
        pass.tally().add(counted, Tally.ERRORS, errors);
        pass.tally().add(counted, Tally.FILTERED, inputsLeft - left - errors);
      }
      pieces = next;
      inputsLeft = left;
    }
    return pieces;
  }

  private List<Piece> applyStep(Pass pass, List<Piece> pieces, int index) {
    int rejectedBefore = pass.rejects().size();
    if (steps.get(index - from).hasEffects()) {
      pass.room().keepWhole();
    }
    List<StepFrame> frames = new ArrayList<>();
    for (Piece piece : pieces) {
      StepFrame frame = new StepFrame(pass, piece, index, plan.step(index), Observer.NONE);
      steps.get(index - from).apply(frame);
      frames.add(frame);
    }
    boolean anyFailed = pass.rejects().size() > rejectedBefore;
    List<Piece> next = new ArrayList<>();
    frames.forEach(frame -> next.addAll(frame.finish(anyFailed, plan.readsLayoutAfter(index))));
    pass.room().endDirective(next);
    return next;
  }

  /** Whether a step may have made several rows of one. */
  private static boolean expanded(List<Piece> before, List<Piece> after) {
    return before.size() != 1
        || after.size() != 1
        || before.get(0).inputRows() != after.get(0).inputRows();
  }

  private static int rowsLeft(List<Piece> pieces) {
    int count = 0;
    for (Piece piece : pieces) {
      count += piece.rows().length;
    }
    return count;
  }

  /** How many input rows still have a row. */
  private static int inputsLeft(List<Piece> pieces) {
    int count = 0;
    int last = -1;
    for (Piece piece : pieces) {
      int[] inputRows = piece.inputRows();
      for (int row : piece.rows()) {
        count += inputRows[row] == last ? 0 : 1;
        last = inputRows[row];
      }
    }
    return count;
  }
}
