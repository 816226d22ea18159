package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Computes an expression that reads no column once, and not before some row needs it. */
final class ConstantEvaluator implements Evaluator {
    private final Evaluator expression;
    private final Layout layout;
    private @Nullable FlatVector value;

    ConstantEvaluator(Evaluator expression, Layout layout) {
        this.expression = expression;
        this.layout = layout;
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (batch.rowCount() == 0) {
            return ConstantVector.ofNull(layout, 0);
        }
        if (value == null) {
            value = expression.evaluate(Batch.of(1)).flatten();
        }
        return new ConstantVector(value, batch.rowCount());
    }
}
