package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;

/** Finds the rows of a batch for which a condition is true. For one thread. */
public interface Selector {
    /** Writes those rows in ascending order to {@code out}, which has a slot for each row, and returns their number. */
    int select(Batch batch, int[] out);
}
