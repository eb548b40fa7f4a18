package dev.winnow.directive;

import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.LongColumn;
import dev.winnow.data.RowException;
import dev.winnow.data.Struct;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.text.Hints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The loops that steps share, with their error capture. */
public final class Steps {
  private Steps() {}

  /** What a step does with one row. */
  public interface RowAction {
    void accept(int row) throws IOException;
  }

  /** Makes any number of rows of one. */
  public interface RowFunction {
    /** Gives {@code out} the values of the output columns, once for each row that it makes. */
    void apply(Struct input, Consumer<List<@Nullable Object>> out) throws IOException;
  }

  /** Runs the action on each row. One that throws goes to errors, and the others carry on. */
  public static void forEachRow(Frame frame, RowAction action) {
    forEach(frame, frame.rows(), action);
  }

  /** Tries a short cut, which never throws, on each row; the action gets those that it declines. */
  public static void forEachRow(Frame frame, IntPredicate shortCut, RowAction action) {
    int[] rows = frame.rows();
    int[] declined = null;
    int count = 0;
    for (int row : rows) {
      if (!shortCut.test(row)) {
        declined = declined == null ? new int[rows.length] : declined;
        declined[count++] = row;
      }
    }
    if (declined != null) {
      forEach(frame, Arrays.copyOf(declined, count), action);
    }
  }

  /** {@link #forEachRow} over those rows alone. */
  public static void forEach(Frame frame, int[] rows, RowAction action) {
    for (int row : rows) {
      try {
        action.accept(row);
      } catch (RowException e) {
        frame.fail(row, e);
      } catch (BatchTooLarge e) {
        throw e;
      } catch (IOException | RuntimeException e) {
        frame.fail(row, new RowException(ErrorCode.STEP_FAILED, Hints.shorten(e.toString(), 500)));
      } catch (StackOverflowError e) {
        frame.fail(row, new RowException(ErrorCode.LIMIT_EXCEEDED, "The value nests too deeply"));
      }
    }
  }

  /** A column of the function's result for each row. */
  public static Column compute(Frame frame, Type type, IntFunction<@Nullable Object> function) {
    ColumnBuilder results = ColumnBuilder.of(type, frame.size());
    forEachRow(frame, row -> results.set(row, reserved(frame, function.apply(row))));
    return results.build(frame.size());
  }

  /** The value, once the frame has {@linkplain Frame#reserve reserved} its text or bytes. */
  public static @Nullable Object reserved(Frame frame, @Nullable Object value) {
    if (value instanceof String text) {
      frame.reserve(text.length());
    } else if (value instanceof byte[] bytes) {
      frame.reserve(bytes.length);
    }
    return value;
  }

  /** The column as text. Rows that hold another type fail. */
  public static TextColumn requireText(Frame frame, Column column) {
    return asText(frame, column, Steps::requireText);
  }

  public static String requireText(Object value) {
    if (value instanceof String text) {
      return text;
    }
    throw RowException.wrongType(value, "text");
  }

  /** The text form of each value. */
  public static TextColumn textForms(Frame frame, Column column) {
    if (column instanceof LongColumn numbers && column.type().kind().isWhole()) {
      return Texts.digits(numbers, frame.rows());
    }
    return asText(frame, column, Values::exactText);
  }

  /**
   * A step that makes any number of rows of each, setting the output columns in them. The other
   * columns repeat.
   *
   * @param inputs the columns that the function is given; they must exist
   */
  public static Step mapRows(List<String> inputs, List<Field> outputs, RowFunction function) {
    return frame -> {
      List<Column> columns = new ArrayList<>();
      for (String name : inputs) {
        Column column = frame.require(name);
        columns.add(column == null ? Column.nulls(Type.ANY, frame.size()) : column);
      }
      Expansion expansion = new Expansion(frame, outputs);
      forEachRow(
          frame,
          row -> {
            List<@Nullable Object> values = new ArrayList<>();
            columns.forEach(column -> values.add(column.get(row)));
            function.apply(new Struct(inputs, values), made -> expansion.add(row, made));
          });
      expansion.finish();
    };
  }

  private static TextColumn asText(Frame frame, Column column, Function<Object, String> toText) {
    if (column instanceof TextColumn text) {
      return text;
    }
    return (TextColumn)
        compute(
            frame,
            Type.STRING,
            row -> {
              Object value = column.get(row);
              return value == null ? null : toText.apply(value);
            });
  }
}
