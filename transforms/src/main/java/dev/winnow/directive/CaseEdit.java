package dev.winnow.directive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.winnow.data.TextColumn;
import dev.winnow.text.ByteBuilder;
import dev.winnow.text.ByteScan;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.apache.commons.text.WordUtils;

/**
 * Changes case in no language's variant: ASCII letters eight at a time, and others by a table that
 * Java's own rules fill. It declines a character whose length changes or whose neighbours matter.
 */
public enum CaseEdit implements ByteEdit {
  UPPER,
  LOWER,
  /** Upper case at the start and after whitespace, and lower case elsewhere. */
  TITLE;

  private static final int DECLINED = -1;
  private static final int FIRST_MARK = 0x80;

  /** By character, the result's UTF-8; 0 until needed. Threads may race to the same. */
  private static final class Known {
    static final int[] UPPER = new int[Character.MAX_VALUE + 1];
    static final int[] LOWER = new int[Character.MAX_VALUE + 1];
    static final int[] TITLE = new int[Character.MAX_VALUE + 1];
  }

  /** The function for which this is the short cut. */
  public String apply(String text) {
    return switch (this) {
      case UPPER -> text.toUpperCase(Locale.ROOT);
      case LOWER -> text.toLowerCase(Locale.ROOT);
      case TITLE -> WordUtils.capitalize(text.toLowerCase(Locale.ROOT));
    };
  }

  @Override
  public boolean apply(byte[] bytes, int start, int end, ByteBuilder out) {
    byte[] target = out.reserve(end - start + Long.BYTES);
    int first = out.size();
    long all = 0;
    long initial = FIRST_MARK;
    int at = start;
    while (at < end) {
      long word = ByteScan.word(bytes, at, end);
      long capitals = this == UPPER ? -1 : 0;
      if (this == TITLE) {
        long blanks = between(word, 0x09, 0x0D) | between(word, 0x1C, ' ');
        capitals = blanks << 8 | initial;
        initial = blanks >>> 56;
      }
      ByteScan.putWord(target, first + at - start, withCapitals(word, capitals));
      all |= word;
      at += Long.BYTES;
    }
    int last = first + end - start;
    boolean done = (all & ByteScan.HIGH_BITS) == 0 || editBeyondAscii(target, first, last);
    out.setSize(done ? last : first);
    return done;
  }

  /** Changes all of a column's text in one go, where a letter's place does not matter. */
  @Override
  public TextColumn map(Frame frame, TextColumn text, UnaryOperator<String> function) {
    if (this != TITLE) {
      TextColumn own = text.copy(frame.rows());
      if (editInPlace(own.bytes())) {
        return own;
      }
    }
    return ByteEdit.super.map(frame, text, function);
  }

  private boolean editInPlace(byte[] utf8) {
    long capitals = this == UPPER ? -1 : 0;
    long all = 0;
    int at = 0;
    for (; at <= utf8.length - Long.BYTES; at += Long.BYTES) {
      long word = ByteScan.word(utf8, at);
      ByteScan.putWord(utf8, at, withCapitals(word, capitals));
      all |= word;
    }
    return (all & ByteScan.HIGH_BITS) == 0 || editBeyondAscii(utf8, 0, at);
  }

  /** The ASCII letters in upper case where their byte is marked, and in lower case elsewhere. */
  private static long withCapitals(long word, long capitals) {
    long changed = (between(word, 'a', 'z') & capitals) | (between(word, 'A', 'Z') & ~capitals);
    return word ^ changed >>> 2;
  }

  /** Marks the bytes in a range of ASCII. */
  private static long between(long word, int least, int most) {
    long low = word & ~ByteScan.HIGH_BITS;
    return (low + ByteScan.repeat(0x80 - least))
        & ~(low + ByteScan.repeat(0x7F - most))
        & ~word
        & ByteScan.HIGH_BITS;
  }

  private boolean editBeyondAscii(byte[] utf8, int start, int end) {
    int at = start;
    while (at < end) {
      byte lead = utf8[at];
      if (lead >= 0) {
        at += ByteScan.first(ByteScan.word(utf8, at, end) & ByteScan.HIGH_BITS);
        continue;
      }
      int width = Texts.width(lead);
      int character = (lead & (0x7F >> width)) << 6 | (utf8[at + 1] & 0x3F);
      if (width > 2) {
        character = character << 6 | (utf8[at + 2] & 0x3F);
      }
      if (width > 3) {
        character = character << 6 | (utf8[at + 3] & 0x3F);
        if (Character.toUpperCase(character) != Character.toLowerCase(character)) {
          return false;
        }
      } else {
        boolean inWord =
            this == TITLE
                && at > start
                && (utf8[at - 1] < 0 || !Character.isWhitespace(utf8[at - 1]));
        CaseEdit edit = inWord ? LOWER : this;
        int[] results = edit == UPPER ? Known.UPPER : edit == LOWER ? Known.LOWER : Known.TITLE;
        if (results[character] == 0) {
          results[character] = edit.result(character, width);
        }
        int result = results[character];
        if (result == DECLINED) {
          return false;
        }
        utf8[at] = (byte) result;
        utf8[at + 1] = (byte) (result >> 8);
        if (width > 2) {
          utf8[at + 2] = (byte) (result >> 16);
        }
      }
      at += width;
    }
    return true;
  }

  private int result(int character, int width) {
    byte[] result = apply(Character.toString(character)).getBytes(UTF_8);
    // A sigma has another form at the end of a word, and whitespace starts one.
    boolean affectsOthers =
        this != UPPER && (character == 'Σ' || Character.isWhitespace(character));
    return result.length != width || affectsOthers
        ? DECLINED
        : (int) ByteScan.word(result, 0, width);
  }
}
