package dev.asterism.executor.pipeline;

import dev.asterism.storage.block.Block;
import org.jspecify.annotations.Nullable;

/** One block of a table as it is stored, and which of its rows passed a scan's filters. Valid until the scan moves on. */
public interface StoredRows {
    int rowCount();

    /** How many rows passed. */
    int selected();

    /** A bitmap of the rows that passed; null once the scan keeps them as a list. */
    long @Nullable [] mask();

    /** The rows that passed, ascending. */
    int[] rows();

    Block read(int channel);
}
