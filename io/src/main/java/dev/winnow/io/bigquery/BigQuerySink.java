package dev.winnow.io.bigquery;

import com.google.api.services.bigquery.model.Dataset;
import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Ledger;
import dev.winnow.beam.Outputs;
import dev.winnow.data.Schema;
import dev.winnow.io.settings.Settings;
import dev.winnow.io.sink.Committer;
import dev.winnow.io.sink.Sink;
import dev.winnow.io.sink.StageRequest;
import dev.winnow.io.source.Source;
import dev.winnow.location.Location;
import dev.winnow.text.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * A BigQuery table. Every row is checked against the table, BigQueryIO writes those that fit to a
 * staging table, and one query job publishes them.
 */
public final class BigQuerySink implements Sink {
  private final Warehouse warehouse;
  private final TableName name;
  private final WriteOptions options;
  private final Supplier<Target> target = Suppliers.memoize(this::lookUp);

  private BigQuerySink(Settings settings) {
    name = TableName.parse(settings.text("uri"));
    options = WriteOptions.of(settings);
    warehouse = Warehouse.of(settings, name.project());
  }

  public static Sink open(Settings settings) {
    return new BigQuerySink(settings);
  }

  @Override
  public String describe() {
    return name.uri();
  }

  @Override
  public boolean replacesInputOf(Source source) {
    return options.replaces() && source.describe().equals(describe());
  }

  @Override
  public boolean usesBeamConnector() {
    return true;
  }

  @Override
  public List<Problem> check(Schema planned) {
    if (options.tempLocation() != null) {
      var unused = loadable(options.tempLocation());
    }
    return new SchemaCheck(planned, target.get()).beforeRun();
  }

  @Override
  public Committer stage(Ledger ledger, StageRequest request) {
    String node = request.node();
    Warehouse connected = warehouse.with(ledger.pipeline().getOptions());
    StagingTable staging = new StagingTable(connected, target.get(), request.run(), node);
    LoadFiles files =
        options.streams()
            ? null
            : LoadFiles.in(tempLocation(ledger.pipeline()), request.run(), staging);
    PCollection<byte[]> rows = encode(ledger, request, staging);
    BigQueryIO.Write<byte[]> write =
        BigQueryIO.<byte[]>write()
            .to(staging)
            .withCreateDisposition(BigQueryIO.Write.CreateDisposition.CREATE_NEVER)
            .withWriteDisposition(BigQueryIO.Write.WriteDisposition.WRITE_APPEND)
            .withoutValidation()
            .withTestServices(connected.provider().services());
    PCollection<?> staged =
        files == null
            ? WriteStreams.stage(ledger, node, rows, write, staging)
            : LoadJobs.stage(node, rows, write, connected, files.folder());
    await(ledger, node, staged);
    return new TableCommitter(node, request.planned(), connected, target.get(), staging, files);
  }

  private PCollection<byte[]> encode(Ledger ledger, StageRequest request, StagingTable staging) {
    EncodeFn encode = new EncodeFn(request.node(), target.get(), staging);
    return ledger
        .apply(request.node() + "/Check", request.allRows(), encode, ByteArrayCoder.of(), List.of())
        .main();
  }

  /** The commit waits for every step that could give it a receipt. */
  private static <T> void await(Ledger ledger, String node, PCollection<T> staged) {
    var unused =
        ledger.applyWithoutErrors(node + "/Staged", staged, new AwaitFn<>(node), VoidCoder.of());
  }

  private Target lookUp() {
    Optional<Dataset> dataset = warehouse.lookUp(name.toString(), () -> warehouse.dataset(name));
    TableInfo existing =
        warehouse
            .lookUp(name.toString(), () -> warehouse.table(name))
            .map(TableInfo::of)
            .orElse(null);
    String location = dataset.map(Dataset::getLocation).orElse(options.location());
    Target found = new Target(name, options, existing, location);
    if (dataset.isEmpty() && location == null) {
      throw found.refusal(
          "there is no dataset " + name.dataset(),
          "Create it, or state its location for Winnow to create it.");
    }
    if (options.location() != null && !options.location().equalsIgnoreCase(location)) {
      throw found.refusal("its dataset is in " + location, "Leave out location.");
    }
    if (existing != null) {
      found.refuseUnless(existing);
    }
    return found;
  }

  private Location tempLocation(Pipeline pipeline) {
    if (options.tempLocation() != null) {
      return options.tempLocation();
    }
    String general = pipeline.getOptions().getTempLocation();
    return loadable(Strings.isNullOrEmpty(general) ? null : Location.of(general));
  }

  private Location loadable(@Nullable Location folder) {
    if (folder == null || !warehouse.provider().loadsFrom(folder)) {
      throw target
          .get()
          .refusal(
              "load jobs need a folder on Cloud Storage"
                  + (folder == null ? "" : ", which " + folder + " is not"),
              "Give --tempLocation=gs://BUCKET/FOLDER, or state method: storage.");
    }
    return folder;
  }

  private static final class AwaitFn<T> extends AccountingFn<T, Void> {
    AwaitFn(String node) {
      super(node);
    }

    @Override
    protected void process(T staged, Outputs<Void> out) {}
  }
}
