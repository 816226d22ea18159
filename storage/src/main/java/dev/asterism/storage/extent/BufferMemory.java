package dev.asterism.storage.extent;

import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;

/**
 * The heap of one writer's buffer, as part of the budget. A writer is told to empty its buffer early when the budget is
 * short, and is refused only when other writers have all of it.
 */
public final class BufferMemory {
    /** Smaller buffers would make needlessly small extents and runs. */
    private static final long ALWAYS_ALLOWED_BYTES = 2 << 20;

    /** Encoding a buffer makes copies of it, so in a small budget it stays within this share. */
    private static final int LARGEST_SHARE = 12;
    /** One statement's buffers may take this much together, however small the budget. */
    private static final long ONE_STATEMENT_BYTES = 48 << 20;

    private final MemoryPool pool;
    private long held;

    BufferMemory(MemoryPool pool) {
        this.pool = pool;
    }

    public void resize(long bytes) {
        long more = bytes - held;
        if (more > 0 && pool.buffered() - held > Math.max(pool.capacity(), ONE_STATEMENT_BYTES)) {
            throw new AsterismException(
                    SqlState.OUT_OF_MEMORY,
                    "out of memory: other writers' buffers fill the shared budget of %d MB; write fewer tables at once, or raise -Xmx"
                            .formatted(pool.capacity() >> 20));
        }
        held = bytes;
        pool.changeBuffers(more);
    }

    /** Whether a part of the buffer, of this size, should be written out although it is not full. */
    public boolean isPressing(long bytes) {
        return isShortFor(bytes) || bytes > Math.max(ALWAYS_ALLOWED_BYTES, pool.capacity() / LARGEST_SHARE);
    }

    /** Whether others need the memory of a buffer of this size. */
    boolean isShortFor(long bytes) {
        return bytes > ALWAYS_ALLOWED_BYTES && pool.isShort();
    }
}
