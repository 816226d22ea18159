package dev.asterism.executor.scan;

import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.block.NarrowBlock;

/** Keeps the values that are keys of a join's other side. */
final class KeyFilter extends IntegerFilter {
    private static final double RANGE_FIRST_COST = 0.4;

    private final KeySet keys;
    private final long smallest;
    private final long largest;

    /** Whether the keys lie in a small part of the column's range, to which the bitmap was widened. */
    private final boolean byRange;

    KeyFilter(int channel, KeySet keys) {
        super(channel);
        this.keys = keys;
        smallest = keys.smallest();
        largest = keys.largest();
        byRange = largest - smallest < (keys.last() - keys.origin()) / 2;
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
        return byRange && SimdRanges.FASTER != null ? RANGE_FIRST_COST : 1;
    }

    /** The keys' own range is tested first where that is cheaper, and is the whole test when they fill it. */
    @Override
    boolean applyNarrow(NarrowBlock block, BlockCursor cursor) {
        long base = block.base();
        if (base < keys.origin() || base > keys.last() || block.maxOffset() > keys.last() - base) {
            return false;
        }
        Selection selection = cursor.selection();
        long low = Math.max(smallest, base) - base;
        long high = Math.min(largest, base + block.maxOffset()) - base;
        if (smallest > base + block.maxOffset() || largest < base) {
            selection.keep(0);
            return true;
        }
        boolean gapless = keys.countBetween(base + low, base + high) == high - low + 1;
        if (gapless || (high - low < block.maxOffset() / 2 && selection.testsRangesCheaply())) {
            selection.keepBetween(block, (int) low, (int) high);
        }
        if (!gapless) {
            selection.keepAmong(block, keys.words(), (int) (base - keys.origin()));
        }
        return true;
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
