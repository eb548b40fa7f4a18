package dev.winnow.recipe;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.winnow.data.Batch;
import dev.winnow.data.Column;
import dev.winnow.data.ColumnBuilder;
import dev.winnow.data.Conform;
import dev.winnow.data.Field;
import dev.winnow.data.Origins;
import dev.winnow.data.Position;
import dev.winnow.data.Rank;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.Schema;
import dev.winnow.data.Tally;
import dev.winnow.data.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Joins the pieces that are left at the end of a recipe into one batch. */
final class Assembly {
  private Assembly() {}

  static Outcome of(Pass pass, List<Piece> pieces, Schema planned) {
    Piece all =
        pieces.size() == 1 ? pieces.get(0) : join(pieces.stream().map(Piece::compact).toList());
    if (planned.isDetermined()) {
      all = conform(pass, all, planned);
    }
    int[] left = all.rows();
    boolean whole = left.length == all.inputRows().length;
    int[] inputRows = whole ? all.inputRows() : all.inputRowsOf(left);
    Origins read = pass.input().origins();
    Origins origins = RowNumbers.isAll(inputRows, read.size()) ? read : read.view(inputRows);
    List<Column> columns = new ArrayList<>();
    all.slots().forEach(slot -> columns.add(whole ? slot.column() : slot.column().select(left)));
    Position position = pass.input().position();
    Batch rows =
        planned.isDetermined()
            ? new Batch(planned, columns, origins, position)
            : Batch.of(Lists.transform(all.slots(), Slot::name), columns, origins, position);
    List<Rank> ranks = all.slots().stream().map(Slot::rank).toList();
    return new Outcome(rows, inputRows, ranks, pass.rejects(), pass.room().outgrown());
  }

  private static Piece join(List<Piece> pieces) {
    int[] inputRows = Ints.concat(pieces.stream().map(Piece::inputRows).toArray(int[][]::new));
    Map<String, Slot> first = new LinkedHashMap<>();
    Map<String, ColumnBuilder> values = new HashMap<>();
    int offset = 0;
    for (Piece piece : pieces) {
      for (Slot slot : piece.slots()) {
        String key = Field.key(slot.name());
        first.merge(key, slot, (a, b) -> a.rank().compareTo(b.rank()) <= 0 ? a : b);
        ColumnBuilder column =
            values.computeIfAbsent(key, unused -> ColumnBuilder.of(Type.ANY, inputRows.length));
        for (int row : piece.rows()) {
          column.copy(offset + row, slot.column(), row);
        }
      }
      offset += piece.rows().length;
    }
    List<Slot> slots = new ArrayList<>();
    first.forEach(
        (key, slot) ->
            slots.add(slot.holding(requireNonNull(values.get(key)).build(inputRows.length))));
    return new Piece(slots, RowNumbers.all(inputRows.length), inputRows);
  }

  /** A batch may hold a column in a narrower type than the plan's, or lack one that is all null. */
  private static Piece conform(Pass pass, Piece piece, Schema planned) {
    Map<String, Column> byKey = new HashMap<>();
    piece.slots().forEach(slot -> byKey.put(Field.key(slot.name()), slot.column()));
    int[] rows = piece.rows();
    int rejectedBefore = pass.rejects().size();
    Conform.Failures failures =
        (row, cause) -> pass.rejects().add(piece.inputRows()[row], null, cause);
    List<Slot> slots = new ArrayList<>();
    for (Field field : planned.fields()) {
      Column column = byKey.get(Field.key(field.name()));
      if (column == null || !column.type().equals(field.type())) {
        column = Conform.column(column, piece.inputRows().length, rows, field, failures);
      }
      slots.add(new Slot(field.name(), column, new Rank(0, Position.FIRST, slots.size())));
    }
    int errors = pass.rejects().size() - rejectedBefore;
    pass.tally().add(Tally.Scope.of(pass.context().stepName()), Tally.ERRORS, errors);
    int[] kept =
        errors == 0
            ? rows
            : Arrays.stream(rows)
                .filter(r -> !pass.rejects().contains(piece.inputRows()[r]))
                .toArray();
    return new Piece(slots, kept, piece.inputRows());
  }
}
