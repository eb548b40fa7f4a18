package dev.winnow.beam;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Tally;
import dev.winnow.directive.LookupTable;
import dev.winnow.recipe.Outcome;
import dev.winnow.recipe.RecipeExecutor;
import dev.winnow.recipe.RecipePlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/** Collects a bundle's rows into batches, runs the recipe on them, and emits rows again. */
final class WrangleFn extends DoFn<Row, Row> {
  /** Small enough that a batch's rows are still in the processor's cache when they are read. */
  private static final int BATCH_ROWS = 256;

  /** No longer than need be: Beam subtracts it for every output, and an overflow is costly. */
  private static final Duration ANY_SKEW =
      new Duration(BoundedWindow.TIMESTAMP_MIN_VALUE, BoundedWindow.TIMESTAMP_MAX_VALUE);

  private record Pending(BoundedWindow window, List<Row> rows, List<Instant> timestamps) {}

  private interface Emitter {
    void emit(TupleTag<Row> tag, Row row, Instant timestamp);
  }

  private final RecipePlan plan;
  private final ImmutableList<Lookup> lookups;
  private final RowConversion conversion;
  private transient RecipeExecutor executor;
  private transient Map<BoundedWindow, Pending> pending;
  private transient @Nullable Pending latest;
  private transient LookupTables shared;
  private transient @Nullable Map<String, LookupTable> tables;

  WrangleFn(RecipePlan plan, List<Lookup> lookups, Schema input, Schema output) {
    this.plan = plan;
    this.lookups = ImmutableList.copyOf(lookups);
    this.conversion = new RowConversion(plan, input, output);
  }

  @Setup
  public void setUp() {
    shared = new LookupTables(lookups);
    executor = new RecipeExecutor(plan);
  }

  @StartBundle
  public void startBundle() {
    pending = new HashMap<>();
    latest = null;
  }

  @ProcessElement
  public void processElement(ProcessContext context, BoundedWindow window) {
    if (tables == null) {
      tables = shared.get(context::sideInput);
    }
    Pending batch = latest;
    if (batch == null || !batch.window.equals(window)) {
      batch =
          pending.computeIfAbsent(
              window, key -> new Pending(key, new ArrayList<>(), new ArrayList<>()));
      latest = batch;
    }
    batch.rows.add(context.element());
    batch.timestamps.add(context.timestamp());
    if (batch.rows.size() == BATCH_ROWS) {
      run(batch, context::outputWithTimestamp);
      batch.rows.clear();
      batch.timestamps.clear();
    }
  }

  @FinishBundle
  public void finishBundle(FinishBundleContext context) {
    for (Pending batch : pending.values()) {
      if (!batch.rows.isEmpty()) {
        run(batch, (tag, row, time) -> context.output(tag, row, time, batch.window));
      }
    }
    pending.clear();
    latest = null;
  }

  @Teardown
  public void tearDown() {
    if (executor != null) {
      shared.close();
      executor.close();
    }
  }

  /** Rows keep timestamps of their own bundle, which holds the watermark, so none becomes late. */
  @Override
  @SuppressWarnings("deprecation") // Beam has no other way to emit a buffered row's timestamp.
  public Duration getAllowedTimestampSkew() {
    return ANY_SKEW;
  }

  private void run(Pending batch, Emitter out) {
    Map<Integer, RowException> unreadable = new HashMap<>();
    Batch rows = conversion.toBatch(batch.rows, unreadable::putIfAbsent);
    Outcome outcome = executor.run(rows, requireNonNull(tables), new Tally());
    Rejects rejects = outcome.rejects();
    unreadable.forEach((row, cause) -> rejects.add(row, null, cause));
    Batch results = conformed(outcome);
    int[] inputRows = outcome.inputRows();
    @Nullable Row[] converted = new Row[results.size()];
    for (int row = 0; row < converted.length; row++) {
      try {
        converted[row] = conversion.toRow(results, row, batch.rows.get(inputRows[row]));
      } catch (RowException e) {
        rejects.add(inputRows[row], null, e);
      }
    }
    for (int row = 0; row < converted.length; row++) {
      if (!rejects.contains(inputRows[row])) {
        out.emit(
            Wrangle.ROWS, requireNonNull(converted[row]), batch.timestamps.get(inputRows[row]));
      }
    }
    if (rejects.size() > 0) {
      emitErrors(batch, rejects, out);
    }
  }

  private void emitErrors(Pending batch, Rejects rejects, Emitter out) {
    int[] rejected = IntStream.range(0, batch.rows.size()).filter(rejects::contains).toArray();
    Batch whole =
        conversion.toWholeBatch(Arrays.stream(rejected).mapToObj(batch.rows::get).toList());
    Batch errors = rejects.showing(whole).toBatch(plan.stepName());
    for (int error = 0; error < rejected.length; error++) {
      Row record = BeamValues.toRow(errors, error, Wrangle.ERROR_SCHEMA);
      out.emit(Wrangle.ERRORS, record, batch.timestamps.get(rejected[error]));
    }
  }

  /** A plan that leaves only decimal scales open still gives its columns in the batch's order. */
  private Batch conformed(Outcome outcome) {
    Batch rows = outcome.rows();
    if (plan.output().isDetermined()) {
      return rows;
    }
    int[] all = RowNumbers.all(rows.size());
    Conform.Failures failures =
        (row, cause) -> outcome.rejects().add(outcome.inputRows()[row], null, cause);
    List<Column> columns =
        Lists.transform(
            plan.output().fields(),
            field -> Conform.column(rows.find(field.name()), all.length, all, field, failures));
    return new Batch(plan.output(), columns, rows.origins(), rows.position());
  }
}
