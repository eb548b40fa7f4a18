package dev.winnow.io.file.text;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.ImmutableLongArray;
import dev.winnow.data.Origins;
import dev.winnow.data.TextColumn;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a scan found in one chunk of a file, on the guess that no quoted field spans its start.
 * Chunks are surveyed in parallel; {@link #resolve} then follows the true record starts from the
 * top of the file, which also gives every chunk its line number.
 *
 * @param starts the offsets of the first few records
 * @param lines the lines of those within the scan
 * @param exit the offset after the chunk's last record, and its line within the scan
 */
record Survey(
    LineSplit chunk, ImmutableLongArray starts, ImmutableLongArray lines, long exit, long exitLine)
    implements Serializable {
  /** A wrong guess nearly always meets the true records within a few lines. */
  private static final int STARTS_KEPT = 64;

  static Survey of(LineSplit chunk) throws IOException {
    boolean first = chunk.start() == 0;
    LineSplit all = withBlankLines(chunk).from(first ? 0 : chunk.start() - 1, 0);
    ImmutableLongArray.Builder starts = ImmutableLongArray.builder();
    ImmutableLongArray.Builder lines = ImmutableLongArray.builder();
    try (LineScanner scanner = all.scanner()) {
      if (first) {
        starts.add(0);
        lines.add(0);
      } else {
        scanner.skipFirstLine();
      }
      int kept = 0;
      while (kept < STARTS_KEPT && scanner.next()) {
        TextColumn records = scanner.records();
        Origins origins = scanner.origins();
        for (int row = 0; row < records.size() && kept < STARTS_KEPT; row++, kept++) {
          starts.add(scanner.offsetOf(records.start(row)));
          lines.add(origins.line(row));
        }
      }
      if (!chunk.isLast()) {
        scanner.skipRest();
      }
      return new Survey(chunk, starts.build(), lines.build(), scanner.offset(), scanner.line());
    }
  }

  /** Splits that start at true record starts, from the surveys of all chunks of one file. */
  static List<LineSplit> resolve(Iterable<Survey> surveys) throws IOException {
    List<LineSplit> splits = new ArrayList<>();
    long offset = 0;
    long line = 1;
    for (Survey survey :
        ImmutableList.sortedCopyOf(Comparator.comparingLong(s -> s.chunk.start()), surveys)) {
      if (offset >= survey.chunk.end()) {
        continue;
      }
      LineSplit split = survey.chunk.from(offset, line);
      splits.add(split);
      if (split.isLast()) {
        break;
      }
      int met = survey.starts.indexOf(offset);
      if (met >= 0) {
        line += survey.exitLine - survey.lines.get(met);
        offset = survey.exit;
        continue;
      }
      try (LineScanner scanner = split.scanner()) {
        scanner.skipRest();
        line = scanner.line();
        offset = scanner.offset();
      }
    }
    return splits;
  }

  /** The true start of a chunk may be a blank line, which must then be among the starts. */
  private static LineSplit withBlankLines(LineSplit chunk) {
    LineSyntax syntax = chunk.syntax().withBlankLines();
    return new LineSplit(chunk.reader(), syntax, chunk.start(), chunk.end(), chunk.line());
  }
}
