package dev.asterism.storage.extent;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.codec.BlockCodec;
import dev.asterism.storage.codec.NarrowDecoder;
import dev.asterism.storage.codec.VectorCodec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.format.Stored;
import java.util.function.Supplier;

/** Decodes stored blocks. One of very long text takes tens of megabytes meanwhile, which are reserved. */
final class BlockDecoding {
    private static final int LARGE_BYTES = 2 << 20;

    /** A small budget does not keep a block from being read, if the heap has room for it. */
    private static final long LEAST_BUDGET = Runtime.getRuntime().maxMemory() / 2;

    private BlockDecoding() {}

    /** A block in the form in which it is cached. If it has integers, none is larger than {@code greatest}. */
    static Block block(Extent extent, Stored.Chunk chunk, long greatest, MemoryPool pool) {
        if (chunk.getLength() >= LARGE_BYTES) {
            return reserving(chunk.getLength(), pool, () -> decode(extent.read(chunk), pool));
        }
        byte[] encoded = extent.read(chunk);
        Block narrow = NarrowDecoder.decode(encoded, greatest);
        return narrow != null ? narrow : decode(encoded, pool);
    }

    private static Block decode(byte[] encoded, MemoryPool pool) {
        int body = VectorCodec.bodyLength(encoded, encoded.length);
        if (body < LARGE_BYTES) {
            return BlockCodec.decode(encoded);
        }
        // The values are copied out of the body, which is itself a copy if it was compressed.
        return reserving(body < encoded.length ? body : 2L * body, pool, () -> BlockCodec.decode(encoded));
    }

    /** Where memory is short, threads take turns, so that each needs room only for its own block. */
    private static Block reserving(long bytes, MemoryPool pool, Supplier<Block> work) {
        long budget = Math.max(pool.capacity(), LEAST_BUDGET);
        if (bytes < budget / 32 && pool.tryTake(bytes, budget)) {
            return thenGivingBack(bytes, pool, work);
        }
        synchronized (pool) {
            if (!pool.tryTake(bytes, budget)) {
                throw new AsterismException(
                        SqlState.OUT_OF_MEMORY,
                        "out of memory: decoding a block of long text needs %d MB of the shared budget of %d MB, of which statements and results hold %d MB; use fewer threads or columns, or raise the heap (-Xmx)"
                                .formatted(bytes >> 20, budget >> 20, pool.reserved() >> 20));
            }
            return thenGivingBack(bytes, pool, work);
        }
    }

    private static Block thenGivingBack(long bytes, MemoryPool pool, Supplier<Block> work) {
        try {
            return work.get();
        } finally {
            pool.giveBack(bytes);
        }
    }
}
