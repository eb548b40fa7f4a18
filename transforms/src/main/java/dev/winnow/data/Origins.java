package dev.winnow.data;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where each row of a batch came from. */
public final class Origins {
  private final List<String> sources;
  private final int @Nullable [] sourceOfRow;

  /** Null for that many consecutive lines from the first. */
  private final long @Nullable [] lines;

  private final long firstLine;
  private final int count;

  /** The rows of {@code lines} that are meant; null for all. */
  private final int @Nullable [] picked;

  /**
   * Wraps the arrays, which nobody may change afterwards.
   *
   * @param sources the names of the files or tables
   * @param sourceOfRow each row's index into {@code sources}; null if there is only one
   * @param lines each row's line or record number, from 1; 0 if it has none
   */
  public Origins(List<String> sources, int @Nullable [] sourceOfRow, long[] lines) {
    this(sources, sourceOfRow, lines, 0, lines.length, null);
  }

  private Origins(
      List<String> sources,
      int @Nullable [] sourceOfRow,
      long @Nullable [] lines,
      long firstLine,
      int count,
      int @Nullable [] picked) {
    this.firstLine = firstLine;
    this.count = count;
    this.sources = sources;
    this.sourceOfRow = sourceOfRow;
    this.lines = lines;
    this.picked = picked;
  }

  public static Origins of(String source, long[] lines) {
    return new Origins(List.of(source), null, lines);
  }

  /** Rows on consecutive lines. */
  public static Origins numbered(String source, long firstLine, int size) {
    return new Origins(List.of(source), null, null, firstLine, size, null);
  }

  public static Origins concat(List<Origins> parts) {
    Map<String, Integer> sources = new LinkedHashMap<>();
    int size = parts.stream().mapToInt(Origins::size).sum();
    long[] lines = new long[size];
    int filled = 0;
    for (Origins part : parts) {
      part.copyLines(lines, filled);
      filled += part.size();
    }
    List<String> first = parts.get(0).sources;
    if (size > 0
        && first.size() == 1
        && parts.stream().allMatch(part -> part.sources.equals(first))) {
      return new Origins(first, null, lines);
    }
    int[] sourceOfRow = new int[size];
    int at = 0;
    for (Origins part : parts) {
      int[] renumbered = new int[part.sources.size()];
      Arrays.fill(renumbered, -1);
      for (int row = 0; row < part.size(); row++) {
        int source = part.sourceOfRow == null ? 0 : part.sourceOfRow[row];
        if (renumbered[source] < 0) {
          renumbered[source] = sources.computeIfAbsent(part.source(row), name -> sources.size());
        }
        sourceOfRow[at++] = renumbered[source];
      }
    }
    return new Origins(
        List.copyOf(sources.keySet()), sources.size() == 1 ? null : sourceOfRow, lines);
  }

  /** The same, with the names of only those sources that have a row. */
  public Origins compact() {
    return sources.size() > 1 ? concat(List.of(this)) : this;
  }

  public List<String> sources() {
    return sources;
  }

  public int @Nullable [] sourceOfRow() {
    return sourceOfRow;
  }

  public long[] lines() {
    if (picked == null && lines != null) {
      return lines;
    }
    long[] all = new long[size()];
    copyLines(all, 0);
    return all;
  }

  public int size() {
    return picked == null ? count : picked.length;
  }

  public String source(int row) {
    return sources.get(sourceOfRow == null ? 0 : sourceOfRow[row]);
  }

  public long line(int row) {
    int index = picked == null ? row : picked[row];
    return lines == null ? firstLine + index : lines[index];
  }

  public Origins select(int[] rows) {
    long[] selected = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      selected[i] = line(rows[i]);
    }
    return new Origins(
        sources, sourceOfRow == null ? null : RowNumbers.select(sourceOfRow, rows), selected);
  }

  /**
   * As {@link #select}, but it keeps the rows, which nobody may change afterwards. Most lines are
   * never asked for.
   */
  public Origins view(int[] rows) {
    return picked == null && sourceOfRow == null
        ? new Origins(sources, null, lines, firstLine, count, rows)
        : select(rows);
  }

  private void copyLines(long[] target, int at) {
    for (int row = 0, size = size(); row < size; row++) {
      target[at + row] = line(row);
    }
  }
}
