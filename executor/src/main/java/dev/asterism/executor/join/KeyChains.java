package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Batch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Every build row with equal keys is a candidate. */
final class KeyChains implements CandidateIndex {
    private final JoinIndex index;
    private final boolean @Nullable [] settled;

    /**
     * For each row, a later one of its chain with only settled rows between them. Threads race to lengthen these steps,
     * and whichever wins is right.
     */
    private final int[] skips;

    /** Rows that are marked in {@code settled}, now or later, are no longer given. */
    KeyChains(JoinIndex index, boolean @Nullable [] settled, Reservation memory) {
        this.index = index;
        this.settled = settled;
        int skipCount = settled == null ? 0 : settled.length;
        memory.grow((long) Integer.BYTES * skipCount);
        skips = new int[skipCount];
        Arrays.setAll(skips, index::next);
    }

    @Override
    public Walk newWalk() {
        JoinIndex.Finder finder = index.newFinder();
        return new Walk() {
            @Override
            public int[] first(Batch probe) {
                int[] rows = finder.find(probe);
                for (int i = 0; settled != null && i < rows.length; i++) {
                    rows[i] = firstOpen(rows[i]);
                }
                return rows;
            }

            @Override
            public int next(int probeRow, int buildRow) {
                return firstOpen(index.next(buildRow));
            }
        };
    }

    private int firstOpen(int from) {
        int row = from;
        while (settled != null && row != JoinIndex.NONE && settled[row]) {
            int next = skips[row];
            if (next != JoinIndex.NONE && settled[next]) {
                skips[row] = skips[next];
            }
            row = next;
        }
        return row;
    }
}
