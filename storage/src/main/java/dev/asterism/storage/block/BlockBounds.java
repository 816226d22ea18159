package dev.asterism.storage.block;

import dev.asterism.storage.vector.FlatVector;

/**
 * What a scan knows of one column's blocks without reading them: one entry for each block. Bounds may be loose, so they
 * prune and never answer. A NULL bound means unknown. Bounds are keys, in the type's {@code KeyForm}.
 */
public interface BlockBounds {
    FlatVector minimums();

    FlatVector maximums();

    /** The exact number of NULLs in a block, deleted rows included. */
    int nullCount(int block);
}
