package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Comparer;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;

/** A comparison, as a value or as a filter. As a filter it serves every relation but {@code NOT_DISTINCT}. */
final class ComparisonEvaluator implements Evaluator, Selector {
    private final Relation relation;
    private final Comparer comparer;
    private final Evaluator left;
    private final Evaluator right;

    ComparisonEvaluator(Relation relation, Comparer comparer, Evaluator left, Evaluator right) {
        this.relation = relation;
        this.comparer = comparer;
        this.left = left;
        this.right = right;
    }

    @Override
    public int select(Batch batch, int[] out) {
        return comparer.select(relation, arguments(batch), out);
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        Arguments arguments = arguments(batch);
        int[] rows = new int[size];
        long[] truths = new long[size];
        int count = comparer.select(relation, arguments, rows);
        for (int i = 0; i < count; i++) {
            truths[rows[i]] = 1;
        }
        if (relation != Relation.NOT_DISTINCT || arguments.nulls() == null) {
            return new LongVector(truths, size, arguments.nulls());
        }
        for (int row = 0; row < size; row++) {
            if (arguments.vector(0).isNull(row & arguments.mask(0))
                    && arguments.vector(1).isNull(row & arguments.mask(1))) {
                truths[row] = 1;
            }
        }
        return new LongVector(truths, size, null);
    }

    private Arguments arguments(Batch batch) {
        return Arguments.of(batch.rowCount(), left.evaluate(batch), right.evaluate(batch));
    }
}
