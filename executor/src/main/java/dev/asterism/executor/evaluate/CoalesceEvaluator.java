package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Vector;
import java.util.List;

/** {@code COALESCE}. Each operand sees only the rows in which those before it are NULL. */
record CoalesceEvaluator(List<Evaluator> operands, Layout layout) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        Vector values = operands.get(0).evaluate(batch);
        if (!values.mayHaveNulls()) {
            return values;
        }
        OpenRows open = new OpenRows(batch);
        BranchResults merged = BranchResults.of(layout, batch.rowCount());
        merged.add(values, open);
        int[] nulls = new int[batch.rowCount()];
        for (Evaluator operand : operands.subList(1, operands.size())) {
            int count = 0;
            for (int position = 0; position < open.count(); position++) {
                nulls[count] = position;
                count += values.isNull(position) ? 1 : 0;
            }
            if (count == 0) {
                break;
            }
            open.keep(nulls, count);
            values = operand.evaluate(open.batch());
            merged.add(values, open);
        }
        return merged.build();
    }
}
