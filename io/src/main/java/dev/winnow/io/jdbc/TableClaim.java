package dev.winnow.io.jdbc;

import com.google.common.io.Closer;
import dev.winnow.io.file.LocalClaim;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.slf4j.LoggerFactory;

/** A lock on writing a table, which ends with the process that holds it. */
final class TableClaim {
  private TableClaim() {}

  /** Takes the lock, and drops what earlier holders left. */
  static Closeable take(Target target) throws IOException {
    Closer claim = Closer.create();
    try {
      Location file = target.database().url().file();
      if (file != null) {
        Files.createDirectories(Path.of(file.parent().path()));
      }
      // Holding a connection also keeps H2 from closing its file between the steps of a run.
      Session session = target.database().openOrRefuse(Database.Use.WRITE);
      claim.register(closing(session::close));
      TableName table = new Catalog(session).resolve(target.table());
      String lock =
          Tables.prefix(table.sibling(new Catalog(session).owner(table) + "." + table.name()));
      if (file != null) {
        Location real = file.canonical();
        claim.register(
            LocalClaim.take(
                Path.of(real.parent().child("." + real.name() + "." + lock).path()), real));
      } else if (session.dialect() == Dialect.POSTGRESQL) {
        hold(
            claim,
            session,
            target,
            lock,
            "pg_try_advisory_lock(hashtext(?))::int",
            "pg_advisory_unlock(hashtext(?))");
      } else if (session.dialect() == Dialect.MARIADB) {
        hold(claim, session, target, lock, "GET_LOCK(?, 0)", "RELEASE_LOCK(?)");
      }
      new Tables(session).dropScratch(table, null);
      return claim;
    } catch (SQLException e) {
      claim.close();
      throw target.refusal(target.database().reason(e), "");
    } catch (IOException | RuntimeException e) {
      claim.close();
      throw e;
    }
  }

  private static void hold(
      Closer claim, Session session, Target target, String lock, String take, String release)
      throws SQLException {
    if (!session.text(Sql.of("SELECT " + take, lock)).equals("1")) {
      throw new InvalidInputException(
          "OUTPUT_BUSY",
          "Another run is writing " + target.describe(),
          "Wait until it has finished.");
    }
    // The server frees the lock of a closed connection only some time later.
    claim.register(closing(() -> session.execute(Sql.of("SELECT " + release, lock))));
  }

  private interface Release {
    void run() throws SQLException;
  }

  private static Closeable closing(Release release) {
    return () -> {
      try {
        release.run();
      } catch (SQLException e) {
        // A connection that was lost during a long run has released everything.
        LoggerFactory.getLogger(TableClaim.class).debug("Cannot release a lock", e);
      }
    };
  }
}
