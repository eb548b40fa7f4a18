package dev.winnow.io.bigquery.fake;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableRow;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.gcp.testing.FakeDatasetService;

/**
 * Beam's fake datasets, with locations, row counts, the rules for names, and a DuckDB table for
 * each table.
 */
final class FakeTables extends FakeDatasetService {
  private static final Pattern RESERVED = Pattern.compile("(?i)_(TABLE_|FILE_|PARTITION).*");

  final Set<String> names = ConcurrentHashMap.newKeySet();
  final List<Table> created = new CopyOnWriteArrayList<>();
  volatile boolean answers = true;
  transient volatile Runnable beforeChange = () -> {};
  private final Map<String, String> locations = new ConcurrentHashMap<>();
  private final transient DuckRows rows;

  FakeTables(DuckRows rows) {
    this.rows = rows;
  }

  static String name(TableReference table) {
    return table.getProjectId() + "." + table.getDatasetId() + "." + table.getTableId();
  }

  static TableReference reference(String name) {
    String[] parts = name.split("\\.");
    return new TableReference().setProjectId(parts[0]).setDatasetId(parts[1]).setTableId(parts[2]);
  }

  @Override
  public void createDataset(
      String project, String dataset, String location, String description, Long expiry)
      throws IOException, InterruptedException {
    locations.putIfAbsent(project + "." + dataset, location);
    super.createDataset(project, dataset, location, description, expiry);
  }

  @Override
  public Dataset getDataset(String project, String dataset)
      throws IOException, InterruptedException {
    return super.getDataset(project, dataset).setLocation(locations.get(project + "." + dataset));
  }

  @Override
  public Table getTable(TableReference reference) throws IOException, InterruptedException {
    if (!answers) {
      new CountDownLatch(1).await();
    }
    synchronized (rows) {
      Table table = super.getTable(reference);
      if (table == null) {
        return null;
      }
      long count =
          Long.parseLong(
              rows.query("SELECT COUNT(*) FROM `" + name(reference) + "`").get(0).get(0));
      return table.setNumRows(BigInteger.valueOf(count)).setNumBytes(100 * count);
    }
  }

  Table find(TableReference reference) throws IOException {
    try {
      return getTable(reference);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void createTable(Table table) throws IOException {
    beforeChange.run();
    synchronized (rows) {
      TableReference reference = table.getTableReference();
      if (find(reference) != null) {
        return;
      }
      for (TableFieldSchema field : table.getSchema().getFields()) {
        if (field.getName().length() > 300 || RESERVED.matcher(field.getName()).matches()) {
          throw new IOException("Invalid field name " + field.getName());
        }
      }
      ColumnDefinitions.normalize(table.getSchema().getFields());
      rows.create(name(reference), table.getSchema().getFields());
      if (table.getTimePartitioning() != null && table.getTimePartitioning().getField() == null) {
        rows.addColumn(
            name(reference), new TableFieldSchema().setName("_PARTITIONTIME").setType("TIMESTAMP"));
      }
      super.createTable(
          table
              .setType("TABLE")
              .setLocation(
                  locations.get(reference.getProjectId() + "." + reference.getDatasetId())));
      names.add(name(reference));
      created.add(table);
    }
  }

  @Override
  public void deleteTable(TableReference reference) throws IOException, InterruptedException {
    beforeChange.run();
    synchronized (rows) {
      super.deleteTable(reference);
      rows.execute("DROP TABLE `" + name(reference) + "`");
      names.remove(name(reference));
    }
  }

  /** Moves the rows of committed write streams from Beam's fake to DuckDB. */
  void absorbStreams(TableReference table) throws IOException, InterruptedException {
    List<TableRow> streamed =
        getAllRows(table.getProjectId(), table.getDatasetId(), table.getTableId());
    if (!streamed.isEmpty()) {
      List<TableFieldSchema> fields = find(table).getSchema().getFields();
      JsonArray texts = new JsonArray();
      streamed.forEach(row -> texts.add(texts(row, fields)));
      rows.insert(name(table), fields, texts);
      streamed.clear();
    }
  }

  private static JsonObject texts(TableRow row, List<TableFieldSchema> fields) {
    JsonObject texts = new JsonObject();
    for (TableFieldSchema field : fields) {
      Object value =
          row.getF() == null
              ? row.get(field.getName().toLowerCase(Locale.ROOT))
              : row.getF().get(texts.size()).getV();
      boolean absent = value == null || Data.isNull(value);
      texts.add(
          field.getName(),
          absent
              ? (ColumnDefinitions.isRepeated(field) ? new JsonArray() : null)
              : text(value, field));
    }
    return texts;
  }

  private static JsonElement text(Object value, TableFieldSchema field) {
    if (value instanceof List<?> list) {
      JsonArray elements = new JsonArray();
      list.forEach(element -> elements.add(text(element, field)));
      return elements;
    }
    return switch (field.getType()) {
      case "RECORD" -> texts((TableRow) value, field.getFields());
      case "BYTES" ->
          new JsonPrimitive(HexFormat.of().formatHex(Base64.getDecoder().decode((String) value)));
      case "BIGNUMERIC" ->
          new JsonPrimitive(new BigDecimal(value.toString()).stripTrailingZeros().toPlainString());
      case "TIMESTAMP" -> new JsonPrimitive(value.toString().replace(" T", " "));
      default -> new JsonPrimitive(value.toString());
    };
  }
}
