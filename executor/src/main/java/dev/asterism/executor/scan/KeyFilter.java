package dev.asterism.executor.scan;

import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.block.NarrowBlock;

/** Keeps the values that are keys of a join's other side. */
final class KeyFilter extends IntegerFilter {
    private final KeySet keys;
    private final KeyTest test;

    KeyFilter(int channel, KeySet keys) {
        super(channel);
        this.keys = keys;
        test = new KeyTest(keys, SimdWarmUp.kernels());
    }

    @Override
    Coverage coverage(long minimum, long maximum) {
        int count = keys.countBetween(minimum, maximum);
        if (count == 0) {
            return Coverage.NONE;
        }
        return count - 1 == maximum - minimum ? Coverage.ALL : Coverage.SOME;
    }

    @Override
    public double cost() {
        return test.cost();
    }

    @Override
    boolean applyNarrow(NarrowBlock block, BlockCursor cursor) {
        return test.apply(block, cursor.selection());
    }

    @Override
    int select(long[] values, int[] rows, int count) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            rows[kept] = rows[i];
            kept += ~keys.rankOf(values[i]) >>> 31;
        }
        return kept;
    }
}
