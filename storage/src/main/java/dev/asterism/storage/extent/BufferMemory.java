package dev.asterism.storage.extent;

import dev.asterism.storage.cache.MemoryPool;

/**
 * The heap of one writer's buffer, as part of the budget. A writer is never refused: it is told to empty its buffer
 * early when the budget is short.
 */
public final class BufferMemory {
    /** Smaller buffers would make needlessly small extents and runs. */
    private static final long ALWAYS_ALLOWED_BYTES = 2 << 20;

    /** Encoding a buffer makes copies of it, so in a small budget it stays within this share. */
    private static final int LARGEST_SHARE = 12;

    private final MemoryPool pool;
    private long held;

    BufferMemory(MemoryPool pool) {
        this.pool = pool;
    }

    public void resize(long bytes) {
        pool.changeBuffers(bytes - held);
        held = bytes;
    }

    /** Whether a part of the buffer, of this size, should be written out although it is not full. */
    public boolean isPressing(long bytes) {
        return bytes > ALWAYS_ALLOWED_BYTES && (pool.isShort() || bytes > pool.capacity() / LARGEST_SHARE);
    }
}
