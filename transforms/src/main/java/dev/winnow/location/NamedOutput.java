package dev.winnow.location;

import java.io.IOException;
import java.io.OutputStream;

/** Says which file it was when writing fails, as on a full disk. */
public final class NamedOutput extends OutputStream {
  private final OutputStream out;
  private final Location file;

  public NamedOutput(OutputStream out, Location file) {
    this.out = out;
    this.file = file;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    naming(() -> out.write(bytes, start, length));
  }

  @Override
  public void close() throws IOException {
    naming(out::close);
  }

  private void naming(Writes.Change change) throws IOException {
    try {
      change.run();
    } catch (IOException e) {
      throw new IOException("Cannot write " + file + ": " + file.reason(e), e);
    }
  }
}
