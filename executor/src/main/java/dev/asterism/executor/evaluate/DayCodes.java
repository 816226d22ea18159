package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/**
 * Presents dates as codes into a dictionary of consecutive days. A table's dates span a few thousand days, so a function
 * of them is worth computing once for each. For one thread.
 */
final class DayCodes {
    /** The dictionary grows by whole steps, so that it seldom changes. */
    private static final int STEP_DAYS = 512;

    private static final int MAX_DAYS = 1 << 14;

    private LongVector days = LongVector.of();
    private long first;
    private boolean tooWide;

    /** The same values as a dictionary vector; unchanged when they are few, or too far apart. */
    Vector encode(Vector dates) {
        if (tooWide || dates.size() < STEP_DAYS || !(dates instanceof LongVector flat)) {
            return dates;
        }
        int[] codes = new int[flat.size()];
        return tryEncode(flat, codes) || (widen(flat) && tryEncode(flat, codes))
                ? new DictionaryVector(days, codes, codes.length, flat.nulls())
                : dates;
    }

    private boolean tryEncode(LongVector dates, int[] codes) {
        long[] values = dates.values();
        long[] nulls = dates.nulls();
        long origin = first;
        long last = days.size() - 1L;
        long outside = last;
        for (int row = 0; row < codes.length; row++) {
            long code = nulls != null && Bitmaps.get(nulls, row) ? 0 : values[row] - origin;
            outside |= code | (last - code);
            codes[row] = (int) code;
        }
        return outside >= 0;
    }

    private boolean widen(LongVector dates) {
        LongSummaryStatistics range = new LongSummaryStatistics();
        if (days.size() > 0) {
            range.accept(first);
            range.accept(first + days.size() - 1);
        }
        for (int row = 0; row < dates.size(); row++) {
            if (!dates.isNull(row)) {
                range.accept(dates.values()[row]);
            }
        }
        tooWide = range.getCount() > 0 && Long.compareUnsigned(range.getMax() - range.getMin(), MAX_DAYS) > 0;
        if (tooWide || range.getCount() == 0) {
            return false;
        }
        first = range.getMin() & -STEP_DAYS;
        days = LongVector.of(
                LongStream.rangeClosed(first, range.getMax() | (STEP_DAYS - 1)).toArray());
        return true;
    }
}
