package dev.winnow.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.util.stream.LongStream;

/** Takes the tokens of strict JSON from UTF-8, and throws {@link #declined} at anything else. */
abstract class JsonTokens {
  private static final long ONES = ByteScan.repeat(1);
  private static final long QUOTES = ByteScan.repeat('"');
  private static final long BACKSLASHES = ByteScan.repeat('\\');
  private static final long SPACES = ByteScan.repeat(' ');
  private static final long ZEROS = ByteScan.repeat('0');
  private static final long OVER_NINE = ByteScan.repeat(0x80 - 10);
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> 10 * power).limit(Long.BYTES + 1).toArray();
  private static final int LONGEST_NUMBER = 100;

  final byte[] bytes;
  int at;
  int end;

  /** Set by each blank and escape that is passed. */
  boolean loose;

  /** The last string's value is from {@link #textStart} to {@link #textEnd} in this array. */
  byte[] text;

  int textStart;
  int textEnd;

  /** The last number without its sign and point. */
  long digits;

  private final ByteBuilder unescaped = new ByteBuilder(0);

  JsonTokens(byte[] bytes) {
    this.bytes = bytes;
    this.text = bytes;
  }

  /** Whether only blanks are left. */
  final boolean atEnd() {
    return peek() == 0 && at == end;
  }

  /** Takes that mark if it comes next. */
  public final boolean take(char mark) {
    if (peek() != mark) {
      return false;
    }
    at++;
    return true;
  }

  /** Takes the comma before another element, or else the closing bracket. */
  public final boolean continues(char closing) {
    int next = peek();
    require(next == ',' || next == closing);
    at++;
    return next == ',';
  }

  /** Moves past blanks, and returns the next byte or 0. */
  final int peek() {
    return at < end && bytes[at] > ' ' ? bytes[at] : peekPastBlanks();
  }

  /** Takes {@code true}, {@code false} or {@code null}, and returns its first letter. */
  @CanIgnoreReturnValue
  final int takeWord() {
    int first = peek();
    int stop = at + (first == 'f' ? 5 : 4);
    long word = first == 't' ? 0x65757274L : first == 'f' ? 0x65736C6166L : 0x6C6C756EL;
    require(stop <= end && ByteScan.word(bytes, at, stop) == word);
    at = stop;
    return first;
  }

  /** Takes a string into {@link #text}. */
  final void takeString() {
    require(take('"'));
    int stop = plainTextEnd();
    if (bytes[stop] == '\\') {
      unescape(stop);
      return;
    }
    // Storing a reference costs more than comparing it.
    if (text != bytes) {
      text = bytes;
    }
    textStart = at;
    textEnd = stop;
    at = stop + 1;
  }

  final String readString() {
    takeString();
    return new String(text, textStart, textEnd - textStart, UTF_8);
  }

  /** Gathers {@link #digits}, and returns how many follow the point, or -1 after an exponent. */
  @CanIgnoreReturnValue
  final int takeNumber() {
    int start = at;
    digits = 0;
    at += bytes[at] == '-' ? 1 : 0;
    int whole = at;
    require(takeDigits() == 1 || bytes[whole] != '0');
    int scale = takeEither('.', '.') ? takeDigits() : 0;
    if (takeEither('e', 'E')) {
      takeEither('+', '-');
      takeDigits();
      scale = -1;
    }
    require(at - start <= LONGEST_NUMBER);
    return scale;
  }

  final String textFrom(int start) {
    return new String(bytes, start, at - start, UTF_8);
  }

  static boolean startsNumber(int character) {
    return character == '-' || (character >= '0' && character <= '9');
  }

  static void require(boolean strict) {
    if (!strict) {
      throw declined();
    }
  }

  /** Says that the text is for the general reader. */
  public static RowException declined() {
    return new RowException(ErrorCode.MALFORMED_JSON, "Not plain JSON");
  }

  private int peekPastBlanks() {
    for (; at < end; at++) {
      byte next = bytes[at];
      if (next != ' ' && next != '\n' && next != '\r' && next != '\t') {
        return next;
      }
      loose = true;
    }
    return 0;
  }

  /** The place of the next quote or backslash. */
  private int plainTextEnd() {
    int found = specialFrom(at);
    require(found < end && bytes[found] >= ' ');
    return found;
  }

  /** The place of the next quote, backslash or control character, or one from the end on. */
  final int specialFrom(int start) {
    int from = start;
    for (int last = Math.min(end, bytes.length - Long.BYTES); from <= last; from += Long.BYTES) {
      long marks = specials(ByteScan.word(bytes, from));
      if (marks != 0) {
        return from + ByteScan.first(marks);
      }
    }
    // The zeros past the end count as control characters.
    return from >= end ? end : from + ByteScan.first(specials(ByteScan.word(bytes, from, end)));
  }

  /** Only the first mark is exact. */
  private static long specials(long word) {
    long below = ((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES);
    return below & ~word & ByteScan.HIGH_BITS;
  }

  private void unescape(int firstEscape) {
    loose = true;
    unescaped.setSize(0);
    int stop = firstEscape;
    for (; bytes[stop] == '\\'; stop = plainTextEnd()) {
      unescaped.append(bytes, at, stop);
      at = stop;
      char first = takeEscape();
      if (first < 0x80) {
        unescaped.append(first);
      } else if (Character.isSurrogate(first)) {
        char second = takeEscape();
        require(Character.isSurrogatePair(first, second));
        unescaped.append(new String(new char[] {first, second}));
      } else {
        unescaped.append(String.valueOf(first));
      }
    }
    unescaped.append(bytes, at, stop);
    at = stop + 1;
    text = unescaped.array();
    textStart = 0;
    textEnd = unescaped.size();
  }

  private char takeEscape() {
    require(at + 2 <= end && bytes[at] == '\\');
    byte letter = bytes[at + 1];
    at += 2;
    if (letter != 'u') {
      int known = "\"\\/bfnrt".indexOf(letter);
      require(known >= 0);
      return "\"\\/\b\f\n\r\t".charAt(known);
    }
    require(at + 4 <= end);
    int code = 0;
    for (int stop = at + 4; at < stop; at++) {
      code = code << 4 | Character.digit(bytes[at], 16);
    }
    require(code >= 0);
    return (char) code;
  }

  @CanIgnoreReturnValue
  private int takeDigits() {
    int stop = at;
    long value = digits;
    for (int run = Long.BYTES; run == Long.BYTES; stop += run) {
      // Without a branch for each digit, as the lengths of numbers cannot be foreseen.
      long word = ByteScan.word(bytes, stop, end) ^ ZEROS;
      run = ByteScan.first(((word + OVER_NINE) | word) & ByteScan.HIGH_BITS);
      if (run > 0) {
        value = value * POWERS_OF_TEN[run] + eightDigits(word << (Long.SIZE - Byte.SIZE * run));
      }
    }
    int count = stop - at;
    require(count > 0);
    digits = value;
    at = stop;
    return count;
  }

  /** The number that has a digit in each byte, the first one lowest. */
  private static long eightDigits(long word) {
    long pairs = (word * 10 + (word >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  @CanIgnoreReturnValue
  private boolean takeEither(char one, char other) {
    boolean found = at < end && (bytes[at] == one || bytes[at] == other);
    at += found ? 1 : 0;
    return found;
  }
}
