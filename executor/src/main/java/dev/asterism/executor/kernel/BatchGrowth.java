package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.scalar.text.TextLimit;
import dev.asterism.storage.vector.VectorBuilder;

/** Watches a result that is built a row at a time: reserves its memory, limits its size, and heeds a cancel. */
public final class BatchGrowth {
    private static final int ROWS_BETWEEN_CHECKS = 64;
    private static final long RESERVING_STEP_BYTES = 1 << 18;
    /** A builder that grows holds its old array and a larger one at once, so that much is reserved ahead. */
    private static final int GROWTH = 3;

    private final EvaluationContext context;
    private final VectorBuilder out;
    private long reserved;

    public BatchGrowth(EvaluationContext context, VectorBuilder out) {
        this.context = context;
        this.out = out;
        reserved = out.retainedBytes();
    }

    public void afterRow(int row, int size) {
        long bytes = TextLimit.checkBatch(out.retainedBytes());
        if (bytes - reserved >= RESERVING_STEP_BYTES) {
            context.reserveText().accept((row + 1 < size ? GROWTH : 1) * (bytes - reserved));
            reserved = bytes;
        }
        if (row % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1) {
            context.checkCancelled().run();
        }
    }
}
