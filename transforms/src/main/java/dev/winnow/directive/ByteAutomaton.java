package dev.winnow.directive;

import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Matches whole UTF-8 values against a plain regex, a table look-up for each byte. Plain means
 * ASCII literals and classes, groups, alternatives and repeats, with an optional leading {@code
 * (?i)}.
 */
final class ByteAutomaton {
  /** What a run can say. */
  enum Verdict {
    NO,
    YES,
    UNDECIDED
  }

  private static final int MOST_STATES = 128;
  private static final int STATE_BITS = 6;

  // State 0 can match nothing. In ANY_LINE a final .* has been reached.
  private static final int GIVEN_UP = 1 << 8;
  private static final int ANY_LINE = 2 << 8;
  private static final int START = 3 << 8;

  /** The next state, times 256, by such a state plus a byte. */
  private final char[] next;

  private final Verdict[] verdicts;

  /** By byte, 1 if a match may start with it. */
  private final long[] opens = new long[256];

  /** For few states, by byte: the next state of each, as its place in such a number. */
  private final long @Nullable [] shifts;

  /** The text between the two in a regex of the form {@code .*text.*}. */
  private final byte @Nullable [] contained;

  private ByteAutomaton(char[] next, Verdict[] verdicts, byte @Nullable [] contained) {
    this.contained = contained;
    this.next = next;
    this.verdicts = verdicts;
    Arrays.setAll(opens, first -> next[START | first] == 0 ? 0 : 1);
    shifts = verdicts.length * STATE_BITS > Long.SIZE ? null : new long[256];
    for (int i = 0; shifts != null && i < next.length; i++) {
      shifts[i & 0xFF] |= ((long) (next[i] >> 8) * STATE_BITS) << ((i >> 8) * STATE_BITS);
    }
  }

  /** Null unless the regex, which Java has accepted, is plain and small. */
  static @Nullable ByteAutomaton of(String regex) {
    RegexPositions positions = RegexPositions.of(regex);
    if (positions == null) {
      return null;
    }
    // A state is the set of positions that have just matched.
    List<Long> states = new ArrayList<>(List.of(0L, -1L, -1L, RegexPositions.START));
    char[] next = new char[MOST_STATES << 8];
    for (int b = 0; b < 256; b++) {
      next[GIVEN_UP | b] = GIVEN_UP;
      next[ANY_LINE | b] =
          (char) (b == '\n' || b == '\r' || mayStartLineEnd(b) ? GIVEN_UP : ANY_LINE);
    }
    for (int state = START >> 8; state < states.size(); state++) {
      long following = positions.following(states.get(state));
      for (int b = 0; b < 256; b++) {
        long matched = following & positions.matching(b);
        boolean anyLine = positions.acceptsAnyLineAfter(matched);
        if (!anyLine && !states.contains(matched)) {
          states.add(matched);
        }
        if (states.size() > MOST_STATES) {
          return null;
        }
        // A character is matched by its first byte. UTF-8 has no 0xFF, which can so pad a word.
        boolean skipped = (b >= 0x80 && b < 0xC0) || b == 0xFF;
        int target = anyLine ? ANY_LINE >> 8 : states.indexOf(matched);
        next[state << 8 | b] =
            (char) (mayStartLineEnd(b) ? GIVEN_UP : (skipped ? state : target) << 8);
      }
    }
    Verdict[] verdicts =
        states.stream()
            .map(set -> positions.accepts(set) ? Verdict.YES : Verdict.NO)
            .toArray(Verdict[]::new);
    verdicts[GIVEN_UP >> 8] = Verdict.UNDECIDED;
    verdicts[ANY_LINE >> 8] = Verdict.YES;
    boolean framed = regex.length() > 4 && regex.startsWith(".*") && regex.endsWith(".*");
    return new ByteAutomaton(
        Arrays.copyOf(next, states.size() << 8),
        verdicts,
        framed ? Regex.literalOf(regex.substring(2, regex.length() - 2)) : null);
  }

  /**
   * A bit for each of that many rows, up to 64, that matches. Null matches nothing.
   *
   * @param undecided takes the places in {@code rows} of those that it cannot tell
   */
  long hits(TextColumn text, int[] rows, int first, int count, IntConsumer undecided) {
    byte[] bytes = text.bytes();
    long[] slices = text.slices();
    long hits = 0;
    long left =
        contained == null
            ? opening(bytes, slices, rows, first, count)
            : containing(contained, bytes, slices, rows, first, count);
    for (; left != 0; left &= left - 1) {
      int place = first + Long.numberOfTrailingZeros(left);
      long slice = slices[rows[place]];
      int start = TextColumn.sliceStart(slice);
      int end = TextColumn.sliceEnd(slice);
      Verdict verdict = end < start ? Verdict.NO : runCandidate(bytes, start, end);
      if (verdict == Verdict.YES) {
        hits |= Long.lowestOneBit(left);
      } else if (verdict == Verdict.UNDECIDED) {
        undecided.accept(place);
      }
    }
    return hits;
  }

  Verdict run(byte[] bytes, int start, int end) {
    boolean ruledOut =
        contained == null
            ? start < end && opens[bytes[start] & 0xFF] == 0
            : !contains(contained, bytes, start, end);
    return ruledOut ? Verdict.NO : runCandidate(bytes, start, end);
  }

  /** The rows that their first byte does not rule out, as it does most. No branch depends on it. */
  private long opening(byte[] bytes, long[] slices, int[] rows, int first, int count) {
    long bits = 0;
    for (int i = first + count - 1; i >= first; i--) {
      long slice = slices[rows[i]];
      int start = TextColumn.sliceStart(slice);
      bits += bits + (start < TextColumn.sliceEnd(slice) ? opens[bytes[start] & 0xFF] : 1);
    }
    return bits;
  }

  private static long containing(
      byte[] text, byte[] bytes, long[] slices, int[] rows, int first, int count) {
    long bits = 0;
    for (int i = first + count - 1; i >= first; i--) {
      long slice = slices[rows[i]];
      int start = TextColumn.sliceStart(slice);
      bits += bits + (contains(text, bytes, start, TextColumn.sliceEnd(slice)) ? 1 : 0);
    }
    return bits;
  }

  /** Takes a value that has the {@link #contained} text, if there is one. */
  private Verdict runCandidate(byte[] bytes, int start, int end) {
    boolean anyLine =
        contained != null || (start < end && next[START | (bytes[start] & 0xFF)] == ANY_LINE);
    if (anyLine && isOneLine(bytes, start, end)) {
      return Verdict.YES;
    }
    return shifts == null ? runBytes(bytes, start, end) : runWords(shifts, bytes, start, end);
  }

  /** Looks for the text's two ends at eight places at once. */
  private static boolean contains(byte[] text, byte[] bytes, int start, int end) {
    if (end >= bytes.length - Long.BYTES) {
      return ByteScan.indexOf(bytes, start, end, text) >= 0;
    }
    int last = text.length - 1;
    long firsts = ByteScan.repeat(text[0]);
    long lasts = ByteScan.repeat(text[last]);
    int at = start;
    while (at + last < end) {
      long differences =
          (ByteScan.word(bytes, at) ^ firsts) | (ByteScan.word(bytes, at + last) ^ lasts);
      long marks = ByteScan.firstZero(differences) & ByteScan.HIGH_BITS;
      for (; marks != 0; marks &= marks - 1) {
        int found = at + ByteScan.first(marks);
        if (last < 2) {
          return found + last < end;
        }
        if (ByteScan.startsWith(bytes, found, end, text)) {
          return true;
        }
      }
      at += Long.BYTES;
    }
    return false;
  }

  /** No look-up waits for the one before, as only a shift depends on the state. */
  private Verdict runWords(long[] table, byte[] bytes, int start, int end) {
    long state = (long) (START >> 8) * STATE_BITS;
    int at = start;
    while (at < end && state != 0) {
      long word =
          ByteScan.word(bytes, at, end) | (end - at < Long.BYTES ? -1L << (8 * (end - at)) : 0);
      for (int bit = 0; bit < Long.SIZE; bit += Byte.SIZE) {
        state = table[(int) (word >>> bit) & (table.length - 1)] >>> state;
      }
      state &= (1 << STATE_BITS) - 1;
      at += Long.BYTES;
    }
    return verdicts[(int) state / STATE_BITS];
  }

  private static boolean mayStartLineEnd(int firstByte) {
    return firstByte == 0xC2 || firstByte == 0xE2;
  }

  private Verdict runBytes(byte[] bytes, int start, int end) {
    char[] table = next;
    int state = START;
    for (int at = start; at < end && state >= START; at++) {
      state = table[state | (bytes[at] & 0xFF)];
      if (state == ANY_LINE) {
        return isOneLine(bytes, at + 1, end) ? Verdict.YES : Verdict.UNDECIDED;
      }
    }
    return verdicts[state >> 8];
  }

  /** A little too strict: besides line ends it finds other control characters and some signs. */
  private static boolean isOneLine(byte[] bytes, int start, int end) {
    if (end - start < Long.BYTES) {
      return end == start || lineEnds(ByteScan.word(bytes, start, end)) == 0;
    }
    // The last word may overlap the one before.
    long found =
        lineEnds(ByteScan.word(bytes, start)) | lineEnds(ByteScan.word(bytes, end - Long.BYTES));
    int at = start + Long.BYTES;
    while (at < end - Long.BYTES) {
      found |= lineEnds(ByteScan.word(bytes, at));
      at += Long.BYTES;
    }
    return found == 0;
  }

  private static long lineEnds(long word) {
    return ByteScan.HIGH_BITS
        & (ByteScan.firstZero((word | ByteScan.repeat(0x07)) ^ ByteScan.repeat(0x0F))
            | ByteScan.firstZero((word | ByteScan.repeat(0x20)) ^ ByteScan.repeat(0xE2)));
  }
}
