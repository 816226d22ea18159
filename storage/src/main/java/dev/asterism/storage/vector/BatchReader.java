package dev.asterism.storage.vector;

import org.jspecify.annotations.Nullable;

/** Batches in order, for one reader. */
public interface BatchReader extends AutoCloseable {
    /** The next batch, which has rows; null at the end. */
    @Nullable
    Batch next();

    @Override
    void close();
}
