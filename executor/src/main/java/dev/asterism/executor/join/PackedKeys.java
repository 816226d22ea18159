package dev.asterism.executor.join;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one word of a join's integer keys. Each key gets just the bits that the range of the build side's values needs, in
 * which the number after the largest value's stands for NULL. Threads may share it.
 */
final class PackedKeys {
    /** A key can lead if no more than this many rows in succession have one value of it. */
    private static final int LONGEST_RUN = 64;

    /** Its values rise, but for this many times, where the rows of another thread or another extent begin. */
    private static final int MOST_DESCENTS = 64;

    private final List<KeyRange> ranges;

    /** The positions of the keys, from the one in the highest bits to the one in the lowest. */
    private final List<Integer> order;

    private final boolean hasLeader;

    private PackedKeys(List<KeyRange> ranges, int leader) {
        this.ranges = ranges;
        hasLeader = leader >= 0;
        order = IntStream.range(0, ranges.size())
                .boxed()
                .sorted(Comparator.comparing(key -> key != leader))
                .toList();
    }

    /** Null unless the keys are integers, and those of the rows that are not excluded fit a word together. */
    static @Nullable PackedKeys of(BuildRows rows, int[] channels, long @Nullable [] excluded) {
        if (Arrays.stream(channels)
                .anyMatch(channel -> rows.types().get(channel).layout() != Layout.LONG)) {
            return null;
        }
        List<KeyRange> ranges = Arrays.stream(channels)
                .mapToObj(channel -> KeyRange.of(rows, channel, excluded))
                .toList();
        if (channels.length == 1 && !ranges.get(0).hasNull()) {
            return new PackedKeys(ranges, -1);
        }
        int leader = IntStream.range(0, channels.length)
                .filter(key -> rows.pageCount() > 1 && !ranges.get(key).hasNull() && rises(rows, channels[key]))
                .findFirst()
                .orElse(-1);
        return ranges.stream().mapToInt(PackedKeys::bitsOf).sum() < Long.SIZE ? new PackedKeys(ranges, leader) : null;
    }

    private static int bitsOf(KeyRange range) {
        return range.span() < 0 ? Long.SIZE : Long.SIZE - Long.numberOfLeadingZeros(range.span() + 1);
    }

    /** Whether the rows are stored by a column and few share a value of it, as the lines of orders are by their order. */
    private static boolean rises(BuildRows rows, int channel) {
        int descents = 0;
        for (int page = 0; page < rows.pageCount() && descents <= MOST_DESCENTS; page++) {
            long[] values = ((LongVector) rows.page(channel, page)).values();
            int count = rows.rowsIn(page);
            for (int i = 1; i < count; i++) {
                descents += values[i] < values[i - 1] ? 1 : 0;
            }
            for (int i = LONGEST_RUN; i < count; i += LONGEST_RUN) {
                if (values[i] == values[i - LONGEST_RUN]) {
                    return false;
                }
            }
        }
        return descents <= MOST_DESCENTS;
    }

    /** How many of a word's highest bits hold a key by which the rows are stored; 0 if there is no such key. */
    int leadingBits() {
        return hasLeader ? bitsOf(ranges.get(order.get(0))) : 0;
    }

    /** How many bits lie below those of the first key. */
    int trailingBits() {
        return order.stream()
                .skip(1)
                .map(ranges::get)
                .mapToInt(PackedKeys::bitsOf)
                .sum();
    }

    /** A word for each row, or NULL where some key has a value that no build row has. */
    LongVector pack(IntFunction<FlatVector> keys, int count) {
        if (ranges.size() == 1 && !ranges.get(0).hasNull()) {
            return (LongVector) keys.apply(0);
        }
        long[] words = new long[count];
        for (int key : order) {
            append(ranges.get(key), (LongVector) keys.apply(key), words);
        }
        long[] absent = Bitmaps.allocate(count);
        for (int word = 0; word < absent.length; word++) {
            long bits = 0;
            for (int row = word * Long.SIZE, end = Math.min(count, row + Long.SIZE); row < end; row++) {
                bits |= (words[row] >>> 63) << row;
            }
            absent[word] = bits;
        }
        return new LongVector(words, count, absent);
    }

    /** A word that is out of range becomes -1, and stays so. */
    private static void append(KeyRange range, LongVector column, long[] words) {
        long[] values = column.values();
        long[] nulls = column.nulls();
        long minimum = range.minimum();
        long span = range.span();
        int bits = bitsOf(range);
        long ofNull = range.hasNull() ? span + 1 : -1;
        for (int row = 0; row < words.length; row++) {
            long digit = values[row] - minimum;
            digit |= (digit | (span - digit)) >> 63;
            if (nulls != null && Bitmaps.get(nulls, row)) {
                digit = ofNull;
            }
            words[row] = (words[row] << bits) | digit | (words[row] >> 63);
        }
    }
}
