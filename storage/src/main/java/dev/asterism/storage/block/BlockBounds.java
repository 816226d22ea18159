package dev.asterism.storage.block;

import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;

/**
 * What a scan knows of one column's blocks without reading them: one entry for each block. A bound is the least or the
 * greatest key of the block's rows, deleted ones included, in the type's {@code KeyForm}. A long one is cut short, and
 * so is looser. A NULL bound means unknown.
 */
public interface BlockBounds {
    /** A bound of the bytes layout is cut short at this length. */
    int MAX_BYTES = 64;

    /** Whether a bound that is not NULL was not cut short. Of bytes, it can tell this for UTF-8 alone. */
    static boolean isWhole(FlatVector bounds, int block) {
        return !(bounds instanceof BytesVector bytes) || bytes.length(block) < MAX_BYTES;
    }

    FlatVector minimums();

    FlatVector maximums();

    /** The exact number of NULLs in a block, deleted rows included. */
    int nullCount(int block);
}
