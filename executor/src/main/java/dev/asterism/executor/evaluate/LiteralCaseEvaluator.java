package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** A {@code CASE} whose results are all literals. Text comes out as codes into them, which groups cheaply. */
record LiteralCaseEvaluator(List<Selector> conditions, FlatVector results) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        OpenRows open = new OpenRows(batch);
        int[] branches = new int[size];
        Arrays.fill(branches, conditions.size());
        int[] taken = new int[size];
        for (int branch = 0; branch < conditions.size() && open.count() > 0; branch++) {
            int count = conditions.get(branch).select(open.batch(), taken);
            open.close(taken, count);
            for (int i = 0; i < count; i++) {
                branches[taken[i]] = branch;
            }
        }
        return results.layout() == Layout.BYTES
                ? new DictionaryVector(results, branches, size, null)
                : results.gather(branches, size);
    }
}
