package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Serves batches that are already made, one to a morsel. */
public final class BatchesFactory implements OperatorFactory {
    private final int count;
    private final IntFunction<Batch> batches;
    private final Runnable release;

    /** The batches are compact if anybody else reads them. {@code release} runs at each close. */
    public BatchesFactory(List<Batch> batches, Runnable release) {
        this(batches.size(), batches::get, release);
    }

    /** Fetches each batch by its number when its turn comes. Threads call {@code batches} at once. */
    public BatchesFactory(int count, IntFunction<Batch> batches, Runnable release) {
        this.count = count;
        this.batches = batches;
        this.release = release;
    }

    public static BatchesFactory empty() {
        return new BatchesFactory(List.of(), () -> {});
    }

    @Override
    public int morselCount() {
        return count;
    }

    @Override
    public Operator newOperator() {
        return new Operator() {
            private @Nullable Batch remaining;

            @Override
            public void start(int morsel) {
                remaining = batches.apply(morsel);
            }

            @Override
            public @Nullable Batch next() {
                Batch batch = remaining;
                remaining = null;
                return batch;
            }
        };
    }

    @Override
    public void close() {
        release.run();
    }
}
