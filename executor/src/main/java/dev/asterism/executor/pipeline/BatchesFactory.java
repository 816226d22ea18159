package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves batches that are already in memory, one to a morsel. */
public final class BatchesFactory implements OperatorFactory {
    private final List<Batch> batches;
    private final Runnable release;

    /** The batches are compact if anybody else reads them. {@code release} runs at each close. */
    public BatchesFactory(List<Batch> batches, Runnable release) {
        this.batches = batches;
        this.release = release;
    }

    public static BatchesFactory empty() {
        return new BatchesFactory(List.of(), () -> {});
    }

    @Override
    public int morselCount() {
        return batches.size();
    }

    @Override
    public Operator newOperator() {
        return new Operator() {
            private @Nullable Batch remaining;

            @Override
            public void start(int morsel) {
                remaining = batches.get(morsel);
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
