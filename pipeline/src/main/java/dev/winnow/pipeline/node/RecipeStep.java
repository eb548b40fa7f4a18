package dev.winnow.pipeline.node;

import dev.winnow.builtin.csv.ParseAsCsv;
import dev.winnow.data.Batch;
import dev.winnow.directive.HeaderStep;
import dev.winnow.directive.LookupTable;
import dev.winnow.directive.Step;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.source.RawRecords;
import dev.winnow.recipe.HeaderSource;
import dev.winnow.recipe.Recipe;
import dev.winnow.recipe.RecipeContext;
import dev.winnow.recipe.RecipePlan;
import dev.winnow.text.InvalidInputException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings of a step that runs a recipe. */
public final class RecipeStep implements StepDefinition {

  private final String name;
  private final Settings settings;
  private final Recipe recipe;
  private final @Nullable String header;
  private final Map<String, Settings> lookups = new LinkedHashMap<>();

  /** Reads the step's keys and parses its recipe. */
  public RecipeStep(String name, Settings settings) {
    this.name = name;
    this.settings = settings;
    Recipe parsed = RecipeText.parse(settings);
    if (settings.has("groovy")) {
      parsed = GroovyText.append(parsed, settings);
    }
    recipe = settings.has("schema") ? parsed.withSchema(settings.schema("schema")) : parsed;
    header = settings.optionalText("header");
    Settings all = settings.section("lookups");
    for (String lookup : all.keys()) {
      lookups.put(lookup, all.section(lookup));
    }
  }

  @Override
  public Node plan(Resolver resolver) {
    Node input = resolver.union(name, settings, "from", rawRecords());
    Map<String, RecipeNode.Entries> entries = new LinkedHashMap<>();
    Map<String, LookupTable> tables = new HashMap<>();
    lookups.forEach(
        (lookup, keys) -> {
          Node from = resolver.union(name + " " + lookup, keys, "from", null);
          String key = keys.text("key");
          keys.refuseUnknownKeys();
          from.demandAll();
          RecipeNode.Entries planned =
              Settings.at(keys.span("from"), () -> entries(lookup, from, key));
          entries.put(lookup, planned);
          tables.put(lookup, Settings.at(keys.span("key"), () -> planned.table(lookup, List.of())));
        });
    RecipeContext context = new RecipeContext(name, resolver.startTime());
    RecipePlan plan = RecipePlan.of(recipe, context, input.schema(), tables, headerSource(input));
    if (!plan.problems().isEmpty()) {
      throw new InvalidInputException(plan.problems());
    }
    input.demand(plan.usedColumns(), plan.headerLines());
    entries.keySet().retainAll(plan.lookups());
    return new RecipeNode(plan, input, entries, recipe.steps().stream().anyMatch(Step::hasEffects));
  }

  private @Nullable RawRecords rawRecords() {
    Recipe.FirstParse parse = recipe.firstParseOf(RawRecords.COLUMN);
    if (parse == null) {
      return null;
    }
    String delimiter =
        parse.untouched() && parse.step() instanceof ParseAsCsv csv ? csv.delimiter() : null;
    return new RawRecords(
        parse.directive(),
        delimiter,
        delimiter != null && recipe.steps().get(0) instanceof HeaderStep);
  }

  private HeaderSource headerSource(Node input) {
    return header == null && input instanceof SourceNode source && source.source().isOrdered()
        ? new HeaderSource.Ordered(source.starts())
        : new HeaderSource.Unordered(
            header, "Give the header record as the step's header: setting.");
  }

  /** Reads a small lookup, to check it and learn its fields. */
  private static RecipeNode.Entries entries(String lookup, Node from, String key) {
    long bytes = SourceNode.estimatedBytes(SourceNode.feeding(List.of(from)));
    if (from instanceof SourceNode && bytes != Long.MAX_VALUE) {
      // The workers may have another heap than this process.
      LookupTable.requireRoom(lookup, bytes, Long.MAX_VALUE);
    }
    if (!RecipeNode.Entries.isSmall(from)
        || Node.upstream(List.of(from), Node::dependencies).stream().anyMatch(Node::hasEffects)) {
      return new RecipeNode.Entries(from, key, from.schema());
    }
    Batch rows = new Evaluator(Long.MAX_VALUE).rows(from);
    RecipeNode.Entries entries =
        new RecipeNode.Entries(from, key, rows.size() == 0 ? from.schema() : rows.schema());
    var unused = entries.table(lookup, List.of(rows));
    return entries;
  }
}
