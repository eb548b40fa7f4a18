package dev.winnow.it.jdbc;

import dev.winnow.io.settings.Settings;
import dev.winnow.it.Workspace;
import dev.winnow.location.Location;
import dev.winnow.pipeline.job.JobBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A database that one test fills and inspects with plain JDBC. */
public record TestDatabase(String url, String user, String password) {
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url, user, password);
  }

  /** Runs statements, in which double quotes stand for the database's own quotes of names. */
  public void execute(String... statements) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(quoted(sql));
      }
    }
  }

  /** Each row as its values with a bar between them. */
  public List<String> query(String sql) throws SQLException {
    try (Connection connection = connect()) {
      return query(connection, quoted(sql));
    }
  }

  /** The same on a connection that stays open. */
  public static List<String> query(Connection connection, String sql) throws SQLException {
    List<String> lines = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        StringJoiner line = new StringJoiner("|");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  /** A source or sink as YAML, with further keys. */
  public String yaml(String keys) {
    return "{ uri: \"%s\", user: \"%s\", password: \"%s\", %s }"
        .formatted(url, user, password, keys);
  }

  /** The settings of {@link #yaml}, as they stand in a job file in the workspace. */
  public Settings settings(Workspace workspace, String keys) throws IOException {
    return settings(workspace, yaml(keys), Map.of());
  }

  static Settings settings(Workspace workspace, String yaml, Map<String, String> parameters)
      throws IOException {
    Path job = workspace.write("settings.yaml", "sources: { it: " + yaml + " }");
    return JobBuilder.fromFile(Location.of(job.toString()))
        .withParameters(parameters)
        .build()
        .settings()
        .section("sources")
        .section("it");
  }

  private String quoted(String sql) {
    return url.startsWith("jdbc:mariadb:") ? sql.replace('"', '`') : sql;
  }
}
