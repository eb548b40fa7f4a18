package dev.winnow.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;

/** A growing byte array, as {@link StringBuilder} is a growing string. */
public final class ByteBuilder {
  private static final int LARGE = 8 << 20;
  private static final long EIGHT_DIGITS = 100_000_000;

  private byte[] bytes;
  private int size;

  public ByteBuilder(int capacity) {
    bytes = new byte[capacity];
  }

  public int size() {
    return size;
  }

  /** The backing array, valid up to {@link #size} and until the next append. */
  public byte[] array() {
    return bytes;
  }

  /**
   * Makes room for {@code extra} more bytes, which the caller may write before {@link #setSize}.
   */
  @CanIgnoreReturnValue
  public byte[] reserve(int extra) {
    if (extra > bytes.length - size) {
      int needed = Math.addExact(size, extra);
      // Doubling a large array would take much of the heap, and a large value is followed by more.
      long ample = needed < LARGE ? 2L * bytes.length : needed + needed / 4L;
      bytes = Arrays.copyOf(bytes, Math.max(needed, (int) Math.min(ample, Integer.MAX_VALUE - 8)));
    }
    return bytes;
  }

  public void setSize(int size) {
    this.size = size;
  }

  public void append(int singleByte) {
    reserve(1)[size++] = (byte) singleByte;
  }

  public void append(byte[] source) {
    append(source, 0, source.length);
  }

  public void append(byte[] source, int start, int end) {
    size = ByteScan.copy(source, start, end, reserve(end - start), size);
  }

  public void append(String text) {
    append(text.getBytes(UTF_8));
  }

  /** Appends the number's decimal digits. */
  public void appendDigits(long number) {
    if (number == Long.MIN_VALUE) {
      append(Long.toString(number));
      return;
    }
    if (number < 0) {
      append('-');
    }
    long rest = Math.abs(number);
    if (rest >= EIGHT_DIGITS) {
      appendDigits(rest / EIGHT_DIGITS);
      appendDigits((int) (rest % EIGHT_DIGITS), Long.BYTES);
      return;
    }
    long digits = eightDigits((int) rest);
    appendLast(digits, Math.max(1, Long.BYTES - Long.numberOfTrailingZeros(digits) / Byte.SIZE));
  }

  /**
   * Appends a number from 0 on that has at most that many digits, up to eight, with zeros first.
   */
  public void appendDigits(int number, int width) {
    appendLast(eightDigits(number), width);
  }

  private void appendLast(long digits, int count) {
    long text = (digits | ByteScan.repeat('0')) >>> (Byte.SIZE * (Long.BYTES - count));
    ByteScan.putWord(reserve(Long.BYTES), size, text);
    size += count;
  }

  /** A digit in each byte, the first one lowest. Each step divides all parts by multiplying. */
  private static long eightDigits(int number) {
    long fours = number / 10_000 | (long) (number % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long pairs = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (pairs - 10 * tens) << 8;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }
}
