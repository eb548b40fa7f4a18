package dev.winnow.expression;

import dev.winnow.data.Casts;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Kind;
import dev.winnow.data.LongColumn;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.RowException;
import dev.winnow.data.Type;
import dev.winnow.directive.Frame;
import dev.winnow.directive.Steps;
import org.jspecify.annotations.Nullable;

/** An expression on the rows of one frame. */
public final class Evaluation {
  private final Node root;
  private final Scope scope;
  private final boolean script;

  Evaluation(Node root, Scope scope) {
    this.root = root;
    this.scope = scope;
    this.script = scope.isScript();
  }

  /**
   * The value in one row, as one of the classes of {@link Kind}.
   *
   * @throws RowException if there is none
   */
  public @Nullable Object value(int row) {
    return value(root, row);
  }

  private @Nullable Object value(Node node, int row) {
    try {
      return Results.stored(scope.evaluate(node, row));
    } catch (ArithmeticException e) {
      throw new RowException(ErrorCode.EXPRESSION_FAILED, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Whether it holds in one row, as a directive's condition.
   *
   * @throws RowException if the value is neither a boolean nor text
   */
  public boolean holds(int row) {
    Object value = value(row);
    if (value == null) {
      throw new RowException(ErrorCode.NULL_VALUE, "The condition is null, not true or false");
    }
    if (value instanceof String text) {
      return text.equalsIgnoreCase("true");
    }
    if (value instanceof Boolean truth) {
      return truth;
    }
    throw RowException.wrongType(value, "true or false");
  }

  /** The value in every row. Rows that have none fail. */
  public Column column() {
    Frame frame = scope.frame();
    if (root instanceof Names.Path path && path.parts().size() == 1) {
      Column same = scope.column(path.whole());
      if (same != null) {
        return same;
      }
    }
    Node stored = root.asStored();
    Type type = scope.resultType(stored);
    if (script || frame.rows().length == 0) {
      return Steps.compute(frame, type, row -> fit(value(stored, row), type));
    }
    Selection rows = new Selection(frame.rows(), new boolean[frame.size()]);
    Operand values = new ColumnPath(scope).values(stored, rows);
    Column column = values.column();
    if (column instanceof LongColumn wholes && values.isWhole() && type.equals(Type.LONG)) {
      column = wholes.widen(type);
    }
    boolean ready =
        !(column instanceof ObjectColumn) && (type.equals(column.type()) || type.equals(Type.ANY));
    if (ready && !rows.anyDeferred()) {
      return values.mask() == 0 ? column.select(new int[frame.size()]) : column;
    }
    ColumnBuilder results = ColumnBuilder.of(type, frame.size());
    Column computed = column;
    Steps.forEachRow(
        frame,
        row -> {
          if (rows.deferred()[row]) {
            results.set(row, Steps.reserved(frame, fit(value(stored, row), type)));
          } else if (ready) {
            results.copy(row, computed, values.at(row));
          } else {
            results.set(row, fit(Results.stored(values.get(row)), type));
          }
        });
    return results.build(frame.size());
  }

  /** The rows in which the condition has that outcome. Rows in which it has none fail. */
  public int[] rowsWhere(boolean outcome) {
    Frame frame = scope.frame();
    Selection rows = new Selection(frame.rows(), new boolean[frame.size()]);
    boolean[] marks =
        script ? new boolean[frame.size()] : new ColumnPath(scope).conditions(root, rows);
    if (script || rows.anyDeferred()) {
      Steps.forEachRow(
          frame,
          row -> {
            if (script || rows.deferred()[row]) {
              // A row that fails stays deferred, and so is left out.
              rows.defer(row);
              marks[row] = holds(row);
              rows.deferred()[row] = false;
            }
          });
    }
    return rows.where(marks, outcome).rows();
  }

  private static @Nullable Object fit(@Nullable Object value, Type type) {
    return value == null || type.kind() == Kind.ANY ? value : Casts.exact(value, type);
  }
}
