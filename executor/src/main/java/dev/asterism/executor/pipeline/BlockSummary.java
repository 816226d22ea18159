package dev.asterism.executor.pipeline;

import dev.asterism.storage.block.BlockBounds;
import java.util.function.IntFunction;

/** Accounts for whole blocks of a scan without their values. Threads call it at once. */
public interface BlockSummary {
    /**
     * Takes a block in which every row that is not deleted passes the scan's filter. Returns false, with nothing done, if
     * the rows must be read.
     *
     * @param bounds for each channel of the scan
     * @param rows those of the block, deleted ones included
     */
    boolean take(IntFunction<BlockBounds> bounds, int block, int rows, int deletedRows);
}
