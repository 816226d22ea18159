package dev.asterism.executor.join;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes one word of a join's integer keys. Each key is a digit, whose range is that of the build side's values, so a
 * calendar of 100 weeks and 500 items give words below about 50,000. Threads may share it.
 */
final class PackedKeys {
    /** The value that digit 0 stands for. The digit after the largest value's stands for NULL. */
    private final long[] minimums;

    /** Each key's largest value less its smallest, without a sign. */
    private final long[] spans;

    private final boolean[] matchesNull;

    private PackedKeys(int count) {
        minimums = new long[count];
        spans = new long[count];
        matchesNull = new boolean[count];
    }

    /** Null unless the keys are integers, and those of the rows that are not excluded fit a word together. */
    static @Nullable PackedKeys of(BuildRows rows, int[] channels, long @Nullable [] excluded) {
        if (Arrays.stream(channels)
                .anyMatch(channel -> rows.types().get(channel).layout() != Layout.LONG)) {
            return null;
        }
        PackedKeys keys = new PackedKeys(channels.length);
        double combinations = 1;
        for (int key = 0; key < channels.length; key++) {
            keys.measure(key, rows, channels[key], excluded);
            combinations *= keys.spans[key] < 0 ? 0x1p64 : keys.spans[key] + 2.0;
        }
        return combinations < 0x1p63 || (channels.length == 1 && !keys.matchesNull[0]) ? keys : null;
    }

    private void measure(int key, BuildRows rows, int channel, long @Nullable [] excluded) {
        long minimum = Long.MAX_VALUE;
        long maximum = Long.MIN_VALUE;
        for (int page = 0; page < rows.pageCount(); page++) {
            LongVector column = (LongVector) rows.page(channel, page);
            long[] values = column.values();
            long[] nulls = column.nulls();
            for (int i = 0, count = rows.rowsIn(page); i < count; i++) {
                if (nulls == null || !Bitmaps.get(nulls, i)) {
                    minimum = Math.min(minimum, values[i]);
                    maximum = Math.max(maximum, values[i]);
                } else if (excluded == null || !Bitmaps.get(excluded, (page << PagedColumn.PAGE_BITS) + i)) {
                    matchesNull[key] = true;
                }
            }
        }
        minimums[key] = minimum;
        spans[key] = minimum > maximum ? 0 : maximum - minimum;
    }

    /** A word for each row, or NULL where some key has a value that no build row has. */
    LongVector pack(IntFunction<FlatVector> keys, int count) {
        if (spans.length == 1 && !matchesNull[0]) {
            return (LongVector) keys.apply(0);
        }
        long[] words = new long[count];
        for (int key = 0; key < spans.length; key++) {
            addDigits(key, (LongVector) keys.apply(key), words);
        }
        long[] absent = Bitmaps.allocate(count);
        for (int row = 0; row < count; row++) {
            absent[row >>> 6] |= (words[row] >>> 63) << row;
        }
        return new LongVector(words, count, absent);
    }

    /** A word that is out of range becomes -1, and stays so. */
    private void addDigits(int key, LongVector column, long[] words) {
        long[] values = column.values();
        long[] nulls = column.nulls();
        long minimum = minimums[key];
        long span = spans[key];
        long ofNull = matchesNull[key] ? span + 1 : -1;
        for (int row = 0; row < words.length; row++) {
            long digit = values[row] - minimum;
            digit |= (digit | (span - digit)) >> 63;
            if (nulls != null && Bitmaps.get(nulls, row)) {
                digit = ofNull;
            }
            words[row] = (words[row] * (span + 2) + digit) | ((words[row] | digit) >> 63);
        }
    }
}
