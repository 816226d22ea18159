package dev.asterism.executor.join;

import dev.asterism.storage.vector.Bitmaps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One chain of all the rows, which makes a hash join a nested loop. */
final class KeylessIndex implements JoinIndex {
    private final int rowCount;
    private final long @Nullable [] excluded;

    KeylessIndex(int rowCount, long @Nullable [] excluded) {
        this.rowCount = rowCount;
        this.excluded = excluded;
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
        while (excluded != null && next < rowCount && Bitmaps.get(excluded, next)) {
            next++;
        }
        return next < rowCount ? next : NONE;
    }

    @Override
    public boolean isUnique() {
        return rowCount <= 1;
    }
}
