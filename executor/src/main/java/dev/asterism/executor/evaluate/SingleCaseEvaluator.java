package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;

/** {@code CASE} with one condition and a literal for the other rows, as pivots and filtered aggregates have it. */
final class SingleCaseEvaluator implements Evaluator {
    private final Selector condition;
    private final Evaluator result;
    private final FlatVector otherwise;
    private int[] taken = {};

    SingleCaseEvaluator(Selector condition, Evaluator result, FlatVector otherwise) {
        this.condition = condition;
        this.result = result;
        this.otherwise = otherwise;
    }

    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        if (taken.length < size) {
            taken = new int[size];
        }
        int count = size == 0 ? 0 : condition.select(batch, taken);
        if (count == 0) {
            return new ConstantVector(otherwise, size);
        }
        if (count == size) {
            return result.evaluate(batch);
        }
        BranchResults merged = BranchResults.of(otherwise.layout(), size);
        merged.fill(otherwise);
        merged.add(result.evaluate(batch.select(taken, count)), taken);
        return merged.build();
    }
}
