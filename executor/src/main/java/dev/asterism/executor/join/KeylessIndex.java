package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Bitmaps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One chain of all the rows, which makes a hash join a nested loop. */
final class KeylessIndex implements JoinIndex {
    private final int rowCount;
    /** For each position, the first row from there on that is not excluded; null when no row is excluded. */
    private final int @Nullable [] nextRows;

    KeylessIndex(int rowCount, long @Nullable [] excluded, Reservation memory) {
        this.rowCount = rowCount;
        nextRows = excluded == null ? null : chain(rowCount, excluded, memory);
    }

    private static int[] chain(int rowCount, long[] excluded, Reservation memory) {
        memory.grow((long) Integer.BYTES * rowCount);
        int[] nextRows = new int[rowCount + 1];
        nextRows[rowCount] = NONE;
        for (int row = rowCount - 1; row >= 0; row--) {
            nextRows[row] = Bitmaps.get(excluded, row) ? nextRows[row + 1] : row;
        }
        return nextRows;
    }

    @Override
    public Finder newFinder() {
        int first = next(NONE);
        return probe -> {
            int[] rows = new int[probe.rowCount()];
            Arrays.fill(rows, first);
            return rows;
        };
    }

    @Override
    public int next(int row) {
        int next = row + 1;
        if (nextRows != null) {
            return nextRows[next];
        }
        return next < rowCount ? next : NONE;
    }

    @Override
    public boolean isUnique() {
        return rowCount <= 1;
    }
}
