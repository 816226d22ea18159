package dev.asterism.storage.extent;

import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.file.Folder;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What the extents of one store share.
 *
 * @param nextId the source of ids for tables, tails and files
 */
public record ExtentSpace(
        Folder folder, BlockCache cache, AtomicLong nextId, int blockRows, int extentRows, Executor encoders) {
    private static final int TAIL_BLOCKS = 4;

    public ExtentSpace {
        blockRows = Math.min(blockRows, extentRows);
    }

    public long newId() {
        return nextId.getAndIncrement();
    }

    /** The number of rows at which a tail is due to become an extent. */
    public int tailRows() {
        return Math.min(extentRows, TAIL_BLOCKS * blockRows);
    }
}
