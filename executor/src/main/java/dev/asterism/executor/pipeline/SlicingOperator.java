package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Cuts another operator's batches into smaller ones, reading no column. */
public final class SlicingOperator implements Operator {
    private static final Batch NONE = Batch.empty();

    private final Operator input;
    private int maxRows;
    private Batch pending = NONE;
    private int pendingRow;

    public SlicingOperator(Operator input, int maxRows) {
        this.input = input;
        this.maxRows = maxRows;
    }

    /** Takes back the batch that it gave last, and from now on gives at most this many rows. */
    void repeatInSlices(Batch last, int rows) {
        maxRows = rows;
        if (pending.rowCount() == 0) {
            pending = last;
        } else {
            pendingRow -= last.rowCount();
        }
    }

    @Override
    public void start(int morsel) {
        input.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        if (pendingRow == pending.rowCount()) {
            pending = NONE;
            pendingRow = 0;
            Batch batch = input.next();
            if (batch == null || batch.rowCount() <= maxRows) {
                return batch;
            }
            pending = batch;
        }
        int count = Math.min(maxRows, pending.rowCount() - pendingRow);
        pendingRow += count;
        return pending.slice(pendingRow - count, count);
    }

    @Override
    public boolean hasEnded() {
        return pendingRow == pending.rowCount() && input.hasEnded();
    }
}
