package dev.asterism.executor.join;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.util.Arrays;
import java.util.List;

/** A column of a join's build side, in pages of equal size but for the last. Threads may share it. */
final class PagedColumn implements ColumnSource {
    static final int PAGE_BITS = 14;
    static final int PAGE_ROWS = 1 << PAGE_BITS;
    private static final int IN_PAGE = PAGE_ROWS - 1;

    private final FlatVector[] pages;
    private final Layout layout;
    private final boolean hasNulls;

    /** Whether the values are wide, and all lie in their low halves. */
    private final boolean onlyLows;

    /** The array of each page of the long layout. */
    private final long[][] longs;

    /** There is at least one page. */
    PagedColumn(List<FlatVector> pages) {
        this.pages = pages.toArray(new FlatVector[0]);
        layout = pages.get(0).layout();
        hasNulls = pages.stream().anyMatch(FlatVector::mayHaveNulls);
        onlyLows = pages.stream().allMatch(page -> page instanceof WideVector wide && wide.highs() == null);
        longs = pages.stream()
                .map(page -> page instanceof LongVector vector ? vector.values() : new long[0])
                .toArray(long[][]::new);
    }

    FlatVector page(int page) {
        return pages[page];
    }

    /** The bytes of its text or binary values. */
    long textBytes() {
        return Arrays.stream(pages)
                .mapToLong(page -> page instanceof BytesVector values ? values.offsets()[values.size()] : 0)
                .sum();
    }

    @Override
    public Vector load() {
        int count = (pages.length - 1) * PAGE_ROWS + pages[pages.length - 1].size();
        return gather(Rows.range(0, count), count);
    }

    @Override
    public Vector gather(int[] rows, int count) {
        if (pages.length == 1) {
            return layout == Layout.BYTES
                    ? new DictionaryVector(pages[0], Arrays.copyOf(rows, count), count, null)
                    : pages[0].gather(rows, count);
        }
        if (layout == Layout.LONG) {
            long[] values = new long[count];
            for (int i = 0; i < count; i++) {
                values[i] = longs[rows[i] >>> PAGE_BITS][rows[i] & IN_PAGE];
            }
            return new LongVector(values, count, hasNulls ? gatherNulls(rows, count) : null);
        }
        if (layout == Layout.BYTES) {
            return gatherBytes(rows, count);
        }
        if (onlyLows) {
            long[] lows = new long[count];
            for (int i = 0; i < count; i++) {
                lows[i] = ((WideVector) pages[rows[i] >>> PAGE_BITS]).lows()[rows[i] & IN_PAGE];
            }
            return new WideVector(null, lows, count, hasNulls ? gatherNulls(rows, count) : null);
        }
        VectorBuilder values = new VectorBuilder(layout, count);
        for (int i = 0; i < count; i++) {
            values.append(pages[rows[i] >>> PAGE_BITS], rows[i] & IN_PAGE);
        }
        return values.build();
    }

    /** Lengths first, so that the bytes are copied once. */
    private BytesVector gatherBytes(int[] rows, int count) {
        int[] starts = new int[count];
        int[] offsets = new int[count + 1];
        long total = 0;
        for (int i = 0; i < count; i++) {
            int[] ends = ((BytesVector) pages[rows[i] >>> PAGE_BITS]).offsets();
            int row = rows[i] & IN_PAGE;
            starts[i] = ends[row];
            total += ends[row + 1] - ends[row];
            offsets[i + 1] = (int) total;
        }
        byte[] data = new byte[BytesVector.checkedLength(total)];
        for (int i = 0; i < count; i++) {
            byte[] source = ((BytesVector) pages[rows[i] >>> PAGE_BITS]).data();
            System.arraycopy(source, starts[i], data, offsets[i], offsets[i + 1] - offsets[i]);
        }
        return new BytesVector(data, offsets, count, hasNulls ? gatherNulls(rows, count) : null);
    }

    private long[] gatherNulls(int[] rows, int count) {
        long[] nulls = Bitmaps.allocate(count);
        for (int i = 0; i < count; i++) {
            if (pages[rows[i] >>> PAGE_BITS].isNull(rows[i] & IN_PAGE)) {
                Bitmaps.set(nulls, i);
            }
        }
        return nulls;
    }
}
