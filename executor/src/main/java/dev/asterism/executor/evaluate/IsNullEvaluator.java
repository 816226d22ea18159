package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;

/** {@code IS NULL}. */
record IsNullEvaluator(Evaluator operand) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        Vector values = operand.evaluate(batch);
        long[] truths = new long[batch.rowCount()];
        if (values.mayHaveNulls()) {
            for (int row = 0; row < truths.length; row++) {
                truths[row] = values.isNull(row) ? 1 : 0;
            }
        }
        return new LongVector(truths, truths.length, null);
    }
}
