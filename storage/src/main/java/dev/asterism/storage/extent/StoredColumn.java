package dev.asterism.storage.extent;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.vector.FlatVector;

/** One column of a {@link RowSet}. Threads may share it. */
public interface StoredColumn {
    /** A block, which is kept for the next reader. */
    Block read(int block);

    /** Some rows of a block, by their places in it. Reading most of a block this way displaces nothing from the cache. */
    FlatVector gather(int block, int[] rows, int count);

    BlockBounds bounds();

    /** Adds this column's values to a sketch. */
    void addTo(DistinctSketch sketch);
}
