package dev.asterism.executor.lookup;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds rows by key, batch after batch. It is opened once for each run and thread, and one thread uses it at a time. */
public interface LookupSource extends AutoCloseable {
    /**
     * Begins to look for some keys, and gives up whatever is left of the keys before.
     *
     * @param keys a vector for each key column, in that column's layout and scale. There is at least one key; they are
     *     distinct and hold no NULL. A key may be longer or larger than its column allows, and then matches nothing.
     */
    void start(List<FlatVector> keys);

    /**
     * A bounded batch of the matching rows, in any order; null when there are no more. Its channels are the source's
     * columns, then a {@code BIGINT} with the position of each row's key. A batch without rows means "call again".
     */
    @Nullable
    Batch next();

    /** Lets go of what the source holds, whether or not its rows were read. */
    /** Gives up the matches that are left, and what is held for them. It may be started again. */
    default void stop() {}

    @Override
    void close();
}
