package dev.asterism.storage.block;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Makes blocks, and reaches their single values. */
public final class Blocks {
    private Blocks() {}

    /** The narrowest form of some values. A narrow block's base and largest offset are exact. */
    public static Block of(FlatVector vector) {
        if (vector instanceof NumericVector numbers) {
            return new NumericBlock(of(numbers.unscaled()), numbers.scale());
        }
        if (!(vector instanceof LongVector longs)) {
            return new PlainBlock(vector);
        }
        int size = vector.size();
        long[] nulls = Bitmaps.count(vector.nulls()) == 0 ? null : vector.nulls();
        long[] values = longs.values();
        long minimum = Long.MAX_VALUE;
        long maximum = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !Bitmaps.get(nulls, row)) {
                minimum = Math.min(minimum, values[row]);
                maximum = Math.max(maximum, values[row]);
            }
        }
        if (minimum > maximum) {
            return new NarrowBlock.OfBytes(0, 0, new byte[size], nulls);
        }
        long spread = maximum - minimum;
        if (spread < 0 || spread > Integer.MAX_VALUE) {
            return new PlainBlock(vector);
        }
        if (nulls != null) {
            values = Arrays.copyOf(values, size);
            for (int row = 0; row < size; row++) {
                values[row] = Bitmaps.get(nulls, row) ? minimum : values[row];
            }
        }
        return narrow(values, size, minimum, (int) spread, nulls);
    }

    private static NarrowBlock narrow(long[] values, int size, long base, int maxOffset, long @Nullable [] nulls) {
        if (maxOffset <= 0xFF) {
            byte[] offsets = new byte[size];
            for (int row = 0; row < size; row++) {
                offsets[row] = (byte) (values[row] - base);
            }
            return new NarrowBlock.OfBytes(base, maxOffset, offsets, nulls);
        }
        if (maxOffset <= Character.MAX_VALUE) {
            char[] offsets = new char[size];
            for (int row = 0; row < size; row++) {
                offsets[row] = (char) (values[row] - base);
            }
            return new NarrowBlock.OfChars(base, maxOffset, offsets, nulls);
        }
        int[] offsets = new int[size];
        for (int row = 0; row < size; row++) {
            offsets[row] = (int) (values[row] - base);
        }
        return new NarrowBlock.OfInts(base, maxOffset, offsets, nulls);
    }

    /** Orders a block's row against a value that is not NULL. A NULL row is the larger. */
    public static int compare(Block block, int row, FlatVector other, int otherRow) {
        if (block instanceof NarrowBlock narrow) {
            return isNull(narrow, row) ? 1 : Long.compare(narrow.get(row), ((LongVector) other).values()[otherRow]);
        }
        if (block instanceof DictionaryBlock coded) {
            return isNull(coded.codes(), row)
                    ? 1
                    : coded.dictionary().compare((int) coded.codes().get(row), other, otherRow);
        }
        FlatVector values = ((PlainBlock) block).values();
        return values.isNull(row) ? 1 : values.compare(row, other, otherRow);
    }

    /** A value of the {@link Layout#LONG} layout that is not NULL. */
    public static long getLong(Block block, int row) {
        return block instanceof NarrowBlock narrow
                ? narrow.get(row)
                : ((LongVector) ((PlainBlock) block).values()).values()[row];
    }

    /** Appends one row to a builder of the block's layout. */
    public static void append(Block block, int row, VectorBuilder values) {
        if (block instanceof PlainBlock plain) {
            values.append(plain.values(), row);
        } else if (block instanceof NumericBlock numbers) {
            values.append(numbers.gather(new int[] {row}, 1), 0);
        } else if (block instanceof NarrowBlock narrow && !isNull(narrow, row)) {
            values.appendLong(narrow.get(row));
        } else if (block instanceof DictionaryBlock coded && !isNull(coded.codes(), row)) {
            values.append(coded.dictionary(), (int) coded.codes().get(row));
        } else {
            values.appendNull();
        }
    }

    private static boolean isNull(NarrowBlock block, int row) {
        long[] nulls = block.nulls();
        return nulls != null && Bitmaps.get(nulls, row);
    }
}
