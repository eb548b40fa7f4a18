package dev.winnow.directive;

import dev.winnow.data.Column;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.RowException;
import dev.winnow.data.Type;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a step works on, as columns. Names match ignoring case.
 *
 * <p>Every column has {@link #size} values, of which only {@link #rows} still count. Failing and
 * filtering take effect when the step ends.
 */
public interface Frame {
  int size();

  /** The rows to work on, in order. Do not change the array. */
  int[] rows();

  /**
   * The column, or null if it is missing. A column that the data could have brought is not missing,
   * but all nulls. Its type may be narrower than the {@link #declaredType}, batch by batch.
   */
  @Nullable Column find(String name);

  /** {@link #find}, with a warning before the run that the step does nothing if it is missing. */
  @Nullable Column column(String name);

  /** {@link #find}, failing every row if it is missing. A job with such a step is refused. */
  @Nullable Column require(String name);

  /** The type that the column had on entry in every batch; {@link Type#ANY} if the data decides. */
  Type declaredType(String name);

  /** The number of columns on entry, without those that depend on the data. */
  int declaredWidth();

  /**
   * The names in order. After a step whose columns depend on the data, calling this makes the run
   * slower, as rows with different columns are then kept apart.
   */
  List<String> names();

  /** Sets a column. One that exists keeps its place and spelling; a new one goes at the end. */
  void put(String name, Column values);

  /** {@link #put} of a column of that type, which is not made if the recipe drops it unread. */
  void putIfUsed(String name, Type type, Supplier<Column> values);

  /** Adds columns that depend on the data, when the step ends. Call it once, after any expand. */
  void discover(Discovery columns);

  /** Removes a column, with the warning of {@link #column} if it is missing. */
  void remove(String name);

  /** Removes all other columns. */
  void keep(List<String> names);

  /** Renames in place, failing the rows in which another column has the new name. */
  void rename(String from, String to);

  /** Exchanges two names; the values stay in their places. */
  void swapNames(String a, String b);

  /**
   * Renames every column by a rule that works on each character alone, such as a change of case.
   */
  void respellAll(UnaryOperator<String> rule);

  /**
   * Renames every column by any rule. If that throws for a name which the data brought, the rows
   * with a value there fail and the column goes.
   *
   * @throws RowException if the rule does for any other name
   */
  void renameAll(UnaryOperator<String> rule);

  /** Renames the first columns, in order. */
  void renameByPosition(List<String> names);

  /** Sends the input row that this row came of to errors, with all other rows that came of it. */
  void fail(int row, RowException cause);

  void filter(int row);

  /**
   * Filters many rows at once, and at most once in a step. Those to keep are among the {@link
   * #rows}, in order.
   */
  void filterAllBut(int[] kept);

  /**
   * Replaces the rows: new row {@code i} is a copy of row {@code parents[i]}. Parents must not
   * descend, and a row that is not among them is filtered. Columns fetched earlier are out of date.
   * The frame keeps the array.
   */
  void expand(int[] parents);

  /**
   * Announces memory that the step takes, where that can be far more than its input has.
   *
   * @throws BatchTooLarge if the recipe must start again with fewer rows
   */
  void reserve(long bytes);

  /** A variable that an earlier directive declared, or null. */
  @Nullable Variable variable(String name);

  /** The variable of that name, which is created if need be. */
  Variable declareVariable(String name);

  /** A lookup of the step. The recipe is refused if it has none of that name. */
  LookupTable lookup(String name);

  /** The headers that were found for this {@link HeaderStep}. */
  FileHeaders headers();

  /** The number in its batch of the input row that the row came of. */
  int inputRow(int row);

  /** The file or table that the row came from. */
  String source(int row);

  /** The line or record number that the row came from, or 0. */
  long line(int row);

  /** The name of the job's step that runs the recipe. */
  String stepName();

  /** When the run was planned: the same instant on every worker. */
  Instant startTime();

  /** Adds to a counter that the run summary shows for this directive. */
  void count(String counter, long amount);

  /** Notes a key that a lookup lacked, for the summary's list of the commonest. */
  void missed(String key, long times);

  /** Warns before the run that the column is missing, with what follows from that. */
  void warnMissing(String name, String consequence);

  /** Shows a warning before the run. */
  void warn(String code, String message);

  /** Refuses the job before the run; where it runs all the same, every row fails. */
  void refuse(ErrorCode code, String message, String remedy);

  /** A value for each input row, shared by the rows that come of it. It starts as null. */
  interface Variable {
    @Nullable Object get(int row);

    void set(int row, @Nullable Object value);
  }
}
