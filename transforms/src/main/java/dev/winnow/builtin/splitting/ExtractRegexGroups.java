package dev.winnow.builtin.splitting;

import static dev.winnow.directive.Directive.directive;

import dev.winnow.data.Column;
import dev.winnow.data.Type;
import dev.winnow.directive.Category;
import dev.winnow.directive.Directive;
import dev.winnow.directive.DiscoveryBuilder;
import dev.winnow.directive.Frame;
import dev.winnow.directive.NamePattern;
import dev.winnow.directive.Parameter;
import dev.winnow.directive.Regex;
import dev.winnow.directive.Step;
import dev.winnow.directive.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** The directive {@code extract-regex-groups}. */
final class ExtractRegexGroups implements Step {
  private static final Parameter<String> COLUMN = Parameter.column("column");
  private static final Parameter<Regex> REGEX = Parameter.text("regex").map(Regex::compile);

  static final Directive DIRECTIVE =
      directive("extract-regex-groups", Category.TEXT)
          .summary("Adds `column_m_g` for each group g of each match m of a regex.")
          .note("Both count from 1. A group that took no part in its match is null.")
          .note(
              "Nulls, values that are not text and a missing column pass. More than 10,000 columns"
                  + " for one value are an error.")
          .example(
              "extract-regex-groups :v '(\\d+)(\\w)'",
              "{v: 'flat 12b'}",
              "{v: 'flat 12b', v_1_1: '12', v_1_2: 'b'}")
          .parameters(COLUMN, REGEX)
          .bind(
              arguments -> new ExtractRegexGroups(arguments.value(COLUMN), arguments.value(REGEX)));

  private final String column;
  private final Regex regex;
  private final int groups;

  /** The names that were needed so far, in order of match and group. */
  private final List<String> names = new ArrayList<>();

  private ExtractRegexGroups(String column, Regex regex) {
    this.column = column;
    this.regex = regex;
    this.groups = regex.matcher("").groupCount();
  }

  @Override
  public void apply(Frame frame) {
    Column values = frame.column(column);
    if (groups == 0) {
      frame.warn("NO_GROUPS", "The regex has no group in parentheses, so the step does nothing");
    }
    if (values == null || groups == 0) {
      return;
    }
    DiscoveryBuilder found =
        new DiscoveryBuilder(frame, NamePattern.prefixed(column + "_", Type.STRING));
    Steps.forEachRow(
        frame,
        row -> {
          if (values.get(row) instanceof String text) {
            Matcher matcher = regex.matcher(text);
            int made = 0;
            while (matcher.find()) {
              for (int group = 1; group <= groups; group++) {
                found.set(row, name(made++), matcher.group(group));
              }
            }
          }
        });
    frame.discover(found.build(frame.size()));
  }

  private String name(int index) {
    if (index == names.size()) {
      names.add(column + "_" + (index / groups + 1) + "_" + (index % groups + 1));
    }
    return names.get(index);
  }
}
