package dev.asterism.storage.block;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Adds rows to a copy of a block without encoding its earlier rows again. */
public final class LongerBlocks {
    private LongerBlocks() {}

    /** The block followed by the rows from {@code from} up to {@code to}. Null if one is NULL, or outside its range or dictionary. */
    public static @Nullable Block of(Block block, FlatVector values, int from, int to) {
        for (int row = from; row < to; row++) {
            if (values.isNull(row)) {
                return null;
            }
        }
        if (block instanceof NarrowBlock narrow) {
            return of(narrow, Arrays.copyOfRange(((LongVector) values).values(), from, to));
        }
        if (block instanceof DictionaryBlock coded) {
            long[] codes = new long[to - from];
            Arrays.setAll(codes, row -> codeOf(coded.dictionary(), values, from + row));
            NarrowBlock longer = of(coded.codes(), codes);
            return longer == null ? null : new DictionaryBlock(coded.dictionary(), longer);
        }
        return null;
    }

    /** -1 if the dictionary lacks the value. */
    private static int codeOf(BytesVector dictionary, FlatVector values, int row) {
        int low = 0;
        int high = dictionary.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = dictionary.compare(middle, values, row);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return -1;
    }

    private static @Nullable NarrowBlock of(NarrowBlock block, long[] more) {
        long base = block.base();
        for (long value : more) {
            if (value < base || value > base + block.maxOffset()) {
                return null;
            }
        }
        int first = block.rowCount();
        int size = first + more.length;
        long[] nulls = block.nulls();
        nulls = nulls == null ? null : Arrays.copyOf(nulls, Bitmaps.words(size));
        if (block instanceof NarrowBlock.OfBytes bytes) {
            byte[] offsets = Arrays.copyOf(bytes.offsets(), size);
            for (int row = 0; row < more.length; row++) {
                offsets[first + row] = (byte) (more[row] - base);
            }
            return new NarrowBlock.OfBytes(base, block.maxOffset(), offsets, nulls);
        }
        if (block instanceof NarrowBlock.OfChars chars) {
            char[] offsets = Arrays.copyOf(chars.offsets(), size);
            for (int row = 0; row < more.length; row++) {
                offsets[first + row] = (char) (more[row] - base);
            }
            return new NarrowBlock.OfChars(base, block.maxOffset(), offsets, nulls);
        }
        int[] offsets = Arrays.copyOf(((NarrowBlock.OfInts) block).offsets(), size);
        for (int row = 0; row < more.length; row++) {
            offsets[first + row] = (int) (more[row] - base);
        }
        return new NarrowBlock.OfInts(base, block.maxOffset(), offsets, nulls);
    }
}
