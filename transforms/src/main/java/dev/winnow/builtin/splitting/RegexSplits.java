package dev.winnow.builtin.splitting;

import static com.google.common.base.Preconditions.checkArgument;
import static dev.winnow.directive.Directive.directive;

import com.google.common.collect.ImmutableList;
import dev.winnow.data.Column;
import dev.winnow.data.TextColumn;
import dev.winnow.data.Type;
import dev.winnow.directive.Arguments;
import dev.winnow.directive.Category;
import dev.winnow.directive.Directive;
import dev.winnow.directive.Discovery;
import dev.winnow.directive.DiscoveryBuilder;
import dev.winnow.directive.Expansion;
import dev.winnow.directive.Frame;
import dev.winnow.directive.Parameter;
import dev.winnow.directive.Steps;
import java.util.List;
import java.util.stream.IntStream;

/** The directives that cut text at the matches of a regex. */
final class RegexSplits {
  private static final String PARTS =
      "Empty parts at the end vanish, empty text gives one empty part, and text of separators"
          + " alone gives none. Write `\\|` and `\\.` for a bar and a dot.";
  private static final Parameter<String> COLUMN = Parameter.column("column");
  private static final Parameter<Parts.Separator> REGEX =
      Parameter.text("regex").map(Parts.Separator::of);
  private static final Parameter<String> BEFORE = Parameter.column("before");
  private static final Parameter<String> AFTER = Parameter.column("after");
  private static final Parameter<Integer> LIMIT =
      Parameter.integer("limit").map(RegexSplits::checkLimit).orElse(Integer.MAX_VALUE);

  private static final Directive TO_COLUMNS =
      directive("split-to-columns", Category.SPLITTING)
          .summary("Splits text at a regex into `column_1`, `column_2` and so on.")
          .note(PARTS)
          .note(
              "Null and a missing column pass. A value that is not text, or has more than 10,000"
                  + " parts, is an error.")
          .example("split-to-columns :v '-'", "{v: 'a-b'}", "{v: 'a-b', v_1: 'a', v_2: 'b'}")
          .parameters(COLUMN, REGEX)
          .bind(arguments -> frame -> toColumns(frame, arguments));

  private static final Directive TO_ROWS =
      directive("split-to-rows", Category.SPLITTING)
          .summary("Splits text at a regex into a row for each part, which replaces the text.")
          .note(PARTS)
          .note(
              "A row without parts is filtered. Null and a missing column pass. A value that is not"
                  + " text is an error.")
          .example(
              "split-to-rows :v ','", "{k: '1', v: 'a,b'}", "{k: '1', v: 'a'}", "{k: '1', v: 'b'}")
          .parameters(COLUMN, REGEX)
          .bind(arguments -> frame -> toRows(frame, arguments, Integer.MAX_VALUE));

  private static final Directive RECORDS =
      directive("set-record-delim", Category.SPLITTING)
          .summary("Splits text into rows as `split-to-rows` does, and removes all other columns.")
          .note("With a limit, one part more than the limit is kept, and the rest are discarded.")
          .note(
              "Null gives one row with null. A missing column passes. A value that is not text is an"
                  + " error.")
          .example("set-record-delim :v ';'", "{k: '1', v: 'a;b'}", "{v: 'a'}", "{v: 'b'}")
          .parameters(COLUMN, REGEX, LIMIT)
          .bind(arguments -> frame -> toRecords(frame, arguments));

  private static final Directive IN_TWO =
      directive("split", Category.SPLITTING)
          .summary("Sets two columns to the text before and after the first match of a regex.")
          .note(
              "If there is no match, or nothing before it, the first column gets the only part and"
                  + " the second is null.")
          .note("Null gives two nulls. A missing column, or a value that is not text, is an error.")
          .example("split :v '=' :k :v", "{v: 'q=a=b'}", "{v: 'a=b', k: 'q'}")
          .parameters(COLUMN, REGEX, BEFORE, AFTER)
          .bind(arguments -> frame -> inTwo(frame, arguments));

  static final ImmutableList<Directive> ALL =
      ImmutableList.of(TO_COLUMNS, TO_ROWS, RECORDS, IN_TWO);

  private RegexSplits() {}

  private static int checkLimit(int limit) {
    checkArgument(limit >= 0, "Invalid limit %s: it cannot be negative", limit);
    return limit;
  }

  private static void toColumns(Frame frame, Arguments arguments) {
    String column = arguments.value(COLUMN);
    Column values = frame.column(column);
    if (values == null) {
      return;
    }
    Parts parts = new Parts(frame, Steps.requireText(frame, values), arguments.value(REGEX), 0);
    int[] counts = parts.counts();
    int width = 0;
    for (int row : frame.rows()) {
      if (counts[row] > DiscoveryBuilder.MOST_COLUMNS_IN_A_ROW) {
        frame.fail(row, DiscoveryBuilder.tooManyColumns());
        counts[row] = 0;
      }
      width = Math.max(width, counts[row]);
    }
    frame.reserve((long) Long.BYTES * width * frame.size());
    List<Column> columns = IntStream.range(0, width).<Column>mapToObj(parts::column).toList();
    frame.discover(Discovery.numbered(column + "_", Type.STRING, columns, counts));
  }

  private static void toRecords(Frame frame, Arguments arguments) {
    if (frame.column(arguments.value(COLUMN)) != null) {
      frame.keep(List.of(arguments.value(COLUMN)));
      toRows(frame, arguments, arguments.value(LIMIT));
    }
  }

  private static void toRows(Frame frame, Arguments arguments, int lastPart) {
    Column values = frame.column(arguments.value(COLUMN));
    if (values == null) {
      return;
    }
    TextColumn text = Steps.requireText(frame, values);
    Parts parts = new Parts(frame, text, arguments.value(REGEX), 0);
    Expansion expansion = new Expansion(frame, List.of());
    int[] firsts = new int[frame.size()];
    Steps.forEachRow(
        frame,
        row ->
            firsts[row] =
                expansion.addCopies(
                    row, text.isNull(row) ? 1 : Math.min(parts.counts()[row] - 1, lastPart) + 1));
    int[] places = new int[expansion.size()];
    for (int made = 0; made < places.length; made++) {
      int row = expansion.parent(made);
      places[made] = parts.place(row, made - firsts[row]);
    }
    expansion.finish();
    frame.put(arguments.value(COLUMN), parts.select(places));
  }

  private static void inTwo(Frame frame, Arguments arguments) {
    Column values = frame.require(arguments.value(COLUMN));
    if (values == null) {
      return;
    }
    Parts parts = new Parts(frame, Steps.requireText(frame, values), arguments.value(REGEX), 2);
    TextColumn firsts = parts.column(0);
    int[] before = new int[frame.size()];
    int[] after = new int[frame.size()];
    for (int row = 0; row < before.length; row++) {
      int skipped = parts.counts()[row] == 2 && firsts.isNullOrEmpty(row) ? 1 : 0;
      before[row] = parts.place(row, skipped);
      after[row] = parts.place(row, skipped + 1);
    }
    frame.put(arguments.value(BEFORE), parts.select(before));
    frame.put(arguments.value(AFTER), parts.select(after));
  }
}
