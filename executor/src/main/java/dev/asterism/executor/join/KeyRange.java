package dev.asterism.executor.join;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * The smallest and largest value of an integer column of a build side. With no values, the smallest is the larger.
 *
 * @param hasNull whether a row that is not excluded has a NULL
 */
record KeyRange(long minimum, long maximum, boolean hasNull) {

    static KeyRange of(BuildRows rows, int channel, long @Nullable [] excluded) {
        long minimum = Long.MAX_VALUE;
        long maximum = Long.MIN_VALUE;
        boolean hasNull = false;
        for (int page = 0; page < rows.pageCount(); page++) {
            LongVector column = (LongVector) rows.page(channel, page);
            long[] values = column.values();
            long[] nulls = column.nulls();
            for (int i = 0, count = rows.rowsIn(page); i < count; i++) {
                if (nulls != null && Bitmaps.get(nulls, i)) {
                    hasNull |= excluded == null || !Bitmaps.get(excluded, (page << PagedColumn.PAGE_BITS) + i);
                } else {
                    minimum = Math.min(minimum, values[i]);
                    maximum = Math.max(maximum, values[i]);
                }
            }
        }
        return new KeyRange(minimum, maximum, hasNull);
    }

    /** The largest value less the smallest; negative if that overflows. */
    long span() {
        return minimum > maximum ? 0 : maximum - minimum;
    }
}
