package dev.winnow.io.sink;

import dev.winnow.beam.Flow;
import dev.winnow.data.Batch;
import dev.winnow.data.Schema;
import java.util.List;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * The rows for a sink.
 *
 * @param node the sink's name in the job
 * @param rows one collection, or for an error sink one for each step that may reject
 */
public record StageRequest(String node, RunId run, List<Flow.Settled> rows, Schema planned) {
  /** The batches of all its collections. */
  public PCollection<Batch> allRows() {
    List<PCollection<Batch>> parts = rows.stream().map(Flow.Settled::batches).toList();
    return parts.size() == 1
        ? parts.get(0)
        : PCollectionList.of(parts).apply(node + "/Rows", Flatten.pCollections());
  }
}
