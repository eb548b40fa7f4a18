package dev.winnow.beam;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import dev.winnow.data.Batch;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.Position;
import dev.winnow.data.Rejects;
import dev.winnow.data.Schema;
import dev.winnow.data.SchemaEvidence;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** The rows that leave a source or step, and what is known of their schema. */
public final class Flow {
  private final String node;
  private final Feed feed;
  private final Schema schema;
  private final @Nullable PCollection<SchemaEvidence> evidence;
  private @Nullable PCollectionView<Schema> united;
  private @Nullable Settled settled;

  /**
   * Batches that all have one schema. If the data decided it, there is at least one batch, and the
   * schema is a side input too.
   */
  public record Settled(PCollection<Batch> batches, @Nullable PCollectionView<Schema> schema) {}

  /**
   * Rows of the planned schema. Unless that is determined, each batch may have its own columns and
   * types.
   *
   * @param evidence of those, if the step that made the rows has collected it
   */
  public Flow(
      String node,
      PCollection<Batch> batches,
      Schema planned,
      @Nullable PCollection<SchemaEvidence> evidence) {
    this.node = node;
    this.feed = Feed.of(batches);
    this.schema = planned;
    this.evidence = evidence;
  }

  /** Rows that need not be in the graph yet, if their schema is determined. */
  public Flow(String node, Feed rows, Schema planned) {
    this.node = node;
    this.feed = planned.isDetermined() ? rows : Feed.of(rows.batches());
    this.schema = planned;
    this.evidence = null;
  }

  public Schema schema() {
    return schema;
  }

  /** The batches as they were made, in which a value still has its own type. */
  public PCollection<Batch> unsettled() {
    return feed.batches();
  }

  /** The {@link #unsettled} batches, for a step that may have side inputs. */
  public Feed unsettledFeed() {
    return feed;
  }

  /** The {@link #settled} batches, for a step that may have side inputs. */
  public Feed feed(Ledger ledger) {
    return schema.isDetermined() ? feed : Feed.of(settled(ledger).batches());
  }

  /** The batches in the union of all their schemas, which takes a pass over them if need be. */
  public Settled settled(Ledger ledger) {
    if (settled == null) {
      settled =
          schema.isDetermined() ? new Settled(unsettled(), null) : settle(ledger, unsettled());
    }
    return settled;
  }

  /** Whether the data decides the schema, and no batches wait for that yet. */
  public boolean awaitsSchema() {
    return !schema.isDetermined() && united == null;
  }

  /**
   * Settles only some of the rows, while the flow {@link #awaitsSchema}. The union of all types
   * must hold the others.
   */
  public Settled settleRest(Ledger ledger, PCollection<Batch> rest) {
    checkState(awaitsSchema(), "The rows are settled already");
    return settle(ledger, rest);
  }

  /**
   * The rows of all flows, one flow after another, by column name, in the {@link #unionSchema}.
   *
   * @param sourceNumbers a bound on {@link Position#source} in all flows
   */
  public static Flow union(Ledger ledger, String node, List<Flow> flows, int sourceNumbers) {
    if (flows.size() == 1) {
      return flows.get(0);
    }
    Schema schema = unionSchema(Lists.transform(flows, Flow::schema));
    List<PCollection<Batch>> placed = new ArrayList<>();
    for (Flow flow : flows) {
      PlaceFn place = new PlaceFn(placed.size() * sourceNumbers);
      String name = node + "/Place " + (placed.size() + 1);
      placed.add(
          flow.settled(ledger).batches().apply(name, ParDo.of(place)).setCoder(BatchCoder.of()));
    }
    PCollection<Batch> all =
        PCollectionList.of(placed).apply(node + "/Union", Flatten.pCollections());
    Flow mixed = new Flow(node, all, schema, null);
    if (!schema.isDetermined()) {
      return new Flow(node + " union", mixed.settled(ledger).batches(), schema, null);
    }
    ConformFn align = new ConformFn(node, schema, null, true);
    return new Flow(
        node,
        ledger.apply(node + "/Align", all, align, BatchCoder.of(), List.of()).main(),
        schema,
        null);
  }

  /** All columns of the schemas. The data decides the type of one on which they disagree. */
  public static Schema unionSchema(List<Schema> schemas) {
    if (schemas.size() == 1) {
      return schemas.get(0);
    }
    boolean open = schemas.stream().anyMatch(Schema::open);
    Map<String, Field> fields = new LinkedHashMap<>();
    for (Schema schema : schemas) {
      for (Field field : schema.fields()) {
        fields.merge(
            Field.key(field.name()),
            new Field(field.name(), open ? Type.ANY : field.type()),
            (a, b) -> a.type().equals(b.type()) ? a : new Field(a.name(), Type.ANY));
      }
    }
    return new Schema(List.copyOf(fields.values()), open);
  }

  private Settled settle(Ledger ledger, PCollection<Batch> batches) {
    // A row that does not fit is an error of the step, however many take its rows.
    boolean first = united == null;
    String name = first ? node : node + "/Again";
    if (united == null) {
      united = unite(ledger);
    }
    PCollection<Batch> empty =
        ledger.create(name + "/Empty batch", List.of(Batch.empty(Schema.of())), BatchCoder.of());
    PCollection<Batch> all =
        PCollectionList.of(batches).and(empty).apply(name + "/With empty", Flatten.pCollections());
    ConformFn conform = new ConformFn(node, schema, united, first);
    return new Settled(
        ledger.apply(name + "/Conform", all, conform, BatchCoder.of(), List.of(united)).main(),
        united);
  }

  private PCollectionView<Schema> unite(Ledger ledger) {
    PCollection<SchemaEvidence> seen =
        evidence != null
            ? evidence
            : ledger
                .applyWithoutErrors(
                    node + "/Observe", unsettled(), new ObserveFn(node), VoidCoder.of())
                .evidence();
    return seen.apply(
        node + "/Unite schemas", Combine.globally(new Unite(schema)).asSingletonView());
  }

  private static final class PlaceFn extends DoFn<Batch, Batch> {
    private final int firstSource;

    PlaceFn(int firstSource) {
      this.firstSource = firstSource;
    }

    @ProcessElement
    public void processElement(ProcessContext context) {
      Position old = context.element().position();
      Position placed =
          new Position(firstSource + old.source(), old.input(), old.offset(), old.part());
      context.output(context.element().at(placed));
    }
  }

  private static final class ObserveFn extends AccountingFn<Batch, Void> {
    ObserveFn(String node) {
      super(node);
    }

    @Override
    protected void process(Batch batch, Outputs<Void> out) {
      out.evidence().add(batch);
    }
  }

  private static final class ConformFn extends AccountingFn<Batch, Batch> {
    private final @Nullable PCollectionView<Schema> view;
    private final boolean reports;
    private Schema schema;

    ConformFn(
        String node, Schema planned, @Nullable PCollectionView<Schema> view, boolean reports) {
      super(node);
      this.schema = planned;
      this.view = view;
      this.reports = reports;
    }

    @Override
    protected void process(Batch batch, Outputs<Batch> out) {
      if (view != null && !schema.isDetermined()) {
        schema = out.sideInput(view);
      }
      Rejects rejects = new Rejects(batch);
      out.emit(Conform.batch(batch, schema, rejects));
      if (!reports) {
        return;
      }
      out.errors(rejects);
      out.tally().add(Tally.Scope.of(node()), Tally.ERRORS, rejects.size());
      out.tally().add(Tally.Scope.of(node()), Tally.OUT, -rejects.size());
    }
  }

  private static final class Unite
      extends Combine.CombineFn<SchemaEvidence, SchemaEvidence, Schema> {
    private final Schema planned;

    Unite(Schema planned) {
      this.planned = planned;
    }

    @Override
    public SchemaEvidence createAccumulator() {
      return new SchemaEvidence();
    }

    @Override
    public SchemaEvidence addInput(SchemaEvidence all, SchemaEvidence more) {
      all.merge(more);
      return all;
    }

    @Override
    public SchemaEvidence mergeAccumulators(Iterable<SchemaEvidence> parts) {
      SchemaEvidence all = new SchemaEvidence();
      parts.forEach(all::merge);
      return all;
    }

    @Override
    public Schema extractOutput(SchemaEvidence all) {
      return all.schema(planned);
    }
  }
}
