package dev.asterism.executor.aggregate;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One key's share of a dense slot number. Position 0 is NULL; the others are the codes of one dictionary, or a range of
 * integers.
 */
final class DenseAxis {
    private @Nullable FlatVector dictionary;

    /** The integer that position 0 would be. */
    private long base;

    /** The number of positions; 0 until the axis is fitted. */
    private int width;

    int width() {
        return width;
    }

    static boolean haveSameCodes(Vector first, Vector second) {
        return first instanceof DictionaryVector left
                && second instanceof DictionaryVector right
                && left.nulls() == null
                && right.nulls() == null
                && Arrays.equals(left.codes(), 0, left.size(), right.codes(), 0, right.size());
    }

    /** Whether another key's position says all about this one, as it did when the axis was fitted. */
    @SuppressWarnings("ReferenceEquality")
    boolean follows(Vector leader, Vector key) {
        return haveSameCodes(leader, key) && ((DictionaryVector) key).dictionary() == dictionary;
    }

    /** Appends this key's position to each slot, as its least significant digit. False if some row has no position. */
    @SuppressWarnings("ReferenceEquality")
    boolean addTo(int[] slots, Vector key) {
        if (key instanceof DictionaryVector coded) {
            if (coded.dictionary() != dictionary) {
                return false;
            }
            addCodes(slots, coded.codes(), coded.nulls(), key.size());
            return true;
        }
        return dictionary == null && width > 0 && key instanceof LongVector longs && addIntegers(slots, longs);
    }

    /**
     * Changes the axis so that it has a position for each row, in at most {@code maxWidth}; false if it cannot. A roomy
     * range also holds the one before it, and as much again, so that it seldom changes.
     */
    boolean fit(Vector key, int maxWidth, boolean roomy) {
        if (key instanceof DictionaryVector coded) {
            dictionary = coded.dictionary();
            width = coded.dictionary().size() + 1;
            return width <= maxWidth;
        }
        if (!(key instanceof LongVector longs)) {
            return false;
        }
        boolean keep = roomy && dictionary == null && width > 0;
        long min = keep ? base + 1 : Long.MAX_VALUE;
        long max = keep ? base + width - 1 : Long.MIN_VALUE;
        boolean any = keep;
        for (int row = 0; row < longs.size(); row++) {
            if (!longs.isNull(row)) {
                min = Math.min(min, longs.values()[row]);
                max = Math.max(max, longs.values()[row]);
                any = true;
            }
        }
        long span = any ? max - min : 0;
        if ((any && min > max) || span < 0 || span >= maxWidth) {
            return false;
        }
        if (keep && base + 1 == min && span + 2 == width) {
            return width <= maxWidth;
        }
        long slack = roomy ? span / 2 : 0;
        dictionary = null;
        base = min - slack - 1;
        width = (int) (span + 2 * slack + 2);
        return width <= maxWidth;
    }

    private void addCodes(int[] slots, int[] codes, long @Nullable [] nulls, int count) {
        int positions = width;
        if (nulls == null) {
            for (int row = 0; row < count; row++) {
                slots[row] = slots[row] * positions + codes[row] + 1;
            }
        } else {
            for (int row = 0; row < count; row++) {
                slots[row] = slots[row] * positions + (Bitmaps.get(nulls, row) ? 0 : codes[row] + 1);
            }
        }
    }

    private boolean addIntegers(int[] slots, LongVector key) {
        long[] values = key.values();
        long[] nulls = key.nulls();
        int positions = width;
        long origin = base;
        long outside = 0;
        for (int row = 0, count = key.size(); row < count; row++) {
            long position = values[row] - origin;
            if (nulls != null && Bitmaps.get(nulls, row)) {
                position = 0;
            } else {
                outside |= (position - 1) | (positions - 1 - position);
            }
            slots[row] = slots[row] * positions + (int) position;
        }
        return outside >= 0;
    }
}
