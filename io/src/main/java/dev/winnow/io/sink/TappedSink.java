package dev.winnow.io.sink;

import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Schema;
import dev.winnow.io.source.Source;
import dev.winnow.location.Location;
import dev.winnow.text.Problem;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sink whose rows pass through something else first.
 *
 * @param name of that in the graph
 */
public record TappedSink(Sink sink, String name, Tap tap) implements Sink {
  /** Adds to the graph, and gives the rows for the sink. */
  public interface Tap {
    Flow.Settled apply(Ledger ledger, String name, Flow.Settled rows);

    /** The columns that it makes of those. */
    default Schema schema(Schema planned) {
      return planned;
    }
  }

  @Override
  public String describe() {
    return sink.describe();
  }

  @Override
  public @Nullable Location location() {
    return sink.location();
  }

  @Override
  public boolean hasLiteralSecret() {
    return sink.hasLiteralSecret();
  }

  @Override
  public boolean usesBeamConnector() {
    return sink.usesBeamConnector();
  }

  @Override
  public List<Problem> check(Schema planned) {
    return sink.check(tap.schema(planned));
  }

  @Override
  public boolean replacesInputOf(Source source) {
    return sink.replacesInputOf(source);
  }

  @Override
  public boolean mixesWith(Location file) {
    return sink.mixesWith(file);
  }

  @Override
  public Closeable claim() {
    return sink.claim();
  }

  @Override
  public Committer stage(Ledger ledger, StageRequest request) {
    List<Flow.Settled> rows = new ArrayList<>();
    for (Flow.Settled some : request.rows()) {
      rows.add(tap.apply(ledger, request.node() + "/" + name + " " + (rows.size() + 1), some));
    }
    return sink.stage(
        ledger,
        new StageRequest(request.node(), request.run(), rows, tap.schema(request.planned())));
  }
}
