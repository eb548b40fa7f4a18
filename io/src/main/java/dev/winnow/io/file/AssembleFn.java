package dev.winnow.io.file;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Outputs;
import dev.winnow.beam.Spill;
import dev.winnow.data.Batch;
import dev.winnow.data.Conform;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Writes one part from its spilled pieces, in input order, after the earlier rows that stay. */
final class AssembleFn extends AccountingFn<KV<SpillFn.Destination, Iterable<Spill.Piece>>, Void> {
  private final Staged staged;
  private final @Nullable EarlierRows earlier;

  AssembleFn(Staged staged, @Nullable EarlierRows earlier) {
    super(staged.node());
    this.staged = staged;
    this.earlier = earlier;
  }

  @Override
  protected void process(KV<SpillFn.Destination, Iterable<Spill.Piece>> group, Outputs<Void> out)
      throws IOException {
    List<Spill.Piece> pieces = Lists.newArrayList(group.getValue());
    pieces.sort(Spill.Piece.ORDER);
    try (Assembly assembly = new Assembly(pieces, out)) {
      Spill.read(pieces, assembly::add);
      assembly.finish(group.getKey().partition());
    }
  }

  /** The part opens with the first batch, which brings the schema. */
  private final class Assembly implements Closeable {
    private final Layout layout = staged.layout();
    private final OutputFormat format = layout.format();
    private final List<Spill.Piece> pieces;
    private final Outputs<Void> out;
    private Schema schema = Schema.of();
    private BitSet replaced = new BitSet();
    private @Nullable PartFile part;
    private boolean copied;
    private int rowsSeen;
    private long written;

    Assembly(List<Spill.Piece> pieces, Outputs<Void> out) {
      this.pieces = pieces;
      this.out = out;
    }

    void add(Batch spilled) throws IOException {
      if (part == null) {
        open(spilled.schema(), stored(spilled).schema());
      }
      Batch latest = withoutReplaced(spilled);
      out.tally()
          .add(Tally.Scope.of(node()), Tally.FILTERED, (long) spilled.size() - latest.size());
      Rejects unfit = new Rejects(latest);
      Batch batch = conform(stored(latest), unfit);
      Rejects rejects = new Rejects(unfit.remaining(latest));
      requireNonNull(part).write(batch, rejects);
      written += batch.size() - rejects.size();
      if (unfit.size() > 0 && !replaced.isEmpty()) {
        // The row may have displaced a good one.
        EarlierRows.requireNone(unfit);
      }
      SinkFn.reject(node(), unfit, out);
      SinkFn.reject(node(), rejects, out);
    }

    void finish(String partition) throws IOException {
      StagedPart done = requireNonNull(part).finish(partition);
      if (written > 0) {
        out.receipt(done.whole());
        out.tally().add(Tally.Scope.of(node()), Tally.OUT, written);
      }
    }

    private void open(Schema spilled, Schema later) throws IOException {
      boolean typed = format.columns() == OutputFormat.Columns.TYPED;
      Schema united = layout.united(later, earlier == null ? null : earlier.schema());
      schema = typed ? united : later;
      part = new PartFile(staged.newFile(), this::start);
      if (!layout.key().isEmpty()) {
        List<Spill.Piece> kept = spillEarlier();
        List<String> key =
            Lists.transform(layout.key(), name -> later.field(spilled.indexOf(name)).name());
        replaced =
            LatestRows.replaced(key, kept, pieces, this::stored, staged.ages(), out::receipt);
        Spill.read(kept, batch -> keep(withoutReplaced(batch)));
      } else if (earlier != null && !copied) {
        earlier.read(batch -> keep(conformEarlier(batch)));
      }
    }

    private OutputFormat.Writer start(OutputStream stream) throws IOException {
      if (earlier != null && layout.key().isEmpty()) {
        try (InputStream in = Channels.newInputStream(earlier.files().get(0).open())) {
          OutputFormat.Writer appender = format.appender(schema, in, stream);
          if (appender != null) {
            copied = true;
            return appender;
          }
        }
      }
      return format.writer(schema, stream);
    }

    private List<Spill.Piece> spillEarlier() throws IOException {
      List<Spill.Piece> kept = new ArrayList<>();
      if (earlier != null) {
        try (Spill spill = new Spill(staged.newFile())) {
          earlier.read(batch -> kept.add(spill.add(conformEarlier(batch))));
        }
      }
      return kept;
    }

    private void keep(Batch batch) throws IOException {
      Rejects rejects = new Rejects(batch);
      requireNonNull(part).write(batch, rejects);
      EarlierRows.requireNone(rejects);
    }

    private Batch conformEarlier(Batch batch) {
      Rejects rejects = new Rejects(batch);
      Batch conformed = conform(batch, rejects);
      EarlierRows.requireNone(rejects);
      return conformed;
    }

    /** Text formats write each value as it is, whatever its column's type. */
    private Batch conform(Batch batch, Rejects rejects) {
      boolean asItIs =
          format.columns() != OutputFormat.Columns.TYPED || batch.schema().equals(schema);
      return asItIs ? batch : Conform.batch(batch, schema, rejects);
    }

    private Batch stored(Batch batch) {
      Batch stored = layout.partitioning().stored(batch);
      return format.renames() ? PortableNames.rename(stored) : stored;
    }

    private Batch withoutReplaced(Batch batch) {
      if (replaced.isEmpty()) {
        return batch;
      }
      int first = rowsSeen;
      rowsSeen += batch.size();
      return batch.select(
          IntStream.range(0, batch.size()).filter(row -> !replaced.get(first + row)).toArray());
    }

    @Override
    public void close() throws IOException {
      if (part != null) {
        part.close();
      }
    }
  }
}
