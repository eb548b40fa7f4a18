package dev.winnow.text;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Searches bytes eight at a time. A match is marked by the high bit of its byte in a word. */
public final class ByteScan {
  public static final long HIGH_BITS = 0x8080808080808080L;

  /** The bytes that {@link #copy} moves for a short range, if both arrays have them. */
  public static final int COPIED_AT_ONCE = 4 * Long.BYTES;

  private static final long LOW_BITS = ~HIGH_BITS;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private ByteScan() {}

  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  /** The word at {@code at}, with zeros in place of the bytes from {@code end} on. */
  public static long word(byte[] bytes, int at, int end) {
    int length = end - at;
    if (at <= bytes.length - Long.BYTES) {
      long word = word(bytes, at);
      return length >= Long.BYTES ? word : word & ((1L << (8 * length)) - 1);
    }
    long word = 0;
    for (int i = end - 1; i >= at; i--) {
      word = word << 8 | (bytes[i] & 0xFF);
    }
    return word;
  }

  /** The whole words of the range, to be copied out in bulk. */
  static LongBuffer words(byte[] bytes, int start, int end) {
    return ByteBuffer.wrap(bytes, start, end - start).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
  }

  public static void putWord(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  /**
   * Copies the range and returns its end in the target, whose bytes after that may change. Most
   * values are short, and four word moves cost far less than a call of {@link System#arraycopy}.
   */
  public static int copy(byte[] source, int start, int end, byte[] target, int at) {
    if (end - start <= COPIED_AT_ONCE
        && start <= source.length - COPIED_AT_ONCE
        && at <= target.length - COPIED_AT_ONCE) {
      long first = word(source, start);
      long second = word(source, start + 8);
      long third = word(source, start + 16);
      putWord(target, at + 24, word(source, start + 24));
      putWord(target, at, first);
      putWord(target, at + 8, second);
      putWord(target, at + 16, third);
    } else {
      System.arraycopy(source, start, target, at, end - start);
    }
    return at + end - start;
  }

  /** A word that holds the byte eight times. */
  public static long repeat(int singleByte) {
    return (singleByte & 0xFFL) * 0x0101010101010101L;
  }

  /** Marks exactly the bytes of the word that equal those of the {@link #repeat}ed pattern. */
  public static long matches(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
  }

  /** Sets the high bit of the first zero byte, and perhaps of later bytes. Other bits are any. */
  public static long firstZero(long word) {
    return (word - repeat(1)) & ~word;
  }

  /** The offset within its word of the first mark. */
  public static int first(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  /** The first place of the byte in the range, or -1. */
  public static int indexOf(byte[] bytes, int start, int end, int singleByte) {
    long pattern = repeat(singleByte);
    for (int at = start; at < end; at += Long.BYTES) {
      long marks = matches(word(bytes, at, end), pattern);
      if (marks != 0) {
        int found = at + first(marks);
        return found < end ? found : -1;
      }
    }
    return -1;
  }

  /** The place after the last such byte in the range, or its start. */
  public static int afterLast(byte[] bytes, int start, int end, int singleByte) {
    long pattern = repeat(singleByte);
    int at = end;
    while (at - Long.BYTES >= start
        && (firstZero(word(bytes, at - Long.BYTES) ^ pattern) & HIGH_BITS) == 0) {
      at -= Long.BYTES;
    }
    while (at > start && bytes[at - 1] != (byte) singleByte) {
      at--;
    }
    return at;
  }

  /** The first place of the non-empty sequence in the range, or -1. */
  public static int indexOf(byte[] bytes, int start, int end, byte[] sequence) {
    int limit = end - sequence.length + 1;
    int at = indexOf(bytes, start, limit, sequence[0]);
    while (at >= 0 && sequence.length > 1 && !startsWith(bytes, at, end, sequence)) {
      at = indexOf(bytes, at + 1, limit, sequence[0]);
    }
    return at;
  }

  public static boolean startsWith(byte[] bytes, int start, int end, byte[] prefix) {
    return end - start >= prefix.length
        && Arrays.equals(bytes, start, start + prefix.length, prefix, 0, prefix.length);
  }

  /** Whether the other array has the range's bytes at that place. Quick for short ranges. */
  public static boolean same(byte[] bytes, int start, int end, byte[] other, int at) {
    int length = end - start;
    for (int i = 0; i < length; i += Long.BYTES) {
      if (word(bytes, start + i, end) != word(other, at + i, at + length)) {
        return false;
      }
    }
    return true;
  }

  /** How often a byte other than zero occurs in the range. */
  public static int count(byte[] bytes, int start, int end, int singleByte) {
    long pattern = repeat(singleByte);
    int count = 0;
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      count += Long.bitCount(matches(word(bytes, at), pattern));
    }
    return count + Long.bitCount(matches(word(bytes, at, end), pattern));
  }

  public static boolean isUtf8(byte[] bytes, int start, int end) {
    // Only the runs between ASCII characters need the slow check.
    int at = skipAscii(bytes, start, end);
    while (at < end) {
      int run = at;
      while (at < end && (bytes[at] < 0 || (at + 1 < end && bytes[at + 1] < 0))) {
        at++;
      }
      if (!Utf8.isWellFormed(bytes, run, at - run)) {
        return false;
      }
      at = skipAscii(bytes, at, end);
    }
    return true;
  }

  /** The place of the first byte that is not ASCII, or {@code end}. */
  private static int skipAscii(byte[] bytes, int start, int end) {
    int at = start;
    while (at <= end - 32
        && ((word(bytes, at) | word(bytes, at + 8) | word(bytes, at + 16) | word(bytes, at + 24))
                & HIGH_BITS)
            == 0) {
      at += 32;
    }
    while (at <= end - Long.BYTES && (word(bytes, at) & HIGH_BITS) == 0) {
      at += Long.BYTES;
    }
    while (at < end && bytes[at] >= 0) {
      at++;
    }
    return at;
  }

  public static boolean isAscii(byte[] bytes, int start, int end) {
    long all = 0;
    int at = start;
    for (; at <= end - Long.BYTES; at += Long.BYTES) {
      all |= word(bytes, at);
    }
    return ((all | word(bytes, at, end)) & HIGH_BITS) == 0;
  }

  public static int hash(byte[] bytes, int start, int end) {
    long hash = (long) end - start;
    for (int at = start; at < end; at += Long.BYTES) {
      hash = (hash ^ word(bytes, at, end)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return (int) (hash ^ hash >>> 32);
  }
}
