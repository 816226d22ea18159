package dev.asterism.executor.scan;

import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.block.NarrowBlock;
import org.jspecify.annotations.Nullable;

/** Thins a selection to the rows whose value is in a set, in the cheapest way that the set allows. Threads may share it. */
final class KeyTest {
    private static final double RANGE_FIRST_COST = 0.4;
    private static final double FOLDED_COST = 0.25;

    /** Folding more keys than this leaves too few bits clear to drop many rows. */
    private static final int MAX_FOLDED_KEYS = SimdKernels.FOLDED_BITS / 2;

    /** A byte for each value of a wider range would not stay in the processor's nearest cache. */
    private static final int MAX_TABLE_BYTES = 1 << 15;

    private final KeySet keys;
    private final long smallest;
    private final long largest;
    private final boolean hasSimd;

    /** The keys in the form that {@link SimdKernels#keepFolded} takes; null where that would not pay. */
    private final short @Nullable [] folded;

    /** Whether no two values of the set's range share a bit of the folded form, which is then the whole test. */
    private final boolean foldsExactly;

    /** A byte for each bit of the keys, made when it is first needed. */
    private volatile byte @Nullable [] table;

    KeyTest(KeySet keys, @Nullable SimdKernels simd) {
        hasSimd = simd != null;
        this.keys = keys;
        smallest = keys.smallest();
        largest = keys.largest();
        foldsExactly = keys.words().length <= SimdKernels.FOLDED_BITS / Long.SIZE;
        folded = simd != null && simd.isWide() && (foldsExactly || keys.size() <= MAX_FOLDED_KEYS)
                ? SimdKernels.fold(keys.words())
                : null;
    }

    /** As {@link BlockFilter#cost}. */
    double cost() {
        long span = keys.last() - keys.origin();
        if (folded != null && span <= Character.MAX_VALUE) {
            return FOLDED_COST + (foldsExactly ? 0 : (double) keys.size() / SimdKernels.FOLDED_BITS);
        }
        return largest - smallest < span / 2 && hasSimd ? RANGE_FIRST_COST : 1;
    }

    /**
     * Returns false, with nothing done, unless the set's bitmap has a bit for each of the block's values. The keys' own
     * range is tested first where that is cheaper, and is the whole test when they fill it.
     */
    boolean apply(NarrowBlock block, Selection selection) {
        long base = block.base();
        if (base < keys.origin() || base > keys.last() || block.maxOffset() > keys.last() - base) {
            return false;
        }
        if (smallest > base + block.maxOffset() || largest < base) {
            selection.keep(0);
            return true;
        }
        int low = (int) (Math.max(smallest, base) - base);
        int high = (int) (Math.min(largest, base + block.maxOffset()) - base);
        int first = (int) (base - keys.origin());
        if (keys.countBetween(base + low, base + high) == high - low + 1L) {
            selection.keepBetween(block, low, high);
            return true;
        }
        if (!foldsExactly && high - low < block.maxOffset() / 2 && selection.testsRangesCheaply()) {
            selection.keepBetween(block, low, high);
        }
        if (folded != null && selection.keepFolded(block, folded, first) && foldsExactly) {
            return true;
        }
        if (block instanceof NarrowBlock.OfChars chars
                && selection.testsWholeBlock()
                && keys.words().length <= MAX_TABLE_BYTES / Long.SIZE) {
            selection.keepAmong(chars, table(), first);
        } else {
            selection.keepAmong(block, keys.words(), first);
        }
        return true;
    }

    private byte[] table() {
        byte[] known = table;
        if (known == null) {
            long[] words = keys.words();
            known = new byte[Integer.highestOneBit(2 * words.length - 1) * Long.SIZE];
            for (int word = 0; word < words.length; word++) {
                for (long rest = words[word]; rest != 0; rest &= rest - 1) {
                    known[word * Long.SIZE + Long.numberOfTrailingZeros(rest)] = 1;
                }
            }
            table = known;
        }
        return known;
    }
}
