package dev.winnow.io.file;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.winnow.beam.BatchCoder;
import dev.winnow.beam.Flow;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Receipt;
import dev.winnow.beam.Spill;
import dev.winnow.data.Batch;
import dev.winnow.data.Field;
import dev.winnow.data.Schema;
import dev.winnow.data.Type;
import dev.winnow.io.sink.Committer;
import dev.winnow.io.sink.RunId;
import dev.winnow.io.sink.Sink;
import dev.winnow.io.sink.StageRequest;
import dev.winnow.io.source.Source;
import dev.winnow.location.Location;
import dev.winnow.text.InvalidInputException;
import dev.winnow.text.Problem;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/**
 * One file in input order, or a folder of parts with a {@link Manifest}. Each bundle writes a part
 * if those can be published or joined as they are. Otherwise it spills its rows, and a second step
 * writes each part from the pieces that belong in it.
 */
public final class FileSink implements Sink {
  /** What the target is. */
  public enum Shape {
    FILE,
    FOLDER
  }

  /** Entries for the manifest, which depend on what the run found. */
  public interface State extends Serializable {
    State NONE = receipts -> Map.of();

    Map<String, String> entries(List<Receipt> receipts) throws IOException;
  }

  static final String STAGING = ".winnow";

  private final Location target;
  private final Shape shape;
  private final Layout layout;
  private final @Nullable Function<List<InputFile>, Source> reader;
  private final State state;

  /** A sink that replaces its target. */
  public FileSink(Location target, Shape shape, OutputFormat format) {
    this(target, shape, Layout.plain(format), null, State.NONE);
  }

  /**
   * A sink with any layout.
   *
   * @param reader reads its earlier files; null if they cannot be checked and are only copied
   */
  public FileSink(
      Location target,
      Shape shape,
      Layout layout,
      @Nullable Function<List<InputFile>, Source> reader) {
    this(target, shape, layout, reader, State.NONE);
  }

  private FileSink(
      Location target,
      Shape shape,
      Layout layout,
      @Nullable Function<List<InputFile>, Source> reader,
      State state) {
    try {
      // A link to the target stays a link, and staging lies on the target's own file system.
      this.target = target.canonical();
    } catch (IOException e) {
      throw target.unreadable(e);
    }
    this.shape = shape;
    this.layout = layout;
    this.reader = reader;
    this.state = state;
  }

  public Shape shape() {
    return shape;
  }

  /** Whether earlier rows stay, as with {@code mode: append} or {@code key}. */
  public boolean keepsEarlierRows() {
    return layout.keepsEarlier();
  }

  /** The {@link #state} of the sink at that folder. */
  public static Map<String, String> stateOf(Location folder) throws IOException {
    Manifest manifest = new Markers().of(folder);
    return manifest == null ? Map.of() : manifest.state();
  }

  /** What earlier runs stored with {@link #withState}. */
  public Map<String, String> state() {
    Manifest manifest = manifest();
    return manifest == null ? Map.of() : manifest.state();
  }

  /**
   * This sink, storing the entries in the same step that publishes its rows, also if there are
   * none. Other entries stay unless the run replaces all earlier rows.
   *
   * @throws InvalidInputException if it is a single file, which has no manifest
   */
  public FileSink withState(Map<String, String> entries) {
    Map<String, String> copy = ImmutableMap.copyOf(entries);
    return withState(receipts -> copy);
  }

  /** The same with entries that the run decides. */
  public FileSink withState(State entries) {
    if (shape == Shape.FILE) {
      throw refusal("a single file cannot record what it already holds", "Write to a folder.");
    }
    return new FileSink(target, shape, layout, reader, entries);
  }

  @Override
  public String describe() {
    return shape == Shape.FOLDER ? target + "/" : target.path();
  }

  @Override
  public Location location() {
    return target;
  }

  @Override
  public List<Problem> check(Schema planned) {
    if (target.isBucket()) {
      throw refusal("it is a whole bucket", "Name a folder in it, as " + target + "/out/.");
    }
    File local = new File(target.path());
    if (target.isLocal()
        && local.exists()
        && !(shape == Shape.FILE ? local.isFile() : local.isDirectory())) {
      String wanted = shape == Shape.FILE ? "a plain file" : "a folder";
      throw refusal("it exists and is not " + wanted, "Remove it or choose another name.");
    }
    try {
      // Fails now, and not after the work, if a bucket is missing or closed to this account.
      var unused = target.isLocal() ? null : stagingRoot().listWithin();
    } catch (IOException e) {
      throw refusal(target.reason(e), "");
    }
    layout.check(planned, earlierSchema());
    EarlierRows rewritten = earlierRows();
    if (rewritten != null && rewritten.schema() != null && planned.isDetermined()) {
      Schema stored =
          layout.format().renames() ? PortableNames.rename(Batch.empty(planned)).schema() : planned;
      var unused = layout.united(stored, rewritten.schema());
    }
    List<Problem> warnings = new ArrayList<>(layout.warnings(planned));
    try {
      if (shape == Shape.FOLDER) {
        warnings.addAll(new Strangers(target, layout.format()).check());
      }
    } catch (IOException e) {
      throw refusal(target.reason(e), "");
    }
    return warnings;
  }

  @Override
  public boolean mixesWith(Location file) {
    return shape == Shape.FOLDER && new Strangers(target, layout.format()).looksLikePart(file);
  }

  /** The columns that added rows must have; null if any will do. Text leaves their types open. */
  public @Nullable Schema storedSchema() {
    EarlierRows rewritten = earlierRows();
    Schema stored = rewritten == null ? earlierSchema() : rewritten.schema();
    if (stored == null || stored.size() == 0) {
      return null;
    }
    return switch (layout.format().columns()) {
      case TYPED -> stored;
      case FIXED -> Schema.of(stored.names(), Type.ANY);
      case FREE -> null;
    };
  }

  @Override
  public @Nullable String stamp() throws IOException {
    return shape == Shape.FOLDER ? null : target.hash();
  }

  @Override
  public Closeable claim() {
    return target.isLocal() ? LocalClaim.take(Path.of(stagingRoot().path()), target) : () -> {};
  }

  @Override
  public Committer stage(Ledger ledger, String node, RunId run, Flow rows) {
    Schema planned = rows.schema();
    boolean drafts =
        rows.awaitsSchema()
            && shape == Shape.FOLDER
            && layout.format() instanceof DraftFormat
            && writesPartsAtOnce()
            && planned.fields().stream().noneMatch(Field::required);
    if (!drafts) {
      return Sink.super.stage(ledger, node, run, rows);
    }
    Revision basis = basis();
    Staged staged = staged(node, run, planned);
    Ledger.Applied<Batch> drafted =
        ledger.applyWithoutErrors(
            node + "/Draft", rows.unsettled(), new DraftFn(staged), BatchCoder.of());
    Flow.Settled rest = rows.settleRest(ledger, drafted.main());
    PCollectionView<Schema> schema = requireNonNull(rest.schema());
    var unused =
        ledger.applyWithoutErrors(
            node + "/Refit",
            drafted.receipts(),
            new RefitFn(staged, schema),
            VoidCoder.of(),
            List.of(schema));
    return stage(ledger, new StageRequest(node, run, List.of(rest), planned), staged, basis);
  }

  @Override
  public Committer stage(Ledger ledger, StageRequest request) {
    // Before anything that the run builds on is read.
    Revision basis = basis();
    return stage(ledger, request, staged(request.node(), request.run(), request.planned()), basis);
  }

  private Committer stage(
      Ledger ledger, StageRequest request, Staged staged, @Nullable Revision basis) {
    EarlierRows rewritten = earlierRows();
    boolean direct = rewritten == null && writesPartsAtOnce();
    var pieces = PCollectionList.<KV<SpillFn.Destination, Spill.Piece>>empty(ledger.pipeline());
    for (int i = 0; i < request.rows().size(); i++) {
      String name = request.node() + "/Stage" + (i == 0 ? "" : " " + (i + 1));
      PCollection<Batch> rows = request.rows().get(i).batches();
      if (direct) {
        var unused = ledger.apply(name, rows, new StageFn(staged), VoidCoder.of(), List.of());
      } else {
        var coder =
            KvCoder.of(SpillFn.Destination.coder(), SerializableCoder.of(Spill.Piece.class));
        pieces = pieces.and(ledger.apply(name, rows, new SpillFn(staged), coder, List.of()).main());
      }
    }
    if (pieces.size() > 0) {
      var all =
          pieces.size() == 1
              ? pieces.get(0)
              : pieces.apply(request.node() + "/Pieces", Flatten.pCollections());
      var unused =
          ledger.apply(
              request.node() + "/Assemble",
              all.apply(request.node() + "/Group", new PieceGroups()),
              new AssembleFn(staged, rewritten),
              VoidCoder.of(),
              List.of());
    }
    return shape == Shape.FOLDER
        ? new FolderCommitter(staged, target, state, basis)
        : new SingleFileCommitter(staged, basis == null ? Revision.any(target) : basis);
  }

  private Staged staged(String node, RunId run, Schema planned) {
    return new Staged(
        node,
        run,
        stagingRoot().child(run.text()),
        layout.startingAt(run.start()),
        planned,
        earlierSchema(),
        ages());
  }

  /** Whether a bundle's rows can be published or joined as they come. */
  private boolean writesPartsAtOnce() {
    return layout.key().isEmpty()
        && !layout.partitioning().dependsOnRows()
        && (shape == Shape.FOLDER || layout.format() instanceof BlockFormat);
  }

  /** What no other run may change before this one commits. Parts can be appended to anything. */
  private @Nullable Revision basis() {
    boolean onlyAdds = shape == Shape.FOLDER && layout.key().isEmpty() && state.equals(State.NONE);
    if (!layout.keepsEarlier() || onlyAdds) {
      return null;
    }
    try {
      return Revision.of(shape == Shape.FOLDER ? target.child(Manifest.NAME) : target);
    } catch (IOException e) {
      throw refusal(target.reason(e), "");
    }
  }

  private RowAges ages() {
    try {
      if (layout.key().isEmpty() || !layout.keepsEarlier()) {
        return RowAges.parse("", layout.windowEnd());
      }
      if (shape == Shape.FILE && target.isFile()) {
        return new AgeNotes(target).read(layout.windowEnd());
      }
      return RowAges.parse(state().getOrDefault(RowAges.STATE, ""), layout.windowEnd());
    } catch (IOException e) {
      throw refusal(target.reason(e), "");
    }
  }

  /** The columns of a folder's rows that stay, once it is clear that they are arranged alike. */
  private @Nullable Schema earlierSchema() {
    Manifest earlier = manifest();
    if (earlier != null && layout.conflictsWith(earlier)) {
      throw refusal(
          "it was written as (%s), and this sink writes (%s)"
              .formatted(earlier.layout(), Manifest.Arrangement.of(layout)),
          "Use the same settings, or write somewhere else.");
    }
    return earlier != null && layout.keepsEarlier() ? earlier.schemaOfRows() : null;
  }

  /** The rows that have to be written again: those of a single file or a stored table. */
  private @Nullable EarlierRows earlierRows() {
    if (!layout.keepsEarlier() || (shape == Shape.FOLDER && layout.key().isEmpty())) {
      return null;
    }
    try {
      List<InputFile> files;
      if (shape == Shape.FOLDER) {
        files = earlierSchema() == null ? List.of() : InputFiles.find(target);
      } else {
        files =
            target.isFile() && size() > 0 ? List.of(new InputFile(target, size(), 0)) : List.of();
      }
      if (files.isEmpty()) {
        return null;
      }
      return reader == null
          ? new EarlierRows(List.of(target), List.of(), null)
          : EarlierRows.of(reader.apply(files));
    } catch (IOException e) {
      throw target.unreadable(e);
    }
  }

  private long size() throws IOException {
    return target.isLocal() ? Files.size(Path.of(target.path())) : target.match().get(0).size();
  }

  private @Nullable Manifest manifest() {
    try {
      Manifest manifest = shape == Shape.FOLDER ? new Markers().of(target) : null;
      if (shape == Shape.FOLDER && manifest == null && target.child(Manifest.NAME).isFile()) {
        throw refusal("it holds another tool's output", "Choose another folder.");
      }
      return manifest;
    } catch (IOException e) {
      throw refusal(target.reason(e), "");
    }
  }

  private Location stagingRoot() {
    return shape == Shape.FOLDER
        ? target.child(STAGING)
        : target.parent().child("." + target.name() + STAGING);
  }

  private InvalidInputException refusal(String cause, String remedy) {
    return new InvalidInputException(
        "INVALID_OUTPUT", "Cannot write " + target + ": " + cause, remedy);
  }
}
