package dev.asterism.storage.extent;

import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.snapshot.RowConditions;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What the extents of one store share.
 *
 * @param nextId the source of ids for tables, tails and files
 */
public record ExtentSpace(
        Folder folder,
        BlockCache cache,
        AtomicLong nextId,
        int blockRows,
        int extentRows,
        Executor encoders,
        RowConditions conditions) {
    private static final int TAIL_BLOCKS = 4;
    private static final int FEWEST_WIDE_ROWS = 64;
    /** A block of each of a table's columns takes at most this share of the budget, within the next two bounds. */
    private static final int BLOCKS_SHARE = 32;

    private static final long LEAST_BLOCKS_BYTES = 4 << 20;
    private static final long MOST_BLOCKS_BYTES = 16 << 20;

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

    /** Rows in a block of a table with so many columns. Whoever handles whole rows holds a block of each, so wide tables get short ones. */
    public int blockRowsFor(int columns) {
        long bytes = Math.max(
                LEAST_BLOCKS_BYTES, Math.min(MOST_BLOCKS_BYTES, cache.pool().capacity() / BLOCKS_SHARE));
        long rows = Long.highestOneBit(bytes / Long.BYTES / Math.max(1, columns));
        return (int) Math.min(blockRows, Math.max(FEWEST_WIDE_ROWS, rows));
    }
}
