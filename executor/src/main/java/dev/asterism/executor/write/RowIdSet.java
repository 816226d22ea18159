package dev.asterism.executor.write;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.HashMap;
import java.util.Map;

/** The rows that a statement has changed. Ids of neighbouring rows are consecutive, so it is a bitmap in pages. */
final class RowIdSet {
    private static final int PAGE_SHIFT = 13;
    private static final int PAGE_ROWS = 1 << PAGE_SHIFT;
    private static final int PAGE_BYTES = PAGE_ROWS / Byte.SIZE + 96;

    private final Map<Long, long[]> pages = new HashMap<>();
    private final Reservation memory;
    private long lastPageNumber = -1;
    private long[] lastPage = {};

    RowIdSet(Reservation memory) {
        this.memory = memory;
    }

    /** Returns the rows that are new to the set. */
    LongVector addAll(LongVector rowIds) {
        long[] ids = rowIds.values();
        long[] added = new long[rowIds.size()];
        int count = 0;
        for (int row = 0; row < added.length; row++) {
            added[count] = ids[row];
            count += add(ids[row]) ? 1 : 0;
        }
        return new LongVector(added, count, null);
    }

    /** Tells whether the row is new to the set. */
    boolean add(long rowId) {
        if (rowId >>> PAGE_SHIFT != lastPageNumber) {
            lastPageNumber = rowId >>> PAGE_SHIFT;
            lastPage = pages.computeIfAbsent(lastPageNumber, number -> {
                memory.grow(PAGE_BYTES);
                return Bitmaps.allocate(PAGE_ROWS);
            });
        }
        int bit = (int) rowId & (PAGE_ROWS - 1);
        boolean isNew = !Bitmaps.get(lastPage, bit);
        Bitmaps.set(lastPage, bit);
        return isNew;
    }
}
