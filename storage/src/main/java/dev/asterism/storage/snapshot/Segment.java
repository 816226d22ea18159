package dev.asterism.storage.snapshot;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.ColumnFootprint;
import org.jspecify.annotations.Nullable;

/** An extent or a tail, as one snapshot sees it. All its columns are cut into the same blocks. Threads may share it. */
public interface Segment {
    int blockCount();

    /** Rows in a block, deleted ones included. */
    int rowCount(int block);

    /** The id of a block's first row; the others follow it. Ids name rows to a delete in the same transaction. */
    long firstRowId(int block);

    /** A bitmap of a block's deleted rows; null when there are none. */
    long @Nullable [] deleted(int block);

    BlockBounds bounds(int columnId);

    Footprint footprint();

    ColumnFootprint footprint(int columnId);

    /** About what reading one of a column's larger blocks would put on the heap, if it is text without a dictionary; else 0. */
    default long textBlockBytes(int columnId) {
        return 0;
    }

    /** A block if it is at hand; null if it would have to be read. */
    @Nullable
    Block cached(int columnId, int block);

    /** Reads a block through the cache. */
    Block read(int columnId, int block);
}
