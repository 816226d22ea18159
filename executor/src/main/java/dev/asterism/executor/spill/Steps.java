package dev.asterism.executor.spill;

import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of several pipelines in turn, of which only one is open at a time, so that only one holds memory. A step
 * opens when its turn comes, and may put further steps ahead of those that wait.
 */
public final class Steps implements BatchReader {
    private final Run run;
    private final Deque<Supplier<OperatorFactory>> waiting = new ArrayDeque<>();
    private final List<Runnable> owned = new ArrayList<>();
    private @Nullable BatchReader current;

    public Steps(Run run) {
        this.run = run;
    }

    /** Puts steps, in their order, ahead of those that wait. Returns no rows, for a step that only divides its work. */
    public OperatorFactory insert(List<Supplier<OperatorFactory>> steps) {
        for (int i = steps.size() - 1; i >= 0; i--) {
            waiting.push(steps.get(i));
        }
        return BatchesFactory.empty();
    }

    /** Has something done on closing, which may come before the last step. */
    public void onClose(Runnable release) {
        owned.add(release);
    }

    /** The rows as one morsel, beginning with the given step. Each step's own pipeline runs on all threads. */
    public OperatorFactory serve(Supplier<OperatorFactory> first) {
        waiting.push(first);
        return new ReaderFactory(this);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            if (current != null) {
                Batch batch = current.next();
                if (batch != null) {
                    return batch;
                }
                current.close();
                current = null;
            }
            run.checkCancelled();
            if (waiting.isEmpty()) {
                return null;
            }
            current = run.stream(waiting.pop().get());
        }
    }

    @Override
    public void close() {
        if (current != null) {
            current.close();
        }
        waiting.clear();
        owned.forEach(Runnable::run);
    }
}
