package dev.asterism.executor.stream;

import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.ReaderFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** Skips and takes rows in order, and stops its input as soon as it has the last. */
public final class LimitReader implements BatchReader {
    private final BatchReader input;
    private long toSkip;
    private long toTake;

    private LimitReader(BatchReader input, RowRange range) {
        this.input = input;
        toSkip = range.offset();
        toTake = range.limit();
    }

    public static OperatorFactory open(LimitExec plan, Run run) {
        RowRange range = RowRange.bind(plan.rows(), run.evaluation());
        return range.limit() == 0 ? BatchesFactory.empty() : open(run.open(plan.input()), range, run);
    }

    public static OperatorFactory open(OperatorFactory input, RowRange range, Run run) {
        return new ReaderFactory(new LimitReader(run.stream(input), range));
    }

    @Override
    public @Nullable Batch next() {
        while (toTake > 0) {
            Batch batch = input.next();
            if (batch == null) {
                return null;
            }
            int skipped = (int) Math.min(toSkip, batch.rowCount());
            int taken = (int) Math.min(toTake, batch.rowCount() - skipped);
            toSkip -= skipped;
            toTake -= taken;
            if (toTake == 0) {
                input.close();
            }
            if (taken > 0) {
                return batch.slice(skipped, taken);
            }
        }
        return null;
    }

    @Override
    public void close() {
        input.close();
    }
}
