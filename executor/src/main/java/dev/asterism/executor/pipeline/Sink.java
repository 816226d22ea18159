package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;

/** One thread's end of a pipeline. */
public interface Sink {
    /** Takes a batch that has rows. */
    void add(Batch batch, int morsel);
}
