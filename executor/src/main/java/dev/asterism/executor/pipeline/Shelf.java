package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** A place outside the heap for the batches of results that wait for their readers. Threads may share it. */
public interface Shelf {
    /** Copies a compact batch there; null if there is no room. */
    @Nullable
    Item put(Batch rows);

    /** One batch on the shelf. */
    interface Item {
        Batch read();

        /** Frees its room. It is called once. */
        void remove();
    }
}
