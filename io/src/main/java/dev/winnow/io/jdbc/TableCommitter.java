package dev.winnow.io.jdbc;

import dev.winnow.beam.Receipt;
import dev.winnow.data.RowException;
import dev.winnow.io.sink.Committer;
import dev.winnow.io.sink.RunId;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Publishes a load in one transaction, or a new table by renaming it. */
record TableCommitter(String node, Target target, RunId run) implements Committer {
  @Override
  public long commit(List<Receipt> receipts) throws IOException {
    for (Load load : Receipt.contents(receipts, node, Load.class)) {
      try (Session session = load.database().open(Database.Use.WRITE)) {
        if (load.createsTable()) {
          rename(session, load);
        } else {
          transfer(session, load, Receipt.contents(receipts, node, RehearseFn.Accepted.class));
        }
      } catch (SQLException e) {
        throw load.failure(e);
      } catch (RowException e) {
        throw load.failure(new SQLException("It changed during the run: " + e.reason()));
      }
    }
    return 0;
  }

  @Override
  public void cleanUp() throws IOException {
    try (Session session = target.database().open(Database.Use.WRITE)) {
      new Tables(session).dropScratch(new Catalog(session).resolve(target.table()), run);
    } catch (SQLException e) {
      throw target.database().failure("drop the staging tables of " + target.describe(), e);
    }
  }

  private static void rename(Session session, Load load) throws SQLException {
    Catalog catalog = new Catalog(session);
    boolean done = !catalog.exists(load.destination()) && catalog.exists(load.table());
    if (!done) {
      new Tables(session).rename(load.destination(), load.table());
    }
  }

  private static void transfer(Session session, Load load, List<RehearseFn.Accepted> rehearsals)
      throws SQLException {
    List<Chunk.Range> ranges =
        rehearsals.stream().flatMap(accepted -> accepted.ranges().stream()).toList();
    Transfer transfer = new Transfer(session, load);
    if (!rehearsals.isEmpty() && !transfer.mark(rehearsals.get(0).marked(), true)) {
      return;
    }
    transfer.begin();
    for (Chunk.Range range : ranges) {
      transfer.apply(range);
    }
    session.connection().commit();
  }
}
