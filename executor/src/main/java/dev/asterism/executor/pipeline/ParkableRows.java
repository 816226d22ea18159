package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** Rows whose reader may stay away for long. Meanwhile another thread may take its place, to get memory back. */
public interface ParkableRows extends BatchReader {
    /** As {@link #next}, but it may return an empty batch after a piece of work that gave no rows. */
    @Nullable
    Batch step();

    /**
     * Stops reading ahead until the next batch is taken, and moves what was read ahead to a shelf. The batch that was
     * taken last no longer counts. Returns false if a worker is still busy with the rows.
     */
    boolean park(Shelf shelf);

    /** True if it is known, without further work, that the batch taken last was the last. Only the reader may ask. */
    default boolean hasEnded() {
        return false;
    }

    /** What is reserved for the rows and for the work that makes them. */
    long heldBytes();

    @Override
    default @Nullable Batch next() {
        Batch batch = step();
        while (batch != null && batch.rowCount() == 0) {
            batch = step();
        }
        return batch;
    }
}
