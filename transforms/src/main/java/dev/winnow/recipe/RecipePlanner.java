package dev.winnow.recipe;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Maps;
import com.google.common.collect.Table;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.directive.FileHeaders;
import dev.winnow.directive.HeaderStep;
import dev.winnow.directive.LookupTable;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import dev.winnow.text.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Makes a {@link RecipePlan} by watching each directive work on a frame without rows. */
final class RecipePlanner implements Observer {
  /** The plan lists the columns that reach each directive. */
  private static final int MOST_PLANNED_COLUMNS = 5_000_000;

  private final Interner<Field> fields = Interners.newStrongInterner();
  private final Recipe recipe;
  private final RecipeContext context;
  private final Schema input;
  private final Batch noRows;
  private final Pass pass;
  private final List<PlannedStep> steps = new ArrayList<>();
  private final Set<Problem> warnings = new LinkedHashSet<>();
  private final Set<Problem> problems = new LinkedHashSet<>();
  private final ImmutableSetMultimap.Builder<String, Integer> usedLookups =
      ImmutableSetMultimap.builder();
  private final Set<Column> read = Collections.newSetFromMap(new IdentityHashMap<>());

  /** By step and name. */
  private final Table<Integer, String, Column> offered = HashBasedTable.create();

  private Instruction current = new Instruction("", null, null, Map.of(), "", frame -> {});
  private Piece piece;
  private OpenNames open;
  private int lastLayoutReader = -1;
  private int plannedColumns;

  RecipePlanner(
      Recipe recipe, RecipeContext context, Schema input, Map<String, LookupTable> lookups) {
    this.recipe = recipe;
    this.context = context;
    this.input = input;
    this.noRows = Batch.empty(input);
    RecipeState start = RecipeExecutor.start(noRows, input);
    this.pass = new Pass(start, context, lookups, new Tally(), new Room(false));
    this.piece = start.pieces().get(0);
    this.open = OpenNames.ofInput(input);
  }

  RecipePlan plan(HeaderSource headerSource) {
    for (Instruction instruction : recipe.compile()) {
      current = instruction;
      try {
        planStep(headerSource);
      } catch (InvalidInputException e) {
        problems.addAll(e.problemsAt(instruction.span()));
        throw new InvalidInputException(List.copyOf(problems));
      }
    }
    return planSoFar();
  }

  private void planStep(HeaderSource headerSource) {
    plannedColumns += piece.slots().size();
    if (plannedColumns > MOST_PLANNED_COLUMNS) {
      throw new InvalidInputException(
          "LIMIT_EXCEEDED",
          "The recipe's directives times its columns are more than " + MOST_PLANNED_COLUMNS,
          "Drop the columns that it does not need first.");
    }
    Outline before = outline();
    FileHeaders headers = FileHeaders.NONE;
    if (current.step() instanceof HeaderStep step
        && (before.schema().indexOf(step.column()) >= 0
            || !open.matching(step.column()).isEmpty())) {
      headers = HeaderFinder.find(headerSource, step, planSoFar());
    }
    PlannedStep planned = new PlannedStep(current.text(), before, headers, Set.of());
    StepFrame frame = new StepFrame(pass, piece, steps.size(), planned, this);
    int warned = warnings.size();
    current.step().apply(frame);
    if (warnings.size() == warned && !current.overlooked().isEmpty()) {
      warnings.add(new Problem(current.span(), "OVERLOOKED", overlooked(), ""));
    }
    piece = frame.finish(false, false).get(0);
    steps.add(planned);
  }

  private RecipePlan planSoFar() {
    Schema output =
        current.step() instanceof PinSchema pin && !steps.isEmpty()
            ? pin.schema()
            : outline().schema();
    Set<Column> needed = Collections.newSetFromMap(new IdentityHashMap<>());
    needed.addAll(read);
    piece.slots().forEach(slot -> needed.add(slot.column()));
    ImmutableList.Builder<String> used = ImmutableList.builder();
    for (int i = 0; i < input.size(); i++) {
      if (needed.contains(noRows.column(i))) {
        used.add(input.field(i).name());
      }
    }
    RecipePlan.Findings findings =
        new RecipePlan.Findings(
            ImmutableList.copyOf(warnings),
            ImmutableList.copyOf(problems),
            usedLookups.build(),
            used.build(),
            untouchedColumns(),
            lastLayoutReader);
    return new RecipePlan(recipe, context, input, withUnused(needed), output, findings);
  }

  private List<PlannedStep> withUnused(Set<Column> needed) {
    List<PlannedStep> pruned = new ArrayList<>();
    for (PlannedStep step : steps) {
      Set<String> unused =
          ImmutableSet.copyOf(
              Maps.filterValues(offered.row(pruned.size()), column -> !needed.contains(column))
                  .keySet());
      pruned.add(new PlannedStep(step.text(), step.before(), step.headers(), unused));
    }
    return pruned;
  }

  /** None if the data can bring columns, as one of those might replace any other. */
  private ImmutableMap<String, String> untouchedColumns() {
    ImmutableMap.Builder<String, String> untouched = ImmutableMap.builder();
    if (open.isEmpty() && steps.stream().allMatch(step -> step.before().open().isEmpty())) {
      for (Slot slot : piece.slots()) {
        int index = noRows.columns().indexOf(slot.column());
        if (index >= 0 && !read.contains(slot.column())) {
          untouched.put(input.field(index).name(), slot.name());
        }
      }
    }
    return untouched.buildOrThrow();
  }

  private Outline outline() {
    return new Outline(
        piece.slots().stream()
            .map(slot -> fields.intern(new Field(slot.name(), slot.column().type())))
            .toList(),
        open);
  }

  @Override
  public void read(Column column) {
    read.add(column);
  }

  @Override
  public void offered(String name, Column column) {
    offered.put(steps.size(), name, column);
  }

  @Override
  public void readsLayout() {
    if (!open.isEmpty()) {
      lastLayoutReader = steps.size();
    }
  }

  @Override
  public void usesLookup(String name) {
    usedLookups.put(name, steps.size());
  }

  @Override
  public void reopen(UnaryOperator<OpenNames> change) {
    open = change.apply(open);
  }

  @Override
  public void missing(String column, String consequence) {
    warnings.add(noColumn(column, consequence));
  }

  @Override
  public void required(String column) {
    problems.add(noColumn(column, "so every row would fail"));
  }

  @Override
  public void warn(String code, String message) {
    warnings.add(new Problem(current.span(), code, message, ""));
  }

  @Override
  public void refuse(ErrorCode code, String message, String remedy) {
    problems.add(new Problem(current.span(), code.name(), message, remedy));
  }

  private Problem noColumn(String column, String consequence) {
    String remedy = Hints.suggest(column, outline().schema().names());
    return new Problem(
        current.columns().getOrDefault(Field.key(column), current.span()),
        "MISSING_COLUMN",
        "There is no column '%s' here, %s".formatted(column, consequence),
        current.overlooked().isEmpty() ? remedy : (remedy + " " + overlooked() + ".").strip());
  }

  private String overlooked() {
    return "A blank ends an unquoted name, so '" + current.overlooked() + "' is passed over";
  }
}
