package dev.winnow.io.bigquery;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.Table;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import dev.winnow.beam.Receipt;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.io.sink.Committer;
import dev.winnow.io.sink.WindowStamp;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a staging table by one query job. The job's ID comes from the run and the sink, so a
 * commit that is called again finds the job and does not repeat it.
 *
 * @param files null if the rows are streamed
 */
record TableCommitter(
    String node,
    Schema planned,
    Warehouse warehouse,
    Target target,
    StagingTable staging,
    @Nullable LoadFiles files)
    implements Committer {
  private static final int MOST_JOBS = 3;
  private static final ImmutableSet<String> PASSING_FAULTS =
      ImmutableSet.of(
          "backendError",
          "internalError",
          "jobBackendError",
          "jobInternalError",
          "rateLimitExceeded",
          "jobRateLimitExceeded");

  @Override
  public long commit(List<Receipt> receipts) throws IOException {
    for (int attempt = 1; ; attempt++) {
      String id = staging.id() + "_commit_" + attempt;
      Optional<Job> earlier = warehouse.ended(id, target.location());
      Optional<Job> job = earlier.isPresent() ? earlier : publish(id, receipts);
      ErrorProto error = job.map(ended -> ended.getStatus().getErrorResult()).orElse(null);
      if (error == null) {
        return 0;
      }
      if (attempt == MOST_JOBS || !PASSING_FAULTS.contains(error.getReason())) {
        throw new IOException(
            "Cannot write %s: %s (BigQuery job %s)"
                .formatted(target.name(), error.getMessage(), id));
      }
    }
  }

  @Override
  public void cleanUp() throws IOException {
    warehouse.delete(staging.name());
    if (files != null) {
      files.delete();
    }
  }

  /** Runs the job, unless there is nothing for one to do. */
  private Optional<Job> publish(String id, List<Receipt> receipts) throws IOException {
    long rows = Receipt.tally(receipts).get(Tally.Scope.of(node), Tally.OUT);
    Schema schema =
        requireNonNull(Iterables.getFirst(Receipt.contents(receipts, node, Schema.class), planned));
    ColumnMapping mapping = ColumnMapping.of(schema, target);
    if (rows > 0) {
      warehouse.select(CommitSql.expectRows(staging.name(), rows), target.location());
    }
    Optional<Table> found = warehouse.table(target.name());
    if (found.isEmpty() && target.existing() != null) {
      throw new IOException("Cannot write " + target.name() + ": it was dropped during the run");
    }
    // Where the data decides the columns, no rows give nothing to make a table from.
    boolean creates = found.isEmpty() && (rows > 0 || planned.isDetermined());
    if (creates) {
      staging.createDataset();
      warehouse.create(target.definition(mapping.columns()));
      found = warehouse.table(target.name());
    }
    if (found.isEmpty() && rows == 0) {
      return Optional.empty();
    }
    JobConfigurationQuery query = query(found.orElseThrow(), mapping, rows);
    if (query == null) {
      return Optional.empty();
    }
    Job job = warehouse.run(id, target.location(), query);
    if (creates && job.getStatus().getErrorResult() != null) {
      dropIfEmpty();
    }
    return Optional.of(job);
  }

  /** Another run may have filled the new table. */
  private void dropIfEmpty() throws IOException {
    if (warehouse
        .table(target.name())
        .map(TableInfo::of)
        .filter(table -> !table.hasRows())
        .isPresent()) {
      warehouse.delete(target.name());
    }
  }

  private @Nullable JobConfigurationQuery query(Table table, ColumnMapping mapping, long rows)
      throws IOException {
    TableInfo current = TableInfo.of(table);
    // The table may have appeared or been filled since the job was planned.
    target.refuseUnless(current);
    CommitSql sql = new CommitSql(target, mapping, current, staging.name());
    WriteOptions options = target.options();
    boolean deletes =
        options.mode() == WriteOptions.Mode.REPLACE || (options.replaces() && current.own());
    if (rows == 0) {
      return deletes ? Warehouse.query(sql.empty()) : null;
    }
    boolean redefines =
        target.followsRows()
            && new Target(target.name(), options, current, target.location()).followsRows()
            && !current.columns().equals(mapping.columns());
    if (redefines) {
      return Warehouse.query(sql.select())
          .setDestinationTable(target.name().reference())
          .setCreateDisposition("CREATE_NEVER")
          .setWriteDisposition("WRITE_TRUNCATE")
          .setTimePartitioning(table.getTimePartitioning())
          .setRangePartitioning(table.getRangePartitioning())
          .setClustering(table.getClustering());
    }
    // SQL would convert between some types without a word.
    List<String> present = current.columns().stream().map(TableColumn::definition).toList();
    for (TableColumn column : mapping.columns()) {
      if (!mapping.added().contains(column) && !present.contains(column.definition())) {
        throw target.refusal("its column " + column.name() + " changed during the run", "");
      }
    }
    if (options.mode() == WriteOptions.Mode.UPSERT) {
      return Warehouse.query(sql.upsert(windows(mapping)));
    }
    return Warehouse.query(deletes ? sql.replace() : sql.append());
  }

  private @Nullable RowWindows windows(ColumnMapping mapping) throws IOException {
    WindowStamp window = target.options().window();
    if (window == null) {
      return null;
    }
    RowWindows windows = new RowWindows(target, mapping, window);
    warehouse.create(windows.definition());
    return windows;
  }
}
