package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * {@code AND} or {@code OR} as a value of three-valued logic.
 *
 * @param decisive the value that settles a row, and spares it the later operands: true for {@code OR}
 */
record LogicEvaluator(List<Evaluator> operands, boolean decisive) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        int size = batch.rowCount();
        OpenRows open = new OpenRows(batch);
        int[] settled = new int[size];
        boolean[] sawNull = new boolean[size];
        for (int i = 0; i < operands.size() && open.count() > 0; i++) {
            FlatVector values = operands.get(i).evaluate(open.batch()).flatten();
            for (int position = 0; values.mayHaveNulls() && position < open.count(); position++) {
                sawNull[open.row(position)] |= values.isNull(position);
            }
            open.close(settled, TruthSelector.select(values, decisive, settled));
        }
        long[] truths = new long[size];
        Arrays.fill(truths, decisive ? 1 : 0);
        long[] nulls = null;
        for (int position = 0; position < open.count(); position++) {
            int row = open.row(position);
            truths[row] ^= 1;
            if (sawNull[row]) {
                nulls = nulls == null ? Bitmaps.allocate(size) : nulls;
                Bitmaps.set(nulls, row);
            }
        }
        return new LongVector(truths, size, nulls);
    }
}
