package dev.winnow.recipe;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Iterables;
import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.Position;
import dev.winnow.data.Rank;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.data.UniqueNames;
import dev.winnow.data.Values;
import dev.winnow.directive.Discovery;
import dev.winnow.directive.FileHeaders;
import dev.winnow.directive.Frame;
import dev.winnow.directive.LookupTable;
import dev.winnow.directive.NamePattern;
import dev.winnow.text.Hints;
import dev.winnow.text.InvalidInputException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One directive's view of one piece. */
final class StepFrame implements Frame {
  private final Pass pass;
  private final int index;
  private final PlannedStep planned;
  private final Observer observer;
  private final Slots slots;
  private boolean @Nullable [] filtered;
  private int @Nullable [] kept;
  private @Nullable Discovery discovery;
  private boolean closed;

  /** Negative, so that a directive's fixed columns come before those that it discovers. */
  private int nextRank = Integer.MIN_VALUE;

  StepFrame(Pass pass, Piece piece, int index, PlannedStep planned, Observer observer) {
    this.pass = pass;
    this.index = index;
    this.planned = planned;
    this.observer = observer;
    this.slots = new Slots(piece, planned.before(), this::fail);
  }

  /** The rows that are left once the directive has run on every piece. */
  List<Piece> finish(boolean anyFailed, boolean keepShapesApart) {
    Piece piece = slots.piece();
    if (anyFailed) {
      for (int row : piece.rows()) {
        if (pass.rejects().contains(piece.inputRows()[row])) {
          filter(row);
        }
      }
    }
    if (filtered != null || kept != null) {
      int[] left = kept == null ? rows() : kept;
      piece =
          new Piece(
              piece.slots(),
              filtered == null ? left : RowNumbers.without(left, filtered),
              piece.inputRows());
    }
    return discovery == null
        ? List.of(piece)
        : Discoveries.add(piece, discovery, index, pass, keepShapesApart);
  }

  @Override
  public int size() {
    return slots.size();
  }

  @Override
  public int[] rows() {
    return slots.rows();
  }

  @Override
  public @Nullable Column find(String name) {
    int at = slots.locate(name);
    if (at < 0) {
      return null;
    }
    Column column = slots.all().get(at).column();
    observer.read(column);
    return column;
  }

  @Override
  public @Nullable Column column(String name) {
    return locateOrWarn(name) < 0 ? null : find(name);
  }

  @Override
  public @Nullable Column require(String name) {
    Column column = find(name);
    if (column == null) {
      observer.required(name);
      failAll(ErrorCode.MISSING_COLUMN, "There is no column '" + name + "'");
    }
    return column;
  }

  @Override
  public Type declaredType(String name) {
    for (Field field : planned.before().fields()) {
      if (field.name().equalsIgnoreCase(name)) {
        return field.type();
      }
    }
    return OpenNames.commonType(planned.before().open().matching(name));
  }

  @Override
  public int declaredWidth() {
    return planned.before().fields().size();
  }

  @Override
  public List<String> names() {
    observer.readsLayout();
    return slots.all().stream().map(Slot::name).toList();
  }

  @Override
  public void put(String name, Column values) {
    checkArgument(values.size() == size(), "Column %s needs a value for each row", name);
    pass.room().added(values);
    int at = closed ? slots.indexOf(name) : slots.locate(name);
    if (at < 0) {
      slots.all().add(new Slot(name, values, new Rank(index, Position.FIRST, nextRank++)));
    } else {
      slots.all().set(at, slots.all().get(at).holding(values));
    }
  }

  @Override
  public void putIfUsed(String name, Type type, Supplier<Column> values) {
    Column column =
        size() == 0 || planned.unused().contains(name) ? Column.nulls(type, size()) : values.get();
    observer.offered(name, column);
    put(name, column);
  }

  @Override
  public void discover(Discovery columns) {
    discovery = columns;
    // A column of such a name keeps its values in the rows that do not bring one.
    for (Slot slot : slots.all()) {
      if (columns.patterns().stream().anyMatch(pattern -> pattern.matches(slot.name()))) {
        observer.read(slot.column());
      }
    }
    columns.patterns().forEach(pattern -> observer.reopen(open -> open.with(pattern, index)));
  }

  @Override
  public void remove(String name) {
    int at = locateOrWarn(name);
    if (at >= 0) {
      slots.all().remove(at);
      observer.reopen(open -> open.without(name));
    }
  }

  @Override
  public void keep(List<String> names) {
    Set<String> kept = new HashSet<>();
    for (String name : names) {
      if (slots.locate(name) < 0) {
        warnMissing(name, "so it is not kept");
      }
      kept.add(Field.key(name));
    }
    slots.all().removeIf(slot -> !kept.contains(Field.key(slot.name())));
    closed = true;
    observer.reopen(open -> OpenNames.NONE);
  }

  @Override
  public void rename(String from, String to) {
    if (locateOrWarn(from) < 0) {
      return;
    }
    int taken = from.equalsIgnoreCase(to) ? -1 : slots.locate(to);
    if (taken >= 0 && planned.before().open().matching(to).isEmpty()) {
      refuse(
          ErrorCode.DUPLICATE_COLUMN, "There is a column '" + to + "' already", "Drop it first.");
      return;
    }
    int at = slots.indexOf(from);
    Slot renamed = slots.all().get(at).named(to);
    if (taken >= 0) {
      observer.read(renamed.column());
      observer.read(slots.all().get(taken).column());
      slots.all().set(at, slots.merge(renamed, slots.all().get(taken)));
      slots.all().remove(taken);
    } else {
      slots.all().set(at, renamed);
    }
    observer.reopen(open -> open.without(from));
  }

  @Override
  public void swapNames(String a, String b) {
    if (require(a) != null && require(b) != null) {
      int first = slots.indexOf(a);
      int second = slots.indexOf(b);
      slots.all().set(first, slots.all().get(first).named(b));
      slots.all().set(second, slots.all().get(second).named(a));
    }
  }

  @Override
  public void respellAll(UnaryOperator<String> rule) {
    slots.renameAll(rule, this::warnOfClash);
    observer.reopen(open -> open.respelled(rule));
  }

  @Override
  public void renameAll(UnaryOperator<String> rule) {
    slots.renameAll(rule, this::warnOfClash);
    observer.reopen(OpenNames::renamed);
  }

  @Override
  public void renameByPosition(List<String> names) {
    List<String> old = names();
    if (!planned.before().open().isEmpty()) {
      // Which column gets which name is up to the data, so any of these names may hold anything.
      for (String name : Iterables.concat(names, old)) {
        observer.reopen(open -> open.with(NamePattern.exactly(name, Type.ANY), index));
      }
      slots.all().forEach(slot -> observer.read(slot.column()));
      if (size() == 0) {
        slots.all().replaceAll(slot -> slot.holding(Column.nulls(Type.ANY, 0)));
      }
    }
    UniqueNames unique = new UniqueNames();
    for (int i = 0; i < old.size(); i++) {
      String wanted = i < names.size() ? names.get(i) : old.get(i);
      String name = unique.claim(wanted);
      if (!name.equals(wanted)) {
        warnOfClash(old.get(i), name);
      }
      slots.all().set(i, slots.all().get(i).named(name));
    }
  }

  @Override
  public void fail(int row, RowException cause) {
    pass.rejects().add(slots.inputRow(row), planned.text(), cause);
  }

  @Override
  public void filter(int row) {
    if (filtered == null) {
      filtered = new boolean[size()];
    }
    filtered[row] = true;
  }

  @Override
  public void filterAllBut(int[] rows) {
    checkState(kept == null, "The rows to keep are set already");
    kept = rows;
  }

  @Override
  public void expand(int[] parents) {
    checkState(
        filtered == null && kept == null && discovery == null,
        "Expand before filtering or discovering");
    if (size() > 0) {
      slots.replace(slots.piece().select(parents));
      pass.room().expanded(slots.piece());
    }
  }

  @Override
  public void reserve(long bytes) {
    pass.room().reserve(bytes);
  }

  @Override
  public @Nullable Variable variable(String name) {
    return pass.hasVariable(name) ? declareVariable(name) : null;
  }

  @Override
  public Variable declareVariable(String name) {
    @Nullable Object[] values = pass.declareVariable(name);
    return new Variable() {
      @Override
      public @Nullable Object get(int row) {
        return values[slots.inputRow(row)];
      }

      @Override
      public void set(int row, @Nullable Object value) {
        if (value instanceof String text) {
          Values.requireWholeCharacters(text);
        }
        values[slots.inputRow(row)] = value;
      }
    };
  }

  @Override
  public LookupTable lookup(String name) {
    observer.usesLookup(name);
    LookupTable table = pass.lookups().get(name);
    if (table == null) {
      String known = Hints.suggest(name, pass.lookups().keySet());
      throw new InvalidInputException(
          "UNKNOWN_LOOKUP",
          "There is no lookup '" + name + "'",
          known.isEmpty() ? "Give the step one, as with --lookup=" + name + "=URI#KEY." : known);
    }
    return table;
  }

  @Override
  public FileHeaders headers() {
    return planned.headers();
  }

  @Override
  public int inputRow(int row) {
    return slots.inputRow(row);
  }

  @Override
  public String source(int row) {
    return pass.input().origins().source(slots.inputRow(row));
  }

  @Override
  public long line(int row) {
    return pass.input().origins().line(slots.inputRow(row));
  }

  @Override
  public String stepName() {
    return pass.context().stepName();
  }

  @Override
  public Instant startTime() {
    return pass.context().startTime();
  }

  @Override
  public void count(String counter, long amount) {
    pass.tally().add(new Tally.Scope(stepName(), index), counter, amount);
  }

  @Override
  public void missed(String key, long times) {
    pass.tally().addMissedKey(new Tally.Scope(stepName(), index), key, times);
  }

  @Override
  public void warnMissing(String name, String consequence) {
    observer.missing(name, consequence);
  }

  @Override
  public void warn(String code, String message) {
    observer.warn(code, message);
  }

  @Override
  public void refuse(ErrorCode code, String message, String remedy) {
    observer.refuse(code, message, remedy);
    failAll(code, message);
  }

  private int locateOrWarn(String name) {
    int at = slots.locate(name);
    if (at < 0) {
      warnMissing(name, "so the step does nothing to it");
    }
    return at;
  }

  private void warnOfClash(String old, String name) {
    warn("DUPLICATE_COLUMN", "'%s' becomes '%s', as its new name is taken".formatted(old, name));
  }

  private void failAll(ErrorCode code, String message) {
    RowException cause = new RowException(code, message);
    for (int row : rows()) {
      fail(row, cause);
    }
  }
}
