package dev.winnow.io.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.winnow.beam.Spill;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.LongColumn;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Type;
import dev.winnow.location.Location;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Keys that are dealt out to several files. */
public class LatestRowsTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void onlyTheLastRowOfEachKeyStays() throws IOException {
    int rows = 260_000;
    Column keys =
        LongColumn.of(Type.LONG, LongStream.range(0, rows).map(row -> row % 1000).toArray());
    Spill.Piece piece;
    try (Spill spill = new Spill(Location.of(temporary.newFile().getPath()))) {
      piece =
          spill.add(
              Batch.of(List.of("k"), List.of(keys), Origins.numbered("", 1, rows), Position.FIRST));
    }
    BitSet replaced =
        LatestRows.replaced(
            List.of("k"), List.of(), List.of(piece), batch -> batch, RowAges.NONE, unused -> {});
    assertThat(List.of(replaced.cardinality(), replaced.length())).containsOnly(rows - 1000);
  }
}
