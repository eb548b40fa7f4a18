package dev.winnow.builtin.lookups;

import static dev.winnow.directive.Directive.directive;

import com.google.common.collect.Lists;
import dev.winnow.data.Column;
import dev.winnow.data.Tally;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.directive.Category;
import dev.winnow.directive.Directive;
import dev.winnow.directive.Discovery;
import dev.winnow.directive.Frame;
import dev.winnow.directive.LookupTable;
import dev.winnow.directive.NamePattern;
import dev.winnow.directive.Parameter;
import dev.winnow.directive.Step;
import dev.winnow.directive.Steps;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code table-lookup} directive. */
public final class TableLookup implements Step {
  private static final Parameter<String> COLUMN = Parameter.column("column");
  private static final Parameter<String> TABLE = Parameter.text("table");

  public static final Directive DIRECTIVE =
      directive("table-lookup", Category.LOOKUPS)
          .summary(
              "Finds the value's exact text in a lookup, and adds `column_field` for each field.")
          .note("The columns are strings, in order of field name.")
          .note("A miss keeps the row with those columns null, and is counted in the summary.")
          .example(
              new Directive.Example(
                  "table-lookup :port Ports",
                  "{port: 'OSL'}",
                  List.of("{port: 'OSL', port_name: 'Oslo'}"),
                  "{Ports: {OSL: {name: 'Oslo'}}}"))
          .parameters(COLUMN, TABLE)
          .bind(arguments -> new TableLookup(arguments.value(COLUMN), arguments.value(TABLE)));

  private final String column;
  private final String tableName;

  private TableLookup(String column, String tableName) {
    this.column = column;
    this.tableName = tableName;
  }

  @Override
  public void apply(Frame frame) {
    LookupTable table = frame.lookup(tableName);
    Column values = frame.column(column);
    if (values == null) {
      return;
    }
    List<Column> found =
        table.select(findEntries(frame, table, Steps.textForms(frame, values)), frame::reserve);
    List<String> names = Lists.transform(table.fields().names(), field -> column + "_" + field);
    if (table.fields().open()) {
      NamePattern pattern = NamePattern.prefixed(column + "_", Type.STRING);
      frame.discover(Discovery.uniform(pattern, names, found, frame.size()));
    } else {
      for (int i = 0; i < names.size(); i++) {
        frame.put(names.get(i), found.get(i));
      }
    }
  }

  private static int[] findEntries(Frame frame, LookupTable table, TextColumn keys) {
    int[] entries = new int[frame.size()];
    Arrays.fill(entries, -1);
    Map<String, Long> missed = new HashMap<>();
    int misses = 0;
    for (int row : frame.rows()) {
      entries[row] = table.find(keys, row);
      if (entries[row] < 0) {
        misses++;
        if (!keys.isNull(row)) {
          missed.merge(keys.get(row), 1L, Long::sum);
        }
      }
    }
    frame.count(Tally.MISSES, misses);
    missed.forEach(frame::missed);
    return entries;
  }
}
