package dev.winnow.pipeline.node;

import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.SchemaEvidence;
import dev.winnow.data.Tally;
import dev.winnow.text.Heap;
import dev.winnow.text.InvalidInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes nodes in this process, without a runner, over the first rows of their sources. */
public final class Evaluator {
  /** Leaves room for a lookup's table, or for what the steps make of the rows. */
  private static final int HEAP_PER_HELD_BYTE = 4;

  private final long limit;
  private final List<Batch> errors;
  private final Tally tally;
  private final Map<String, List<Batch>> results = new HashMap<>();
  private final Map<String, List<Batch>> rejected = new HashMap<>();
  private @Nullable Evaluator unlimited;
  private long heldBytes;

  /** Reads that many records of each source, and all of those that feed a lookup. */
  public Evaluator(long limit) {
    this(limit, new ArrayList<>(), new Tally());
  }

  private Evaluator(long limit, List<Batch> errors, Tally tally) {
    this.limit = limit;
    this.errors = errors;
    this.tally = tally;
  }

  public long limit() {
    return limit;
  }

  public Tally tally() {
    return tally;
  }

  /** The error records so far. */
  public List<Batch> errors() {
    return errors;
  }

  public void reject(String node, Rejects rejects) {
    if (rejects.size() > 0) {
      reject(node, rejects.withRows(node));
    }
  }

  /** Takes error records in the form of {@link Rejects#withRows}. */
  void reject(String node, Batch records) {
    errors.add(records.columnRange(0, Rejects.SCHEMA.size()));
    rejected.computeIfAbsent(node, unused -> new ArrayList<>()).add(records);
  }

  /** The node's error records, with the rejected rows' columns. */
  List<Batch> rejected(Node node) {
    var unused = unsettled(node);
    return rejected.getOrDefault(node.name(), List.of());
  }

  /** The node's batches as it made them. */
  public List<Batch> unsettled(Node node) {
    List<Batch> batches = results.get(node.name());
    if (batches == null) {
      batches = node.evaluate(this);
      results.put(node.name(), batches);
    }
    return batches;
  }

  /** The node's rows as one batch, in the schema that they decide. */
  public Batch rows(Node node) {
    return settle(node.name(), unsettled(node), node.schema(), null);
  }

  /** One that reads whole sources, and adds its errors to these. */
  Evaluator whole() {
    if (unlimited == null) {
      unlimited =
          limit == Long.MAX_VALUE ? this : new Evaluator(Long.MAX_VALUE, errors, new Tally());
    }
    return unlimited;
  }

  /** Counts a node's rows, which stay in memory. */
  void hold(String node, Batch rows) {
    heldBytes += rows.columns().stream().mapToLong(Column::weight).sum();
    int most = Heap.megabytes(HEAP_PER_HELD_BYTE);
    if (heldBytes >> 20 >= most) {
      throw new InvalidInputException(
          "LIMIT_EXCEEDED",
          "The rows of %s do not fit the %s MB that a preview may hold in memory"
              .formatted(node, most),
          Heap.or("run the job, which streams them"));
    }
  }

  /** Batches as one, in the schema that the evidence decides; null to take it from them. */
  public Batch settle(
      String node, List<Batch> batches, Schema planned, @Nullable SchemaEvidence evidence) {
    SchemaEvidence seen = evidence == null ? new SchemaEvidence() : evidence;
    if (evidence == null && !planned.isDetermined()) {
      batches.forEach(seen::add);
    }
    Schema schema = planned.isDetermined() ? planned : seen.schema(planned);
    List<Batch> settled = new ArrayList<>();
    for (Batch batch : batches) {
      Rejects rejects = new Rejects(batch);
      settled.add(Conform.batch(batch, schema, rejects));
      reject(node, rejects);
    }
    return settled.isEmpty() ? Batch.empty(schema) : Batch.concat(settled);
  }
}
