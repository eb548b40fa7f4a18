package dev.winnow.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.winnow.csv.HeaderNames;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.Kind;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.SchemaEvidence;
import dev.winnow.data.Struct;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import dev.winnow.directive.LookupTable;
import dev.winnow.location.Location;
import dev.winnow.recipe.HeaderSource;
import dev.winnow.recipe.Outcome;
import dev.winnow.recipe.Recipe;
import dev.winnow.recipe.RecipeContext;
import dev.winnow.recipe.RecipeExecutor;
import dev.winnow.recipe.RecipePlan;
import dev.winnow.text.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Runs cases on the executor that pipelines use. */
public final class CaseRunner {
  private CaseRunner() {}

  /** Runs the case with all its rows in one batch. */
  public static Result run(RecipeCase test, Function<String, Location> resolver) {
    return run(test, resolver, Math.max(1, test.input().size()));
  }

  /** Runs the case in batches of that size, which must make no difference. */
  public static Result run(RecipeCase test, Function<String, Location> resolver, int batchSize) {
    Batch input = batch(test.input());
    List<Batch> batches = new ArrayList<>();
    for (int start = 0; start < input.size(); start += batchSize) {
      Batch part =
          input.select(IntStream.range(start, Math.min(input.size(), start + batchSize)).toArray());
      batches.add(
          new Batch(part.schema(), part.columns(), part.origins(), new Position(0, 0, start)));
    }
    try {
      Map<String, LookupTable> lookups = new HashMap<>();
      test.tables().forEach((name, entries) -> lookups.put(name, table(name, entries)));
      HeaderSource.FileStart file = receiver -> receiver.accept(input);
      RecipePlan plan =
          RecipePlan.of(
              Recipe.parseWithFiles("recipe", test.recipe(), uri -> file(test, uri, resolver)),
              RecipeContext.startingNow("recipe"),
              input.schema(),
              lookups,
              new HeaderSource.Ordered(List.of(file)));
      return run(plan, batches, lookups);
    } catch (InvalidInputException e) {
      return Result.rejected(String.valueOf(e.getMessage()));
    }
  }

  /** Rows as one batch, in which a column whose values are of one kind has that type. */
  public static Batch batch(List<Struct> rows) {
    List<String> names = HeaderNames.union(Lists.transform(rows, Struct::names));
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      List<Kind> kinds =
          rows.stream()
              .map(row -> row.getValue(name))
              .filter(Objects::nonNull)
              .map(Kind::of)
              .distinct()
              .toList();
      ColumnBuilder column =
          ColumnBuilder.of(kinds.size() == 1 ? Type.of(kinds.get(0)) : Type.ANY, rows.size());
      for (int row = 0; row < rows.size(); row++) {
        column.set(row, rows.get(row).getValue(name));
      }
      columns.add(column.build(rows.size()));
    }
    return Batch.of(names, columns, Origins.numbered("input", 1, rows.size()), Position.FIRST);
  }

  private static byte[] file(RecipeCase test, String uri, Function<String, Location> resolver) {
    String text = test.files().get(uri);
    return text == null ? resolver.apply(uri).readSmallFile() : text.getBytes(UTF_8);
  }

  private static LookupTable table(String name, List<Struct> entries) {
    Batch rows = batch(entries);
    return LookupTable.of(
        name, List.of(rows), entries.isEmpty() ? Schema.OPEN : rows.schema(), RecipeCase.KEY);
  }

  private static Result run(
      RecipePlan plan, List<Batch> batches, Map<String, LookupTable> lookups) {
    List<Batch> results = new ArrayList<>();
    List<Result.Failure> failures = new ArrayList<>();
    SchemaEvidence evidence = new SchemaEvidence();
    try (RecipeExecutor executor = new RecipeExecutor(plan)) {
      for (Batch batch : batches) {
        Outcome outcome = executor.run(batch, lookups, new Tally());
        outcome.addTo(evidence);
        results.add(outcome.rows());
        addFailures(outcome.rejects(), failures);
      }
    }
    List<Field> fields = evidence.schema(plan.output()).fields();
    Schema schema = Schema.of(Lists.transform(fields, CaseRunner::withOwnScales));
    List<Struct> rows = new ArrayList<>();
    for (Batch result : results) {
      Rejects rejects = new Rejects(result);
      rows.addAll(Conform.batch(result, schema, rejects).rows());
      addFailures(rejects, failures);
    }
    return new Result(rows, failures, null);
  }

  /** Cases show each decimal at its own scale; only a file gives a column one scale. */
  private static Field withOwnScales(Field field) {
    Type type = field.type();
    List<Field> inner = Lists.transform(type.fields(), CaseRunner::withOwnScales);
    return new Field(field.name(), new Type(type.kind(), 0, 0, inner));
  }

  private static void addFailures(Rejects rejects, List<Result.Failure> failures) {
    Batch errors = rejects.toBatch("recipe");
    for (int row = 0; row < errors.size(); row++) {
      Struct error = errors.row(row);
      failures.add(
          new Result.Failure(
              (int) errors.origins().line(row) - 1,
              error.getValue("message") + " [" + error.getValue("code") + "]"));
    }
  }
}
