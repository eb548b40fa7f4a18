package dev.winnow.builtin.parsing;

import com.google.gson.JsonElement;
import dev.winnow.builtin.json.JsonFlattener;
import dev.winnow.data.Column;
import dev.winnow.directive.DiscoveryBuilder;
import dev.winnow.directive.Frame;
import dev.winnow.directive.Steps;
import java.util.function.Function;

/** The loop of the steps that convert text to JSON and open that. */
final class Documents {
  private Documents() {}

  /** Adds the columns of each text that is not blank. */
  static void flatten(
      Frame frame, Column texts, String prefix, int depth, Function<String, JsonElement> toJson) {
    DiscoveryBuilder found = new DiscoveryBuilder(frame, JsonFlattener.patterns(prefix));
    JsonFlattener flattener = new JsonFlattener(found, prefix, depth);
    Steps.forEachRow(
        frame,
        row -> {
          Object value = texts.get(row);
          String text = value == null ? "" : Steps.requireText(value);
          if (!text.isBlank()) {
            flattener.flatten(
                row, toJson.apply(text.startsWith("\uFEFF") ? text.substring(1) : text));
          }
        });
    frame.discover(found.build(frame.size()));
  }
}
