package dev.winnow.recipe;

import com.google.common.collect.Maps;
import dev.winnow.data.Batch;
import dev.winnow.data.BatchCodec;
import dev.winnow.data.Column;
import dev.winnow.data.Rank;
import dev.winnow.data.RowNumbers;
import dev.winnow.data.ValueCodec;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A batch part of the way through a recipe. Immutable, so that it can pass between DoFns. */
public final class RecipeState {
  private final Batch input;
  private final List<Piece> pieces;
  private final Map<String, Column> variables;

  RecipeState(Batch input, List<Piece> pieces, Map<String, Column> variables) {
    this.input = input;
    this.pieces = pieces;
    this.variables = variables;
  }

  Batch input() {
    return input;
  }

  List<Piece> pieces() {
    return pieces;
  }

  /** Each variable's value for each input row. */
  Map<String, Column> variables() {
    return variables;
  }

  /** What has come of the first half of the input rows, for 0, or of the second, for 1. */
  RecipeState half(int which) {
    int first = which * (input.size() / 2);
    int end = which == 0 ? input.size() / 2 : input.size();
    int[] taken = IntStream.range(first, end).toArray();
    List<Piece> narrowed = new ArrayList<>();
    for (Piece piece : pieces) {
      int[] inputRows = piece.inputRows();
      Piece part =
          piece.select(
              Arrays.stream(piece.rows())
                  .filter(row -> inputRows[row] >= first && inputRows[row] < end)
                  .toArray());
      if (part.rows().length > 0) {
        narrowed.add(
            new Piece(
                part.slots(),
                part.rows(),
                Arrays.stream(part.inputRows()).map(row -> row - first).toArray()));
      }
    }
    if (narrowed.isEmpty()) {
      narrowed.add(pieces.get(0).select(new int[0]));
    }
    return new RecipeState(
        input.select(taken).at(input.position().piece(which, 2)),
        narrowed,
        new TreeMap<>(Maps.transformValues(variables, values -> values.select(taken))));
  }

  public void write(DataOutput out) throws IOException {
    BatchCodec.write(input, out);
    out.writeInt(pieces.size());
    for (Piece whole : pieces) {
      Piece piece = whole.compact();
      BatchCodec.writeInts(piece.inputRows(), out);
      out.writeInt(piece.slots().size());
      for (Slot slot : piece.slots()) {
        ValueCodec.writeString(slot.name(), out);
        BatchCodec.writeColumn(slot.column(), out);
        out.writeInt(slot.rank().step());
        BatchCodec.writePosition(slot.rank().firstSeen(), out);
        out.writeInt(slot.rank().index());
      }
    }
    out.writeInt(variables.size());
    for (Map.Entry<String, Column> variable : variables.entrySet()) {
      ValueCodec.writeString(variable.getKey(), out);
      BatchCodec.writeColumn(variable.getValue(), out);
    }
  }

  public static RecipeState read(DataInput in) throws IOException {
    Batch input = BatchCodec.read(in);
    List<Piece> pieces = new ArrayList<>();
    for (int piecesLeft = in.readInt(); piecesLeft > 0; piecesLeft--) {
      int[] inputRows = BatchCodec.readInts(in);
      List<Slot> slots = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        slots.add(
            new Slot(
                ValueCodec.readString(in),
                BatchCodec.readColumn(in),
                new Rank(in.readInt(), BatchCodec.readPosition(in), in.readInt())));
      }
      pieces.add(new Piece(slots, RowNumbers.all(inputRows.length), inputRows));
    }
    Map<String, Column> variables = new TreeMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      variables.put(ValueCodec.readString(in), BatchCodec.readColumn(in));
    }
    return new RecipeState(input, pieces, variables);
  }
}
