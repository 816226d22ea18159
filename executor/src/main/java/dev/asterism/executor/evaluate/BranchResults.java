package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Puts the results of branches, each computed for some rows of a batch, back in the order of those rows. */
abstract sealed class BranchResults {
    static BranchResults of(Layout layout, int size) {
        return layout == Layout.LONG ? new Scattered(size) : new Collected(layout, size);
    }

    /** Gives every row the same result, for later ones to replace. */
    abstract void fill(FlatVector single);

    /** Gives the first of the rows the first result, and so on, in place of any that they had. */
    abstract void add(Vector results, int[] rows);

    abstract FlatVector build();

    /** Gives results to all the rows that are still open. */
    final void add(Vector results, OpenRows open) {
        add(results, open.rows());
    }

    /** Writes each result straight to its row. */
    private static final class Scattered extends BranchResults {
        private final long[] values;
        private long @Nullable [] nulls;

        Scattered(int size) {
            values = new long[size];
        }

        @Override
        void fill(FlatVector single) {
            if (single.isNull(0)) {
                nulls = Bitmaps.allSet(values.length);
            } else if (((LongVector) single).values()[0] != 0) {
                Arrays.fill(values, ((LongVector) single).values()[0]);
            }
        }

        @Override
        void add(Vector results, int[] rows) {
            LongVector flat = (LongVector) results.flatten();
            long[] source = flat.values();
            int count = flat.size();
            for (int i = 0; i < count; i++) {
                values[rows[i]] = source[i];
            }
            long[] bitmap = nulls == null && flat.mayHaveNulls() ? Bitmaps.allocate(values.length) : nulls;
            for (int i = 0; bitmap != null && i < count; i++) {
                int row = rows[i];
                bitmap[row >>> 6] = (bitmap[row >>> 6] & ~(1L << row)) | ((flat.isNull(i) ? 1L : 0L) << row);
            }
            nulls = bitmap;
        }

        @Override
        FlatVector build() {
            return new LongVector(values, values.length, Bitmaps.count(nulls) == 0 ? null : nulls);
        }
    }

    /** Appends the results as they come, and sorts them out at the end. */
    private static final class Collected extends BranchResults {
        private final VectorBuilder values;

        /** For each row, where in {@link #values} its result is. */
        private final int[] slots;

        Collected(Layout layout, int size) {
            values = new VectorBuilder(layout, size);
            slots = new int[size];
        }

        @Override
        void fill(FlatVector single) {
            Arrays.fill(slots, values.size());
            values.append(single, 0);
        }

        @Override
        void add(Vector results, int[] rows) {
            int start = values.size();
            int step = results instanceof ConstantVector ? 0 : 1;
            values.appendAll(
                    results instanceof ConstantVector constant ? new ConstantVector(constant.value(), 1) : results);
            for (int i = 0; i < results.size(); i++) {
                slots[rows[i]] = start + step * i;
            }
        }

        @Override
        FlatVector build() {
            return values.build().gather(slots, slots.length);
        }
    }
}
