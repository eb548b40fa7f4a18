package dev.winnow.io.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import dev.winnow.data.Schema;
import dev.winnow.io.file.avro.WrittenSchema;
import dev.winnow.io.sink.RunId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.gcp.bigquery.DynamicDestinations;
import org.apache.beam.sdk.io.gcp.bigquery.TableDestination;
import org.apache.beam.sdk.values.ValueInSingleWindow;
import org.jspecify.annotations.Nullable;

/**
 * The table beside the target in which one sink's rows wait for the commit. BigQueryIO takes the
 * schema from the table itself, because its Avro writers get no side inputs.
 */
final class StagingTable extends DynamicDestinations<byte[], Long> {
  /** After this BigQuery drops what a killed run has left. */
  static final Duration LIFE = Duration.ofDays(7);

  private final Warehouse warehouse;
  private final Target target;
  private final String id;
  private final long destination;
  private transient volatile @Nullable List<TableColumn> columns;

  StagingTable(Warehouse warehouse, Target target, RunId run, String node) {
    this.warehouse = warehouse;
    this.target = target;
    String sink = Hashing.sha256().hashString(node, UTF_8).toString().substring(0, 12);
    this.id = "winnow_" + run.text().replace('-', '_') + "_" + sink;
    this.destination = Hashing.sha256().hashString(id, UTF_8).asLong();
  }

  /** Unique to the run and the sink, and fit for the name of a job or a folder. */
  String id() {
    return id;
  }

  TableName name() {
    return new TableName(target.name().project(), target.name().dataset(), "_" + id);
  }

  /** Creates the table unless another worker has. */
  void create(List<TableColumn> staged) throws IOException {
    if (warehouse.table(name()).isEmpty()) {
      createDataset();
      warehouse.create(
          new Table()
              .setTableReference(name().reference())
              .setSchema(TableColumn.schema(staged))
              .setDescription("Rows on their way to " + target.name())
              .setExpirationTime(Instant.now().plus(LIFE).toEpochMilli()));
    }
  }

  void createDataset() throws IOException {
    String location = target.options().location();
    if (location != null && warehouse.dataset(name()).isEmpty()) {
      warehouse.createDataset(name(), location);
    }
  }

  /** Only once a row has been staged. */
  List<TableColumn> columns() {
    List<TableColumn> known = columns;
    if (known == null) {
      try {
        Table table =
            warehouse
                .table(name())
                .orElseThrow(() -> new IOException(name() + " has been dropped"));
        known = TableColumn.of(table.getSchema());
        columns = known;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return known;
  }

  static org.apache.avro.Schema avroSchema(List<TableColumn> staged) {
    return WrittenSchema.of(Schema.of(Lists.transform(staged, TableColumn::field)));
  }

  /**
   * Short, as a runner may store it with every row, and unique, as Beam caches by it across runs.
   */
  @Override
  public Long getDestination(@Nullable ValueInSingleWindow<byte[]> row) {
    return destination;
  }

  @Override
  public Coder<Long> getDestinationCoder() {
    return VarLongCoder.of();
  }

  @Override
  public TableDestination getTable(Long unused) {
    return new TableDestination(name().reference(), null);
  }

  @Override
  public TableSchema getSchema(Long unused) {
    return TableColumn.schema(columns());
  }
}
