package dev.winnow.directive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A short cut for a function from text to text, which works on UTF-8 and makes no strings. It may
 * decline any value, and must give what the function gives for those that it takes.
 */
public interface ByteEdit {
  /** Declines every value. */
  ByteEdit NONE = (bytes, start, end, out) -> false;

  /** Appends the result for the value in the range; or appends nothing, and returns false. */
  boolean apply(byte[] bytes, int start, int end, ByteBuilder out);

  /** This, and the other for the values that this declines. */
  default ByteEdit or(ByteEdit other) {
    return (bytes, start, end, out) ->
        apply(bytes, start, end, out) || other.apply(bytes, start, end, out);
  }

  /** The short cut, offered only values that are ASCII. */
  static ByteEdit ofAscii(ByteEdit edit) {
    return (bytes, start, end, out) ->
        ByteScan.isAscii(bytes, start, end) && edit.apply(bytes, start, end, out);
  }

  /** The short cut for a function that replaces or removes each ASCII character on its own. */
  static ByteEdit perCharacter(UnaryOperator<String> function) {
    // An entry is the byte to write and, above it, how many to keep; negative to decline.
    int[] table = new int[256];
    Arrays.fill(table, Integer.MIN_VALUE);
    for (int c = 0; c < 128; c++) {
      byte[] result = function.apply(Character.toString(c)).getBytes(UTF_8);
      if (result.length <= 1) {
        table[c] = result.length == 0 ? 0 : 0x100 | result[0];
      }
    }
    return (bytes, start, end, out) -> {
      byte[] target = out.reserve(end - start);
      int to = out.size();
      int all = 0;
      for (int at = start; at < end; at++) {
        int entry = table[bytes[at] & 0xFF];
        all |= entry;
        target[to] = (byte) entry;
        to += (entry >> 8) & 1;
      }
      if (all >= 0) {
        out.setSize(to);
      }
      return all >= 0;
    };
  }

  /** The function's result for each value that is not null, by this short cut where it applies. */
  default TextColumn map(Frame frame, TextColumn text, UnaryOperator<String> function) {
    TextColumn.Builder results =
        new TextColumn.Builder(frame.size(), text.roomFor(frame.rows()) + Long.BYTES);
    byte[] bytes = text.bytes();
    IntStream.Builder declined = IntStream.builder();
    RecentValues recent = new RecentValues(text);
    for (int row : frame.rows()) {
      if (text.isNull(row)) {
        continue;
      }
      int same = recent.earlier(row);
      if (same >= 0 && results.repeat(row, same)) {
        continue;
      }
      if (apply(bytes, text.start(row), text.end(row), results.begin())) {
        results.end(row);
      } else {
        declined.add(row);
      }
    }
    Steps.forEach(
        frame,
        declined.build().toArray(),
        row -> results.set(row, function.apply(requireNonNull(text.get(row)))));
    return results.build(frame.size());
  }
}
