package dev.winnow.workbench.guard;

import com.google.common.collect.ImmutableSet;
import com.google.common.graph.Traverser;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/** Follows macros back to the defaults that a job states for them. */
public final class ParameterFlow {
  private static final Pattern NAME = Pattern.compile("(?<!\\\\)\\$\\{([^${}]*)}");

  private ParameterFlow() {}

  /**
   * Changes the default of each parameter that ends up in one of the texts, also by way of others.
   *
   * @param change takes a parameter's name and its default
   */
  public static void change(
      JsonObject job, Collection<String> texts, BinaryOperator<String> change) {
    if (!(job.get("parameters") instanceof JsonObject parameters)) {
      return;
    }
    Set<String> reached =
        ImmutableSet.copyOf(
            Traverser.<String>forGraph(
                    name ->
                        parameters.get(name) instanceof JsonPrimitive value
                            ? names(value.getAsString())
                            : List.of())
                .breadthFirst(names(String.join("\n", texts))));
    for (String name : reached) {
      if (parameters.get(name) instanceof JsonPrimitive value) {
        parameters.addProperty(name, change.apply(name, value.getAsString()));
      }
    }
  }

  private static List<String> names(String text) {
    return NAME.matcher(text).results().map(macro -> macro.group(1)).toList();
  }
}
