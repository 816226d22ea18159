package dev.asterism.executor.join;

import java.util.ArrayList;
import java.util.List;

/** Finds the nearest value that is at most a limit, in logarithmic time. Each level has the minimums of the one below. */
final class MinimumTree {
    private static final int FANOUT_BITS = 4;
    private static final int FANOUT = 1 << FANOUT_BITS;

    private final long[][] levels;

    /** Takes over the array. The levels above it take less than a byte for each value. */
    MinimumTree(long[] values) {
        List<long[]> built = new ArrayList<>(List.of(values));
        for (long[] below = values; below.length > FANOUT; below = built.get(built.size() - 1)) {
            long[] level = new long[(below.length + FANOUT - 1) / FANOUT];
            for (int node = 0; node < level.length; node++) {
                level[node] = minimum(below, node);
            }
            built.add(level);
        }
        levels = built.toArray(long[][]::new);
    }

    /** The last position from {@code first} to {@code last} whose value is within the limit; -1 if there is none. */
    int lastWithin(long limit, int first, int last) {
        int level = 0;
        int node = last;
        while (((node + 1L) << (FANOUT_BITS * level)) > first) {
            if (levels[level][node] <= limit) {
                if (level == 0) {
                    return node;
                }
                level--;
                node = Math.min((node + 1) * FANOUT, levels[level].length) - 1;
            } else if (node % FANOUT == 0 && level + 1 < levels.length) {
                level++;
                node = node / FANOUT - 1;
            } else {
                node--;
            }
        }
        return -1;
    }

    /** Makes a value as large as can be. Threads may race here: a minimum that stays too low only costs a search some steps. */
    void raise(int position) {
        levels[0][position] = Long.MAX_VALUE;
        for (int level = 1; level < levels.length; level++) {
            int node = position >>> (FANOUT_BITS * level);
            levels[level][node] = minimum(levels[level - 1], node);
        }
    }

    private static long minimum(long[] below, int node) {
        long minimum = Long.MAX_VALUE;
        for (int child = node * FANOUT; child < Math.min(below.length, (node + 1) * FANOUT); child++) {
            minimum = Math.min(minimum, below[child]);
        }
        return minimum;
    }
}
