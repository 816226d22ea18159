package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Vector;
import java.util.List;

/** {@code CASE}. There is one more result than there are conditions, and each sees only the rows that take it. */
record CaseEvaluator(List<Selector> conditions, List<Evaluator> results, Layout layout) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        OpenRows open = new OpenRows(batch);
        BranchResults merged = BranchResults.of(layout, size);
        int[] taken = new int[size];
        for (int branch = 0; branch < conditions.size() && open.count() > 0; branch++) {
            int count = conditions.get(branch).select(open.batch(), taken);
            if (count == size) {
                return results.get(branch).evaluate(batch);
            }
            if (count > 0) {
                open.close(taken, count);
                merged.add(results.get(branch).evaluate(batch.select(taken, count)), taken);
            }
        }
        if (open.count() > 0) {
            Vector otherwise = results.get(conditions.size()).evaluate(open.batch());
            if (open.count() == size) {
                return otherwise;
            }
            merged.add(otherwise, open);
        }
        return merged.build();
    }
}
