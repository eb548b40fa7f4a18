package dev.winnow.io.bigquery;

import com.google.common.collect.Lists;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.ErrorCode;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.RowException;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.data.Values;
import dev.winnow.io.file.avro.AvroRows;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.Hints;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks rows of one schema against a table, and encodes those that fit as the staging table's
 * Avro.
 */
final class RowEncoder {
  /** Below the 16 MB of an Avro block in a load job, and the 10 MB of a Storage Write request. */
  private static final int LARGEST_LOADED_ROW = 15_000_000;

  private static final int LARGEST_STREAMED_ROW = 9_000_000;

  private final Target target;
  private final ColumnMapping mapping;
  private final List<TableColumn> staged;
  private final List<ValueCheck> checks;
  private final @Nullable Partition partition;
  private final int partitionColumn;
  private final AvroRows avro;

  RowEncoder(Schema rows, Target target) {
    new SchemaCheck(rows, target).beforeStaging();
    this.target = target;
    mapping = ColumnMapping.of(rows, target);
    staged = mapping.staged(target.options());
    checks = mapping.columns().stream().map(ValueCheck::new).toList();
    partition = target.partition(mapping.columns());
    partitionColumn = partition == null ? -1 : mapping.indexOf(partition.by().column());
    avro = new AvroRows(Schema.of(Lists.transform(staged, TableColumn::field)));
  }

  List<TableColumn> staged() {
    return staged;
  }

  List<byte[]> encode(Batch batch, Rejects rejects) {
    Column[] columns = checkedColumns(batch, rejects);
    avro.use(columns);
    int largest = target.options().streams() ? LARGEST_STREAMED_ROW : LARGEST_LOADED_ROW;
    ByteBuilder bytes = new ByteBuilder(1024);
    List<byte[]> encoded = new ArrayList<>(batch.size());
    for (int row = 0; row < batch.size(); row++) {
      if (rejects.contains(row)) {
        continue;
      }
      try {
        checkPartition(columns, row);
        bytes.setSize(0);
        avro.encode(row, bytes);
        if (bytes.size() > largest) {
          throw new RowException(
              ErrorCode.LIMIT_EXCEEDED,
              "A row for BigQuery may have " + largest / 1_000_000 + " MB");
        }
        encoded.add(bytes.toByteArray());
      } catch (RowException e) {
        rejects.add(row, null, e);
      }
    }
    return encoded;
  }

  private Column[] checkedColumns(Batch batch, Rejects rejects) {
    for (int input : mapping.homeless()) {
      Column values = batch.column(input);
      String reason = "The table has no column " + Hints.quote(batch.schema().field(input).name());
      reject(
          rejects,
          batch.size(),
          row -> !values.isNull(row),
          new RowException(ErrorCode.MISSING_COLUMN, reason));
    }
    Column[] columns = new Column[staged.size()];
    for (int i = 0; i < checks.size(); i++) {
      int input = mapping.inputs().get(i);
      columns[i] =
          checks
              .get(i)
              .column(
                  input < 0 ? Column.nulls(Type.STRING, batch.size()) : batch.column(input),
                  rejects);
    }
    for (String key : target.options().key()) {
      reject(
          rejects,
          batch.size(),
          columns[mapping.indexOf(key)]::isNull,
          new RowException(ErrorCode.NULL_VALUE, key + ": An upsert needs a value for its key"));
    }
    if (staged.size() > checks.size()) {
      columns[checks.size()] = inputOrder(batch);
    }
    return columns;
  }

  private void checkPartition(Column[] columns, int row) {
    if (partition == null || partition.by().isByIngestion()) {
      return;
    }
    Object value = columns[partitionColumn].get(row);
    if (!partition.contains(value)) {
      throw new RowException(
          ErrorCode.OUT_OF_RANGE,
          "%s: %s is outside the partition %s"
              .formatted(
                  partition.by().column(),
                  value == null ? "null" : Values.text(value),
                  partition.name()));
    }
  }

  /** Bytes that sort as the rows stood in the input. */
  private static Column inputOrder(Batch batch) {
    Position at = batch.position();
    ColumnBuilder order = ColumnBuilder.of(Type.BYTES, batch.size());
    for (int row = 0; row < batch.size(); row++) {
      order.set(
          row,
          ByteBuffer.allocate(3 * Integer.BYTES + 2 * Long.BYTES)
              .putInt(at.source())
              .putInt(at.input())
              .putLong(at.offset())
              .putLong(batch.origins().line(row))
              .putInt(row)
              .array());
    }
    return order.build(batch.size());
  }

  private static void reject(Rejects rejects, int size, IntPredicate bad, RowException cause) {
    IntStream.range(0, size).filter(bad).forEach(row -> rejects.add(row, null, cause));
  }
}
