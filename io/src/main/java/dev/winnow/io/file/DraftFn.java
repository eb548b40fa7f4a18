package dev.winnow.io.file;

import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.ObjectColumn;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.SchemaEvidence;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bundle's batches to a part before the data has settled the schema, so that they need not
 * wait for it on disk. The part has the schema of the bundle's first batches, and {@link RefitFn}
 * widens it if the union of all turns out otherwise. Rows that would lose anything of their own
 * types in it are passed on, to be staged as usual.
 */
final class DraftFn extends AccountingFn<Batch, Batch> {
  /** What is held to choose the schema by. A smaller bundle is passed on whole. */
  private static final long FIRST_BYTES = 4 << 20;

  /** The receipt for a part that is not yet known to have the right schema. */
  record Draft(StagedPart part, Schema schema) implements Serializable {}

  private final Staged staged;
  private transient @Nullable Bundle bundle;

  DraftFn(Staged staged) {
    super(staged.node());
    this.staged = staged;
  }

  @Override
  protected void process(Batch batch, Outputs<Batch> out) throws IOException {
    if (bundle == null) {
      bundle = new Bundle();
    }
    bundle.add(batch, out);
  }

  @Override
  protected void finish(Outputs<Batch> out) throws IOException {
    if (bundle != null) {
      bundle.finish(out);
      bundle = null;
    }
  }

  /** After a failed bundle. Its part has no receipt, and so is never published. */
  @Teardown
  public void tearDown() throws IOException {
    if (bundle != null && bundle.part != null) {
      bundle.part.close();
    }
  }

  private final class Bundle {
    private final List<Batch> first = new ArrayList<>();
    private long firstBytes;
    private final Map<String, Field> fields = new HashMap<>();
    private final Set<String> decided = new HashSet<>();
    private Schema schema = Schema.OPEN;
    private @Nullable PartFile part;

    void add(Batch batch, Outputs<Batch> out) throws IOException {
      if (!schema.open()) {
        write(batch, out);
        return;
      }
      first.add(batch);
      firstBytes += SpillFn.footprint(batch);
      if (firstBytes >= FIRST_BYTES) {
        chooseSchema();
        for (Batch held : first) {
          write(held, out);
        }
        first.clear();
      }
    }

    void finish(Outputs<Batch> out) throws IOException {
      first.forEach(out::emit);
      if (part != null) {
        StagedPart done = part.finish(staged.layout().partitioning().fixedFolder());
        if (done.rows() > 0) {
          out.receipt(new Draft(done.whole(), schema));
        }
      }
    }

    private void chooseSchema() {
      SchemaEvidence evidence = new SchemaEvidence();
      first.forEach(evidence::add);
      schema = evidence.schema(staged.planned());
      schema.fields().forEach(field -> fields.put(Field.key(field.name()), field));
      staged.planned().fields().stream()
          .filter(field -> field.type().isDetermined())
          .forEach(field -> decided.add(Field.key(field.name())));
    }

    private void write(Batch batch, Outputs<Batch> out) throws IOException {
      Rejects rejects = new Rejects(batch);
      Batch conformed = fits(batch) ? Conform.batch(batch, schema, rejects) : null;
      if (conformed == null || rejects.size() > 0) {
        out.emit(batch);
        return;
      }
      if (part == null) {
        part = new PartFile(staged.newFile(), staged.layout().format(), schema);
      }
      part.write(conformed, rejects);
      if (rejects.size() > 0) {
        // The settled types may hold them. If not, their error records show those.
        out.emit(
            batch.select(IntStream.range(0, batch.size()).filter(rejects::contains).toArray()));
      }
    }

    private boolean fits(Batch batch) {
      for (int i = 0; i < batch.schema().size(); i++) {
        String key = Field.key(batch.schema().field(i).name());
        Field field = fields.get(key);
        if (field == null || !(decided.contains(key) || keepsItsType(batch.column(i), field))) {
          return false;
        }
      }
      return batch.size() > 0 && schema.size() > 0;
    }
  }

  /** Whether the part would give back the same values. A 1 among fractions would become 1.0. */
  private static boolean keepsItsType(Column column, Field field) {
    boolean uniform = !(ObjectColumn.asTextIfJson(column) instanceof ObjectColumn);
    return (uniform && column.type().equals(field.type()))
        || IntStream.range(0, column.size()).allMatch(column::isNull);
  }
}
