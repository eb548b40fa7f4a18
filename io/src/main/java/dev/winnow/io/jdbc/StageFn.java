package dev.winnow.io.jdbc;

import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.Rejects;
import dev.winnow.data.Tally;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** Stages batches in parallel. The chunks of a failed bundle are not passed on, and never used. */
final class StageFn extends AccountingFn<Batch, KV<String, Chunk>> {
  private final PCollectionView<List<Load>> loads;
  private transient @Nullable Session session;
  private transient @Nullable ChunkWriter writer;

  StageFn(String node, PCollectionView<List<Load>> loads) {
    super(node);
    this.loads = loads;
  }

  @Override
  protected void process(Batch batch, Outputs<KV<String, Chunk>> out) throws IOException {
    if (batch.size() == 0) {
      return;
    }
    if (batch.schema().size() == 0) {
      throw new IOException("Cannot write rows without columns to a table");
    }
    Load load = out.sideInput(loads).get(0);
    Rejects rejects = new Rejects(batch);
    try {
      if (writer == null) {
        session = load.database().open(Database.Use.WRITE);
        writer = new ChunkWriter(session, load);
      }
      Chunk chunk = writer.write(batch, rejects);
      if (chunk.staged() > 0) {
        out.emit(KV.of("", chunk));
      }
    } catch (SQLException e) {
      throw load.failure(e);
    }
    out.errors(rejects);
    out.tally().add(Tally.Scope.of(node()), Tally.IN, batch.size());
    out.tally().add(Tally.Scope.of(node()), Tally.ERRORS, rejects.size());
  }

  @Override
  protected void finish(Outputs<KV<String, Chunk>> out) throws IOException {
    disconnect();
  }

  @Teardown
  public void disconnect() throws IOException {
    Session open = session;
    session = null;
    writer = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException e) {
      throw new IOException("Cannot close a connection", e);
    }
  }
}
