package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import java.util.List;

/** Selects the rows that pass every operand. Each sees only the rows that passed those before it. */
record AllSelector(List<Selector> operands) implements Selector {
    @Override
    public int select(Batch batch, int[] out) {
        OpenRows passing = new OpenRows(batch);
        for (int i = 0; i < operands.size() && passing.count() > 0; i++) {
            passing.keep(out, operands.get(i).select(passing.batch(), out));
        }
        System.arraycopy(passing.rows(), 0, out, 0, passing.count());
        return passing.count();
    }
}
