package dev.winnow.io.file;

import com.google.common.io.CountingOutputStream;
import dev.winnow.beam.AccountingFn;
import dev.winnow.beam.Outputs;
import dev.winnow.beam.Receipt;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.location.Location;
import java.io.BufferedOutputStream;
import java.io.IOException;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Stages each part of a {@link DraftFn}: as it is if it has the settled schema, or else widened.
 */
final class RefitFn extends AccountingFn<KV<String, Receipt>, Void> {
  private final Staged staged;
  private final PCollectionView<Schema> settled;

  RefitFn(Staged staged, PCollectionView<Schema> settled) {
    super(staged.node());
    this.staged = staged;
    this.settled = settled;
  }

  @Override
  protected void process(KV<String, Receipt> receipt, Outputs<Void> out) throws IOException {
    DraftFn.Draft draft = (DraftFn.Draft) receipt.getValue().content();
    Schema schema = out.sideInput(settled);
    staged.layout().check(schema, staged.earlier());
    StagedPart part = draft.schema().equals(schema) ? draft.part() : refit(draft.part(), schema);
    out.receipt(part);
    out.tally().add(Tally.Scope.of(node()), Tally.IN, part.rows());
    out.tally().add(Tally.Scope.of(node()), Tally.OUT, part.rows());
  }

  /** The draft stays for a retry, until all staging is removed. */
  private StagedPart refit(StagedPart draft, Schema schema) throws IOException {
    Location file = staged.newFile();
    CountingOutputStream stream =
        new CountingOutputStream(new BufferedOutputStream(file.create(), 1 << 18));
    try (stream) {
      ((DraftFormat) staged.layout().format())
          .refit(new InputFile(draft.file(), draft.bytes(), 0), schema, stream);
    }
    return new StagedPart(file, draft.partition(), draft.rows(), stream.getCount(), draft.blocks())
        .whole();
  }
}
