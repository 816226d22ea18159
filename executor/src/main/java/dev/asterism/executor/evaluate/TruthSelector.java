package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;

/** Selects by the value of any condition. */
record TruthSelector(Evaluator condition, boolean wanted) implements Selector {
    @Override
    public int select(Batch batch, int[] out) {
        return select(condition.evaluate(batch).flatten(), wanted, out);
    }

    static int select(FlatVector condition, boolean wanted, int[] out) {
        long[] truths = ((LongVector) condition).values();
        int flip = wanted ? 0 : 1;
        int kept = 0;
        for (int row = 0; row < condition.size(); row++) {
            out[kept] = row;
            kept += ((int) truths[row] ^ flip) & 1;
        }
        long[] nulls = condition.nulls();
        return nulls == null ? kept : Rows.without(nulls, out, kept, out);
    }
}
