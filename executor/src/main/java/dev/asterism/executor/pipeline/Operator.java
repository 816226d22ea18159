package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** One thread's instance of a pipeline's step. It pulls from the operator below it. */
public interface Operator {
    /** Turns to a morsel. Each is given to one operator, once, and an operator gets its morsels in rising order. */
    void start(int morsel);

    /**
     * Does a bounded amount of work and returns the morsel's next rows, or null at its end. A batch without rows means
     * "call again", so that the driver can check for a cancel; it need not have columns.
     */
    @Nullable
    Batch next();

    /** True if it is known, without further work, that the morsel has no more rows. */
    default boolean hasEnded() {
        return false;
    }
}
