package dev.asterism.storage.extent;

import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.WideVector;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Sorts the keys of an extent, an index or a dictionary, ascending with NULLs last. It is apart from the sort of queries
 * because it takes 12 bytes a row where that takes 24, and needs no statement's threads, budget or buffer of rows.
 *
 * <p>Each column is read as a series of 64-bit words whose unsigned order is that of the values. A range of rows is
 * sorted by one word, packed with the row's number into a {@code long}; only rows that tie go on to the next word.
 */
public final class KeySorter {
    private static final int ROW_BITS = 23;
    private static final int KEY_BITS = Long.SIZE - 1 - ROW_BITS;
    private static final int TEXT_BYTES_PER_WORD = 7;
    private static final int SHORT_RANGE = 12;

    public static final int MAX_ROWS = 1 << ROW_BITS;

    private final List<FlatVector> columns;
    private final int[] order;
    private final long[] packed;
    /** Ranges still to sort. A stack of our own, since long equal text ties for many words. */
    private final Deque<Range> ranges = new ArrayDeque<>();

    /** Word 0 of a column tells whether it is NULL. */
    private record Range(int from, int to, int column, int word) {}

    private KeySorter(List<FlatVector> columns) {
        this.columns = columns;
        this.order = Rows.range(0, columns.get(0).size());
        this.packed = new long[order.length];
    }

    /** The numbers of at most {@link #MAX_ROWS} rows, in order. */
    public static int[] sort(List<FlatVector> columns) {
        KeySorter sorter = new KeySorter(columns);
        sorter.schedule(0, sorter.order.length, 0, 0);
        while (!sorter.ranges.isEmpty()) {
            sorter.sortByWord(sorter.ranges.pop());
        }
        return sorter.order;
    }

    /** Orders two rows by all of the left one's columns, NULLs last. */
    public static int compare(List<FlatVector> left, int leftRow, List<FlatVector> right, int rightRow) {
        for (int column = 0; column < left.size(); column++) {
            FlatVector one = left.get(column);
            FlatVector other = right.get(column);
            boolean oneIsNull = one.isNull(leftRow);
            boolean otherIsNull = other.isNull(rightRow);
            int order = oneIsNull || otherIsNull
                    ? Boolean.compare(oneIsNull, otherIsNull)
                    : one.compare(leftRow, other, rightRow);
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private void schedule(int from, int to, int column, int word) {
        if (column == columns.size()) {
            return;
        }
        if (to - from > SHORT_RANGE) {
            ranges.push(new Range(
                    from, to, column, word == 0 && !columns.get(column).mayHaveNulls() ? 1 : word));
            return;
        }
        for (int next = from + 1; next < to; next++) {
            int row = order[next];
            int place = next;
            while (place > from && compare(columns, order[place - 1], columns, row) > 0) {
                order[place] = order[place - 1];
                place--;
            }
            order[place] = row;
        }
    }

    private void sortByWord(Range range) {
        FlatVector values = columns.get(range.column());
        long minimum = Long.MAX_VALUE;
        long maximum = Long.MIN_VALUE;
        for (int i = range.from(); i < range.to(); i++) {
            packed[i] = word(values, order[i], range.word());
            minimum = Math.min(minimum, packed[i]);
            maximum = Math.max(maximum, packed[i]);
        }
        int lostBits = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(maximum - minimum) - KEY_BITS);
        for (int i = range.from(); i < range.to(); i++) {
            packed[i] = (((packed[i] - minimum) >>> lostBits) << ROW_BITS) | order[i];
        }
        Arrays.sort(packed, range.from(), range.to());
        for (int i = range.from(); i < range.to(); i++) {
            order[i] = (int) packed[i] & (MAX_ROWS - 1);
        }
        int start = range.from();
        for (int end = start + 1; end <= range.to(); end++) {
            if (end == range.to() || (packed[end] ^ packed[start]) >>> ROW_BITS != 0) {
                if (lostBits > 0) {
                    schedule(start, end, range.column(), range.word());
                } else if (hasWordAfter(values, order[start], range.word())) {
                    schedule(start, end, range.column(), range.word() + 1);
                } else {
                    schedule(start, end, range.column() + 1, 0);
                }
                start = end;
            }
        }
    }

    /** A word of a value, in signed order. */
    private static long word(FlatVector values, int row, int word) {
        if (word == 0) {
            return values.isNull(row) ? 1 : 0;
        }
        if (values instanceof LongVector longs) {
            return longs.values()[row];
        }
        if (values instanceof DoubleVector doubles) {
            return DoubleVector.orderedBits(doubles.values()[row]);
        }
        if (values instanceof WideVector wides) {
            return word == 1 ? wides.high(row) : wides.lows()[row] ^ Long.MIN_VALUE;
        }
        // Seven bytes, then how many of them are there: a shorter value sorts before one that goes on with zeros.
        BytesVector bytes = (BytesVector) values;
        int skipped = (word - 1) * TEXT_BYTES_PER_WORD;
        int length = Math.min(TEXT_BYTES_PER_WORD, bytes.length(row) - skipped);
        long bits = 0;
        for (int i = 0; i < length; i++) {
            bits |= (bytes.data()[bytes.offsets()[row] + skipped + i] & 0xFFL)
                    << (Byte.SIZE * (TEXT_BYTES_PER_WORD - i));
        }
        return (bits | length) ^ Long.MIN_VALUE;
    }

    private static boolean hasWordAfter(FlatVector values, int row, int word) {
        if (word == 0) {
            return !values.isNull(row);
        }
        return values instanceof BytesVector bytes
                ? bytes.length(row) >= word * TEXT_BYTES_PER_WORD
                : values instanceof WideVector && word == 1;
    }
}
