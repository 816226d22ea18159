package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;

/** Selects the rows in which a value is NULL, or those in which it is not. */
record NullSelector(Evaluator operand, boolean wanted) implements Selector {
    @Override
    public int select(Batch batch, int[] out) {
        int size = batch.rowCount();
        Vector values = operand.evaluate(batch);
        long[] nulls = values instanceof FlatVector flat ? flat.nulls() : null;
        if (nulls == null) {
            nulls = Bitmaps.allocate(size);
            for (int row = 0; values.mayHaveNulls() && row < size; row++) {
                nulls[row >>> 6] |= (values.isNull(row) ? 1L : 0L) << row;
            }
        }
        return wanted ? Rows.of(nulls, size, out) : Rows.notIn(nulls, size, out);
    }
}
