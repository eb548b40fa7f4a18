package dev.winnow.io.file.parquet;

import com.google.common.collect.Iterables;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.parquet.bytes.ByteBufferAllocator;

/**
 * Holds a row group's pages in arrays that later groups use again, in any file. Pages live long
 * enough that the garbage collector would otherwise copy each several times.
 */
final class PageMemory implements ByteBufferAllocator {
  private static final int SLAB_BYTES = 1_000_000;

  private static final Deque<SoftReference<byte[]>> FREE = new ConcurrentLinkedDeque<>();

  private final List<byte[]> slabs = new ArrayList<>();
  private int used = SLAB_BYTES;

  @Override
  public synchronized ByteBuffer allocate(int size) {
    if (size == 0 || size > SLAB_BYTES / 3) {
      return ByteBuffer.allocate(size);
    }
    if (size > SLAB_BYTES - used) {
      slabs.add(freeSlab());
      used = 0;
    }
    used += size;
    return ByteBuffer.wrap(Iterables.getLast(slabs), used - size, size).slice();
  }

  /** Frees all that was allocated. */
  synchronized void clear() {
    slabs.forEach(slab -> FREE.push(new SoftReference<>(slab)));
    slabs.clear();
    used = SLAB_BYTES;
  }

  private static byte[] freeSlab() {
    SoftReference<byte[]> free = FREE.poll();
    byte[] slab = free == null ? null : free.get();
    return slab == null ? new byte[SLAB_BYTES] : slab;
  }

  @Override
  public void release(ByteBuffer buffer) {}

  @Override
  public boolean isDirect() {
    return false;
  }
}
