package dev.asterism.executor.stream;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import java.util.function.UnaryOperator;

/** Keeps the rows for which a condition is true, by selecting them: no column is copied. */
public final class Filter implements UnaryOperator<Batch> {
    private final Selector selector;
    private int[] kept = {};

    private Filter(Selector selector) {
        this.selector = selector;
    }

    public static OperatorFactory open(Expression condition, OperatorFactory input, Run run) {
        // A volatile function, such as nextval, must see every row, and in order.
        boolean isStable = !Evaluators.isVolatile(condition);
        return new MappingFactory(
                input,
                () -> new Filter(Evaluators.selector(condition, run.evaluation())),
                channel -> isStable ? channel : -1);
    }

    @Override
    public Batch apply(Batch batch) {
        if (kept.length < batch.rowCount()) {
            kept = new int[batch.rowCount()];
        }
        int count = selector.select(batch, kept);
        return count == batch.rowCount() ? batch : batch.select(kept, count);
    }
}
