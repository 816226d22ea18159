package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import java.util.List;

/** Selects the rows that pass some operand. Each sees only the rows that failed those before it. */
record AnySelector(List<Selector> operands) implements Selector {
    @Override
    public int select(Batch batch, int[] out) {
        OpenRows failing = new OpenRows(batch);
        byte[] passed = new byte[batch.rowCount()];
        for (int operand = 0; operand < operands.size() && failing.count() > 0; operand++) {
            int count = operands.get(operand).select(failing.batch(), out);
            failing.close(out, count);
            for (int i = 0; i < count; i++) {
                passed[out[i]] = 1;
            }
        }
        int kept = 0;
        for (int row = 0; row < passed.length; row++) {
            out[kept] = row;
            kept += passed[row];
        }
        return kept;
    }
}
