package dev.winnow.io.jdbc;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.io.settings.Secret;
import dev.winnow.io.settings.Settings;
import dev.winnow.location.Location;
import dev.winnow.location.TemporaryFolder;
import dev.winnow.text.InvalidInputException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The database that the keys {@code uri}, {@code user} and {@code password} name. It holds no
 * connection, and secrets only as references, so it can travel in a job graph.
 */
public final class Database implements Serializable {
  /** What a connection is for. Only one for writing creates an embedded database. */
  public enum Use {
    READ,
    WRITE
  }

  /** Held, because the logging library forgets the level of a logger that nobody holds. */
  private static final java.util.logging.Logger POSTGRESQL_LOG =
      java.util.logging.Logger.getLogger("org.postgresql");

  static {
    // One driver logs a URL that it cannot parse, and the other each row that is refused.
    POSTGRESQL_LOG.setLevel(java.util.logging.Level.OFF);
    System.setProperty("mariadb.logging.disable", "true");
  }

  private static final Pattern JDBC_URL = Pattern.compile("jdbc:[^:]+:");

  private final JdbcUrl url;
  private final Dialect dialect;
  private final @Nullable Secret user;
  private final @Nullable Secret password;
  private final DriverMessages messages;

  private Database(JdbcUrl url, @Nullable Secret user, @Nullable Secret password) {
    this.url = url;
    this.dialect = url.dialect();
    this.user = user;
    this.password = password;
    this.messages = new DriverMessages(url, user, password);
  }

  /** Whether the settings' {@code uri} is a JDBC URL. */
  public static boolean isNamedBy(Settings settings) {
    // A secret further on is fetched only to connect.
    return JDBC_URL.matcher(settings.secret("uri").parts().get(0)).lookingAt()
        || JDBC_URL.matcher(settings.text("uri")).lookingAt();
  }

  public static Database of(Settings settings) {
    if (!isNamedBy(settings)) {
      throw settings.invalid("uri", "It must be a JDBC URL, such as jdbc:postgresql://host/name.");
    }
    return new Database(
        new JdbcUrl(settings.secret("uri"), settings.base("uri")),
        settings.has("user") ? settings.secret("user") : null,
        settings.has("password") ? settings.secret("password") : null);
  }

  /**
   * Opens a connection that commits each statement, with UTC as its time zone.
   *
   * @throws SQLException whose message holds no secret
   */
  public Connection connect(Use use) throws SQLException {
    if (use == Use.READ && isMissingFile()) {
      throw new SQLException("The file " + url.file() + " does not exist");
    }
    Properties properties = new Properties();
    properties.putAll(dialect.driverProperties(use));
    if (use == Use.READ) {
      properties.putAll(LargeValues.driverProperties(dialect));
    }
    if (dialect == Dialect.SQLITE) {
      TemporaryFolder.requireRoom();
    }
    if (user != null) {
      properties.put("user", user.reveal());
    }
    if (password != null) {
      properties.put("password", password.reveal());
    }
    Connection connection = connect(url.reveal(), properties);
    try (Statement statement = connection.createStatement()) {
      for (String sql : dialect.sessionStatements(use)) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  private Connection connect(String address, Properties properties) throws SQLException {
    try {
      // DriverManager would miss drivers in a worker's own class loader.
      for (Driver driver : ServiceLoader.load(Driver.class)) {
        if (driver.acceptsURL(address)) {
          return driver.connect(address, properties);
        }
      }
    } catch (SQLException | RuntimeException e) {
      // The cause is left out, as its message may repeat the URL.
      throw new SQLException(messages.ofConnecting(e));
    }
    throw new SQLException(
        dialect == Dialect.OTHER
            ? "No driver takes this URL; pass the driver's jar with --plugins"
            : "The driver cannot parse the URL; give user and password as keys of their own");
  }

  /** The statement under a key, with its macros and the key {@code values} as parameters. */
  public Sql statement(Settings settings, String key) {
    SqlParser parser = new SqlParser(settings, dialect);
    Sql sql = parser.parse(key);
    parser.refuseUnusedValues();
    return sql;
  }

  /**
   * Runs and commits one statement.
   *
   * @return the number of rows that it changed
   */
  @CanIgnoreReturnValue
  public long execute(Sql sql) throws IOException {
    try (Session session = open(Use.WRITE)) {
      return session.execute(sql);
    } catch (SQLException e) {
      throw failure("run a statement in " + describe(), e);
    }
  }

  /** The tables and views of the connection's own schema, in order of name. */
  public List<String> tables() throws IOException {
    try (Session session = open(Use.READ)) {
      return new Catalog(session).names(null);
    } catch (SQLException e) {
      throw failure("list the tables of " + describe(), e);
    }
  }

  /** The URL without any secret. */
  public String describe() {
    return url.toString();
  }

  /** Whether a password would travel with a job graph. */
  public boolean hasLiteralSecret() {
    return url.hasLiteralPassword() || (password != null && password.hasLiteralText());
  }

  Dialect dialect() {
    return dialect;
  }

  JdbcUrl url() {
    return url;
  }

  boolean isMissingFile() {
    Location file = url.file();
    return file != null && !Files.isRegularFile(Path.of(file.path()));
  }

  /** Text that is the same for one database, however its URL is spelled. */
  String identity(Session session) throws SQLException, IOException {
    Location file = url.file();
    return switch (dialect) {
      case POSTGRESQL ->
          session.text(Sql.of("SELECT pg_postmaster_start_time() || ' ' || current_database()"));
      case MARIADB -> session.text(Sql.of("SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir)"));
      case H2, SQLITE, OTHER -> file != null ? file.canonical().path() : describe();
    };
  }

  Session open(Use use) throws SQLException {
    return new Session(connect(use), dialect);
  }

  /** Opens a connection before the run, where a failure is the job's mistake. */
  Session openOrRefuse(Use use) {
    try {
      return open(use);
    } catch (SQLException e) {
      throw new InvalidInputException(
          "CANNOT_CONNECT", "Cannot connect to " + describe() + ": " + reason(e), "");
    }
  }

  IOException failure(String action, SQLException cause) {
    return new IOException("Cannot " + action + ": " + reason(cause));
  }

  /** The database's own words, without any secret. */
  String reason(Exception failure) {
    return messages.of(failure);
  }
}
