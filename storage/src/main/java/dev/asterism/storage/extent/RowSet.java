package dev.asterism.storage.extent;

import org.jspecify.annotations.Nullable;

/**
 * Immutable rows, cut into blocks of one size: an extent, or a tail as of some moment. A row's id is the set's id
 * followed by the row's position in {@value #POSITION_BITS} bits.
 */
public interface RowSet {
    int POSITION_BITS = 24;

    long id();

    int rowCount();

    /** Rows in every block but the last. */
    int blockRows();

    /** Null for a column that is younger than these rows. */
    @Nullable
    StoredColumn column(int columnId);

    default int blockCount() {
        return (rowCount() + blockRows() - 1) / blockRows();
    }

    default int rowCount(int block) {
        return Math.min(blockRows(), rowCount() - block * blockRows());
    }

    default long rowId(int position) {
        return (id() << POSITION_BITS) | position;
    }

    static long idOf(long rowId) {
        return rowId >>> POSITION_BITS;
    }

    static int positionOf(long rowId) {
        return (int) rowId & ((1 << POSITION_BITS) - 1);
    }
}
