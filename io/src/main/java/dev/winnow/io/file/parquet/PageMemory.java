package dev.winnow.io.file.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.ByteBufferAllocator;

/**
 * Holds a row group's pages in arrays that the next group uses again. Pages live long enough that
 * the garbage collector would otherwise copy each several times.
 */
final class PageMemory implements ByteBufferAllocator {
  private static final int SLAB_BYTES = 1_000_000;

  private final List<byte[]> slabs = new ArrayList<>();
  private int current = -1;
  private int used = SLAB_BYTES;

  @Override
  public synchronized ByteBuffer allocate(int size) {
    if (size == 0 || size > SLAB_BYTES / 3) {
      return ByteBuffer.allocate(size);
    }
    if (size > SLAB_BYTES - used) {
      if (++current == slabs.size()) {
        slabs.add(new byte[SLAB_BYTES]);
      }
      used = 0;
    }
    used += size;
    return ByteBuffer.wrap(slabs.get(current), used - size, size).slice();
  }

  /** Frees all that was allocated. */
  synchronized void clear() {
    current = -1;
    used = SLAB_BYTES;
  }

  @Override
  public void release(ByteBuffer buffer) {}

  @Override
  public boolean isDirect() {
    return false;
  }
}
