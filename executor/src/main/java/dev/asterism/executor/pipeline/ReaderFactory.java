package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Serves a reader's batches as one morsel, and closes the reader. */
public final class ReaderFactory implements OperatorFactory, Operator {
    private final BatchReader reader;
    private final AtomicBoolean closed = new AtomicBoolean();

    public ReaderFactory(BatchReader reader) {
        this.reader = reader;
    }

    @Override
    public int morselCount() {
        return 1;
    }

    @Override
    public Operator newOperator() {
        return this;
    }

    @Override
    public void start(int morsel) {}

    @Override
    public @Nullable Batch next() {
        return reader.next();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            reader.close();
        }
    }
}
