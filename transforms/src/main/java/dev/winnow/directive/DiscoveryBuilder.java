package dev.winnow.directive;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.winnow.data.AdaptiveBuilder;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Field;
import dev.winnow.data.RowException;
import dev.winnow.data.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Collects named values row by row. Finish one row before starting the next. */
public final class DiscoveryBuilder {
  public static final int MOST_COLUMNS_IN_A_ROW = 10_000;

  /** A sequence of names. Rows are mostly alike, so each remembers what followed it last. */
  private static final class Shape {
    private final int id;
    private final @Nullable Shape parent;
    private final String name;
    private final int column;
    private final int width;
    private final Map<String, Shape> next = new HashMap<>();
    private @Nullable Shape lastNext;

    Shape(int id, @Nullable Shape parent, String name, int column, int width) {
      this.id = id;
      this.parent = parent;
      this.name = name;
      this.column = column;
      this.width = width;
    }
  }

  private final List<NamePattern> patterns;
  private final int capacity;
  private final LongConsumer needed;
  private final List<String> names = new ArrayList<>();
  private final List<ColumnBuilder> columns = new ArrayList<>();
  private final Map<String, Integer> columnByKey = new HashMap<>();
  private final List<Shape> shapes = new ArrayList<>();
  private int[] shapeOfRow;

  /**
   * The last row that was unlike the one before, and how many shapes and columns there were before
   * it.
   */
  private int novelRow = -1;

  private int earlierShapes;
  private int earlierColumns;

  /** The shape that was made last, and its columns, so that a wide row costs linear time. */
  private @Nullable Shape newest;

  private final BitSet used = new BitSet();

  /** A column has the type of the first pattern that its name matches, or else of the first. */
  public DiscoveryBuilder(int capacity, NamePattern... patterns) {
    this(capacity, bytes -> {}, patterns);
  }

  /** For the frame's rows. */
  public DiscoveryBuilder(Frame frame, NamePattern... patterns) {
    this(frame.size(), frame::reserve, patterns);
  }

  private DiscoveryBuilder(int capacity, LongConsumer needed, NamePattern... patterns) {
    this.needed = needed;
    this.patterns = List.of(patterns);
    this.capacity = capacity;
    shapeOfRow = new int[capacity];
    shapes.add(new Shape(0, null, "", -1, 0));
  }

  /**
   * The column in which to set the row's value for that name. A name that the row has already gives
   * the same column again. One that differs from such only in case gets a numbered column of its
   * own, so that neither value is lost.
   */
  public ColumnBuilder column(int row, String name) {
    makeRoom(row);
    Shape shape = shapes.get(shapeOfRow[row]);
    Shape next = shape.lastNext;
    if (next == null || !next.name.equals(name)) {
      next = follow(row, shape, name);
    }
    if (next.width > shape.width) {
      shapeOfRow[row] = next.id;
    }
    return columns.get(next.column);
  }

  /** {@link #column}, for a name whose pattern leaves the type to the data. */
  public AdaptiveBuilder anyColumn(int row, String name) {
    return (AdaptiveBuilder) column(row, name);
  }

  public void set(int row, String name, @Nullable Object value) {
    column(row, name).set(row, value);
  }

  /** Gives the row the names of an earlier one, whose columns the caller has kept and set. */
  public void shapeLike(int row, int earlier) {
    makeRoom(row);
    shapeOfRow[row] = shapeOfRow[earlier];
  }

  /** Takes back all that was set in the row. */
  public void clear(int row) {
    if (row < shapeOfRow.length) {
      for (int column : columnsOf(shapeOfRow[row])) {
        columns.get(column).set(row, null);
      }
      shapeOfRow[row] = 0;
    }
    if (row == novelRow) {
      forgetNovelties();
    }
  }

  /** The number of columns so far. */
  public int width() {
    return names.size();
  }

  public Discovery build(int size) {
    List<Column> built = columns.stream().map(column -> column.build(size)).toList();
    return new Discovery(patterns, names, built, Arrays.copyOf(shapeOfRow, size), this::columnsOf);
  }

  public static RowException tooManyColumns() {
    return new RowException(
        ErrorCode.LIMIT_EXCEEDED, "The row has more than " + MOST_COLUMNS_IN_A_ROW + " columns");
  }

  private void makeRoom(int row) {
    if (row >= shapeOfRow.length) {
      needed.accept((long) Long.BYTES * width() * (2 * row + 1 - shapeOfRow.length));
      shapeOfRow = Arrays.copyOf(shapeOfRow, 2 * row + 1);
    }
  }

  private Shape follow(int row, Shape shape, String name) {
    if (row != novelRow) {
      novelRow = row;
      earlierShapes = shapes.size();
      earlierColumns = names.size();
    }
    shape.lastNext = shape.next.computeIfAbsent(name, unused -> extend(shape, name));
    return shape.lastNext;
  }

  /** A row that is taken back must not decide how a name is spelled. */
  private void forgetNovelties() {
    while (shapes.size() > earlierShapes) {
      Shape shape = shapes.remove(shapes.size() - 1);
      Shape parent = requireNonNull(shape.parent);
      parent.next.remove(shape.name);
      parent.lastNext = null;
    }
    while (names.size() > earlierColumns) {
      columnByKey.remove(Field.key(names.remove(names.size() - 1)));
      columns.remove(names.size());
    }
  }

  /** The shape with one more name, or the earlier one that ends in that name. */
  private Shape extend(Shape shape, String name) {
    Values.requireWholeCharacters(name);
    if (shape != newest) {
      used.clear();
      Arrays.stream(columnsOf(shape.id)).forEach(used::set);
      newest = shape;
    }
    Integer known = columnByKey.get(Field.key(name));
    if (known != null && used.get(known)) {
      for (Shape earlier = shape; earlier.parent != null; earlier = earlier.parent) {
        if (earlier.name.equals(name)) {
          return earlier;
        }
      }
    }
    if (shape.width == MOST_COLUMNS_IN_A_ROW) {
      throw tooManyColumns();
    }
    int column = columnNamed(name);
    for (int repeat = 2; used.get(column); repeat++) {
      column = columnNamed(name + "_" + repeat);
    }
    Shape longer = new Shape(shapes.size(), shape, name, column, shape.width + 1);
    shapes.add(longer);
    used.set(column);
    newest = longer;
    return longer;
  }

  private int columnNamed(String name) {
    return columnByKey.computeIfAbsent(
        Field.key(name),
        unused -> {
          needed.accept((long) Long.BYTES * shapeOfRow.length);
          names.add(name);
          NamePattern pattern = Iterables.find(patterns, p -> p.matches(name), patterns.get(0));
          columns.add(ColumnBuilder.of(pattern.type(), capacity));
          return names.size() - 1;
        });
  }

  private int[] columnsOf(int id) {
    Shape shape = shapes.get(id);
    int[] indexes = new int[shape.width];
    for (; shape.parent != null; shape = shape.parent) {
      indexes[shape.width - 1] = shape.column;
    }
    return indexes;
  }
}
