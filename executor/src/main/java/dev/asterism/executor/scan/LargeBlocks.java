package dev.asterism.executor.scan;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.snapshot.Segment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The blocks of very long text that one thread's scan has read at its present place. The cache may have no room for
 * them, so they are reserved, and kept for the later slices of the same rows. Any thread may read.
 */
final class LargeBlocks {
    private static final long LARGE_BYTES = 1 << 20;

    private final Reservation memory;
    private final Map<Integer, Block> held = new ConcurrentHashMap<>();
    private long heldBytes;
    private boolean released;

    LargeBlocks(Reservation memory) {
        this.memory = memory;
    }

    Block read(Segment segment, int columnId, int block) {
        Block known = held.isEmpty() ? null : held.get(columnId);
        if (known != null) {
            return known;
        }
        Block read = segment.read(columnId, block);
        if (read.retainedBytes() >= LARGE_BYTES) {
            hold(columnId, read);
        }
        return read;
    }

    private synchronized void hold(int columnId, Block block) {
        if (!released && !held.containsKey(columnId)) {
            memory.grow(block.retainedBytes());
            heldBytes += block.retainedBytes();
            held.put(columnId, block);
        }
    }

    synchronized void release() {
        released = true;
        if (heldBytes > 0) {
            held.clear();
            memory.shrink(heldBytes);
        }
    }
}
