package dev.winnow.io.bigquery.fake;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.api.client.http.AbstractInputStreamContent;
import com.google.api.services.bigquery.model.ErrorProto;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationExtract;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobConfigurationTableCopy;
import com.google.api.services.bigquery.model.JobReference;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.JobStatus;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.gson.JsonArray;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryServices;

/**
 * Runs load and query jobs as they are started. Beam's fake would run no SQL and check no types.
 */
final class FakeJobs implements BigQueryServices.JobService {
  private static final Pattern TABLE = Pattern.compile("`([^`.]+\\.[^`.]+\\.[^`.]+)`");
  private static final Pattern ALTER = Pattern.compile("ALTER TABLE " + TABLE + " (.*);\n");

  final Deque<String> failures = new ArrayDeque<>();
  volatile boolean losesLoads;
  private final Map<String, Job> jobs = new LinkedHashMap<>();
  private final FakeTables tables;
  private final DuckRows rows;

  FakeJobs(FakeTables tables, DuckRows rows) {
    this.tables = tables;
    this.rows = rows;
  }

  synchronized List<Job> all() {
    return List.copyOf(jobs.values());
  }

  @Override
  public void startLoadJob(JobReference job, JobConfigurationLoad load) {
    start(
        job,
        new JobConfiguration().setLoad(load),
        () -> {
          checkArgument(
              load.getSourceFormat().equals("AVRO")
                  && load.getWriteDisposition().equals("WRITE_APPEND"));
          List<TableFieldSchema> fields =
              tables.find(load.getDestinationTable()).getSchema().getFields();
          JsonArray loaded = new AvroLoad(load).read(fields);
          rows.insert(
              FakeTables.name(load.getDestinationTable()),
              fields,
              losesLoads ? new JsonArray() : loaded);
          return null;
        });
  }

  @Override
  public void startLoadJob(
      JobReference job, JobConfigurationLoad load, AbstractInputStreamContent content) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void startQueryJob(JobReference job, JobConfigurationQuery query) {
    start(job, new JobConfiguration().setQuery(query), () -> run(job, query));
  }

  @Override
  public JobStatistics dryRunQuery(String project, JobConfigurationQuery query, String location)
      throws IOException {
    String sql = query.getQuery();
    JobStatistics2 plan =
        new JobStatistics2()
            .setStatementType(sql.split("\\s")[0])
            .setReferencedTables(referenced(sql));
    return new JobStatistics()
        .setQuery(
            sql.startsWith("SELECT")
                ? plan.setSchema(new TableSchema().setFields(rows.describe(sql)))
                : plan);
  }

  @Override
  public synchronized Job getJob(JobReference reference) {
    return jobs.get(reference.getJobId());
  }

  @Override
  public Job pollJob(JobReference reference, int attempts) {
    return getJob(reference);
  }

  @Override
  public void startExtractJob(JobReference job, JobConfigurationExtract extract) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void startCopyJob(JobReference job, JobConfigurationTableCopy copy) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  private synchronized void start(
      JobReference reference, JobConfiguration configuration, Callable<ErrorProto> work) {
    tables.beforeChange.run();
    if (!jobs.containsKey(reference.getJobId())) {
      ErrorProto error;
      try {
        error = work.call();
      } catch (Exception e) {
        error = new ErrorProto().setReason("invalid").setMessage(e.getMessage());
      }
      JobStatus status = new JobStatus().setState("DONE").setErrorResult(error);
      jobs.put(
          reference.getJobId(),
          new Job().setJobReference(reference).setConfiguration(configuration).setStatus(status));
    }
  }

  private ErrorProto run(JobReference job, JobConfigurationQuery query) throws Exception {
    String sql = query.getQuery();
    checkArgument(!query.getUseLegacySql(), "Not legacy SQL");
    for (TableReference table : referenced(sql)) {
      checkArgument(
          tables.find(table).getLocation().equals(job.getLocation()),
          "Not found in location %s",
          job.getLocation());
      tables.absorbStreams(table);
    }
    if (sql.startsWith("SELECT") && query.getDestinationTable() == null) {
      TableReference result =
          FakeTables.reference(job.getProjectId() + "._results.anon" + jobs.size());
      tables.createDataset(job.getProjectId(), "_results", FakeBigQuery.LOCATION, null, null);
      tables.createTable(
          new Table()
              .setTableReference(result)
              .setSchema(new TableSchema().setFields(rows.describe(sql))));
      tables.names.remove(FakeTables.name(result));
      rows.execute("INSERT INTO `" + FakeTables.name(result) + "` " + sql);
      query.setDestinationTable(result);
    } else if (!failures.isEmpty()) {
      return new ErrorProto().setReason(failures.remove()).setMessage("The job was told to fail");
    } else if (query.getDestinationTable() != null) {
      checkArgument(query.getWriteDisposition().equals("WRITE_TRUNCATE"));
      rows.execute(
          "CREATE OR REPLACE TABLE `"
              + FakeTables.name(query.getDestinationTable())
              + "` AS "
              + sql);
      tables
          .find(query.getDestinationTable())
          .setSchema(tables.find(referenced(sql).get(0)).getSchema());
    } else {
      rows.execute(afterAlter(sql));
    }
    return null;
  }

  /** Applies a leading ALTER TABLE, whose types DuckDB would not know, and returns the rest. */
  private String afterAlter(String sql) throws IOException {
    Matcher alter = ALTER.matcher(sql);
    if (!alter.lookingAt()) {
      return sql;
    }
    TableSchema schema = tables.find(FakeTables.reference(alter.group(1))).getSchema();
    List<TableFieldSchema> fields = new ArrayList<>(schema.getFields());
    List<TableFieldSchema> added =
        ColumnDefinitions.parse(alter.group(2).replace("ADD COLUMN IF NOT EXISTS ", ""));
    ColumnDefinitions.normalize(added);
    for (TableFieldSchema field : added) {
      if (fields.stream().noneMatch(old -> old.getName().equalsIgnoreCase(field.getName()))) {
        rows.addColumn(alter.group(1), field);
        fields.add(field);
      }
    }
    schema.setFields(fields);
    return sql.substring(alter.end());
  }

  private static List<TableReference> referenced(String sql) {
    return TABLE.matcher(sql).results().map(name -> FakeTables.reference(name.group(1))).toList();
  }
}
