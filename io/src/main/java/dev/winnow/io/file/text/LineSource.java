package dev.winnow.io.file.text;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import com.google.common.collect.ImmutableList;
import dev.winnow.beam.Ledger;
import dev.winnow.data.Schema;
import dev.winnow.io.file.FileSource;
import dev.winnow.io.file.InputFile;
import dev.winnow.io.source.ReadRequest;
import dev.winnow.io.source.Split;
import dev.winnow.io.source.Splits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** Files of line-based records. A large file is read in parallel, after a {@link Survey}. */
public final class LineSource extends FileSource {
  /**
   * How one file is read.
   *
   * @param firstLine records before it are a title or a header
   */
  public record Layout(LineSyntax syntax, RecordDecoder decoder, long firstLine) {}

  private final ImmutableList<Layout> layouts;

  /** A source with a layout for each file. */
  public LineSource(String format, List<InputFile> files, Schema schema, List<Layout> layouts) {
    super(format, files, schema);
    this.layouts = ImmutableList.copyOf(layouts);
  }

  /** Files that are all read alike. */
  public LineSource(String format, List<InputFile> files, Schema schema, Layout layout) {
    this(format, files, schema, Collections.nCopies(files.size(), layout));
  }

  @Override
  public Split whole(InputFile file, ReadRequest request) {
    return chunk(file, request, 0, Long.MAX_VALUE);
  }

  @Override
  public PCollection<Split> splits(Ledger ledger, ReadRequest request) {
    List<LineSplit> chunks = chunks(request);
    if (chunks.size() == inputFiles().size()) {
      return super.splits(ledger, request);
    }
    String node = request.node();
    Map<Boolean, List<LineSplit>> byWhole =
        chunks.stream().collect(partitioningBy(each -> each.start() == 0 && each.isLast()));
    List<Split> whole = List.copyOf(requireNonNull(byWhole.get(true)));
    PCollection<Split> surveyed =
        surveyed(ledger, node + "/Large files", requireNonNull(byWhole.get(false)));
    if (whole.isEmpty()) {
      return surveyed;
    }
    return PCollectionList.of(surveyed)
        .and(Splits.spread(ledger, request, whole, estimatedBytes()))
        .apply(node + "/All files", Flatten.pCollections());
  }

  private static PCollection<Split> surveyed(Ledger ledger, String node, List<LineSplit> chunks) {
    PCollection<LineSplit> listed =
        ledger.create(node + "/List", chunks, SerializableCoder.of(LineSplit.class));
    PCollection<Split> splits =
        Ledger.spread(node + "/Spread chunks", listed)
            .apply(node + "/Survey", ParDo.of(new SurveyFn()))
            .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(Survey.class)))
            .apply(node + "/By file", GroupByKey.create())
            .apply(node + "/Find record starts", ParDo.of(new ResolveFn()))
            .setCoder(Splits.coder());
    return Ledger.spread(node + "/Spread", splits);
  }

  /** The files cut at even offsets, which may lie within records. */
  List<LineSplit> chunks(ReadRequest request) {
    List<LineSplit> chunks = new ArrayList<>();
    for (InputFile file : inputFiles()) {
      long[] cuts = file.cuts(request.splitBytes());
      if (cuts.length > 1 && !inspect(file, layouts.get(file.index()).syntax::canSplit)) {
        cuts = new long[] {0};
      }
      for (int i = 0; i < cuts.length; i++) {
        chunks.add(
            chunk(file, request, cuts[i], i + 1 < cuts.length ? cuts[i + 1] : Long.MAX_VALUE));
      }
    }
    return chunks;
  }

  private LineSplit chunk(InputFile file, ReadRequest request, long start, long end) {
    Layout layout = layouts.get(file.index());
    RecordReader reader = RecordReader.of(file, request, layout.decoder, layout.firstLine);
    return new LineSplit(reader, layout.syntax, start, end, 1);
  }

  private static final class SurveyFn extends DoFn<LineSplit, KV<Integer, Survey>> {
    @ProcessElement
    public void processElement(ProcessContext context) throws IOException {
      context.output(
          KV.of(context.element().reader().file().index(), Survey.of(context.element())));
    }
  }

  private static final class ResolveFn extends DoFn<KV<Integer, Iterable<Survey>>, Split> {
    @ProcessElement
    public void processElement(ProcessContext context) throws IOException {
      Survey.resolve(context.element().getValue()).forEach(context::output);
    }
  }
}
