package dev.winnow.io.file.xml;

import dev.winnow.text.ByteScan;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;

/** Fails at bytes that are not UTF-8, some of which the parser would let pass. */
final class CheckedUtf8 extends InputStream {
  /** Small, so that a failure comes near its line. */
  private static final int BLOCK = 8 << 10;

  private static final int LONGEST_CHARACTER = 4;

  private final InputStream in;
  private final byte[] block = new byte[BLOCK];
  private int at;
  private int checked;
  private int filled;

  CheckedUtf8(InputStream in) {
    this.in = in;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? block[at++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] bytes, int start, int most) throws IOException {
    if (most > 0 && !hasMore()) {
      return -1;
    }
    int length = Math.min(most, checked - at);
    System.arraycopy(block, at, bytes, start, length);
    at += length;
    return length;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean hasMore() throws IOException {
    if (at == checked) {
      int kept = filled - checked;
      System.arraycopy(block, checked, block, 0, kept);
      filled = kept + in.readNBytes(block, kept, BLOCK - kept);
      at = 0;
      // The last character of a full block may go on in the next.
      checked = filled < BLOCK ? filled : filled - 1;
      while (checked < filled
          && checked > BLOCK - LONGEST_CHARACTER
          && (block[checked] & 0xC0) == 0x80) {
        checked--;
      }
      if (!ByteScan.isUtf8(block, 0, checked)) {
        checked = 0;
        throw new CharacterCodingException();
      }
    }
    return at < checked;
  }
}
