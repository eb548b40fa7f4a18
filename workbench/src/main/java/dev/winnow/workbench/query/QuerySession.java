package dev.winnow.workbench.query;

import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.winnow.data.Batch;
import dev.winnow.data.BatchCodec;
import dev.winnow.io.source.Source;
import dev.winnow.location.Location;
import dev.winnow.location.TemporaryFolder;
import dev.winnow.pipeline.node.Evaluator;
import dev.winnow.text.InvalidInputException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * A temporary database of sources. SQL sees those tables and nothing else: no file, no network and
 * no extension.
 */
public final class QuerySession implements Closeable {
  private static final ImmutableList<String> CONFINEMENT =
      ImmutableList.of(
          "SET autoinstall_known_extensions = false",
          "SET autoload_known_extensions = false",
          "SET GLOBAL TimeZone = 'UTC'",
          "SET enable_external_access = false",
          "SET lock_configuration = true");

  private static final int NATIVE_LIBRARY_MEGABYTES = 100;

  private final Path folder;
  private final DuckDBConnection connection;
  private final List<Location> files = new ArrayList<>();

  private volatile @Nullable Statement running;
  private volatile boolean interrupted;

  private interface Reading<T> {
    T from(ResultReader reader) throws IOException, SQLException;
  }

  public QuerySession() throws IOException {
    TemporaryFolder.requireRoom(NATIVE_LIBRARY_MEGABYTES);
    folder = Files.createTempDirectory("winnow-query-");
    Properties streaming = new Properties();
    streaming.setProperty("jdbc_stream_results", "true");
    try {
      connection =
          (DuckDBConnection)
              DriverManager.getConnection(
                  "jdbc:duckdb:" + folder.resolve("winnow_query.db"), streaming);
      for (String setting : CONFINEMENT) {
        TableLoader.execute(connection, setting);
      }
    } catch (SQLException e) {
      throw new IOException("Cannot start DuckDB: " + e.getMessage(), e);
    }
  }

  public void load(SourceTable table) throws IOException {
    try {
      TableLoader.load(connection, table);
    } catch (SQLException e) {
      throw new IOException("Cannot load '" + table.name() + "': " + e.getMessage(), e);
    }
    files.addAll(table.source().files());
  }

  /**
   * The first rows of a query.
   *
   * @throws InvalidInputException if DuckDB refuses it
   */
  public Batch first(String sql, int rows) throws IOException {
    return query(
        sql,
        reader ->
            new Evaluator(rows).settle("query", List.of(reader.next(rows)), reader.schema(), null));
  }

  /** All rows of a query, readable until the session is closed. */
  public Source all(String sql) throws IOException {
    Path file = Files.createTempFile(folder, "result", "");
    return query(
        sql,
        reader -> {
          int batches = 0;
          try (DataOutputStream out =
              new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            Batch batch = reader.next(Batch.USUAL_ROWS);
            for (; batch.size() > 0; batches++) {
              BatchCodec.write(batch, out);
              batch = reader.next(Batch.USUAL_ROWS);
            }
          }
          return new SpooledResult(
              file.toString(), batches, reader.schema(), Files.size(file), List.copyOf(files));
        });
  }

  /** Has the query that another thread is running fail, if there is one. */
  public void interrupt() {
    Statement statement = running;
    try {
      if (statement != null) {
        interrupted = true;
        statement.cancel();
      }
    } catch (SQLException ended) {
      // It has been closed, so there is nothing to stop.
    }
  }

  @Override
  public void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private <T> T query(String sql, Reading<T> reading) throws IOException {
    try (Connection own = connection.duplicate();
        Statement statement = own.createStatement()) {
      // Never committed, so that a statement leaves the tables as they are for the next.
      own.setAutoCommit(false);
      interrupted = false;
      running = statement;
      try (ResultSet results = statement.executeQuery(sql)) {
        return reading.from(new ResultReader(results));
      }
    } catch (SQLException e) {
      if (interrupted) {
        throw new InvalidInputException("INTERRUPTED", "The query was interrupted", "");
      }
      String reason =
          String.valueOf(e.getMessage()).replaceFirst("(?s)^.*pending query result\\s*Error: ", "");
      throw new InvalidInputException("INVALID_SQL", "The query failed", reason);
    }
  }
}
