package dev.winnow.directive;

import java.util.List;

/** Collects the rows that a step makes of each row, where their columns depend on the data too. */
public final class DiscoveredRows {
  private final Frame frame;
  private final Expansion rows;
  private final DiscoveryBuilder columns;
  private boolean moved;

  public DiscoveredRows(Frame frame, NamePattern... patterns) {
    this.frame = frame;
    this.rows = new Expansion(frame, List.of());
    this.columns = new DiscoveryBuilder(frame, patterns);
  }

  /** Adds a copy of the parent row, and returns its number in {@link #columns}. */
  public int add(int parent) {
    int row = rows.add(parent);
    moved |= row != parent;
    return row;
  }

  public DiscoveryBuilder columns() {
    return columns;
  }

  /** Replaces the frame's rows with those added. Remove the columns that are to go first. */
  public void finish() {
    if (moved || rows.size() != frame.size()) {
      rows.finish();
    }
    frame.discover(columns.build(rows.size()));
  }
}
