package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Bitmaps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the chains of an index, and says where each would start if the rows were sorted by those numbers. */
final class KeyGroups {
    private final int[] groups;
    private final int[] starts;
    private int largest;

    /** The rows that the index leaves out come after all its groups. */
    KeyGroups(JoinIndex index, int rowCount, long @Nullable [] excluded, Reservation memory) {
        memory.grow(bytesFor(rowCount));
        groups = new int[rowCount];
        starts = new int[rowCount + 1];
        Arrays.fill(groups, Integer.MAX_VALUE);
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
            if (excluded == null || !Bitmaps.get(excluded, row)) {
                groups[row] = groups[row] == Integer.MAX_VALUE ? count++ : groups[row];
                largest = Math.max(largest, ++starts[groups[row] + 1]);
                int next = index.next(row);
                if (next != JoinIndex.NONE) {
                    groups[next] = groups[row];
                }
            }
        }
        for (int group = 0; group < count; group++) {
            starts[group + 1] += starts[group];
        }
    }

    static long bytesFor(int rowCount) {
        return 2L * Integer.BYTES * rowCount;
    }

    int of(int row) {
        return groups[row];
    }

    int start(int group) {
        return starts[group];
    }

    /** The most rows that one key has. */
    int largest() {
        return largest;
    }
}
