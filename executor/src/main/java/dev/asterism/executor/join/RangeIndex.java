package dev.asterism.executor.join;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.RowSorter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Serves one or two inequalities. The rows of each key are sorted by the first bound, so a binary search finds those that pass
 * it. Among them, a {@link MinimumTree} leads from one that passes the second bound to the next. A probe row therefore costs
 * a logarithm for itself and at most one for each match.
 */
final class RangeIndex implements CandidateIndex {
    /** The arrays here, and the tree. */
    private static final int BYTES_PER_ROW = 2 * Integer.BYTES + 2 * Long.BYTES + 1;

    private final JoinIndex keys;
    private final KeyGroups groups;
    private final boolean @Nullable [] settled;
    private final BoundWords first;
    private final @Nullable BoundWords second;

    /** The build row at each position. */
    private final int[] rows;

    private final long[] firstWords;
    private final MinimumTree secondWords;

    RangeIndex(List<Clue> bounds, JoinTable table, KeyGroups groups, Reservation memory, Run run) {
        this.groups = groups;
        keys = table.index();
        settled = table.settled();
        int count = table.rows().rowCount();
        memory.grow((long) BYTES_PER_ROW * count);
        first = new BoundWords(bounds.get(0), table.rows(), memory, run);
        second = bounds.size() > 1 ? new BoundWords(bounds.get(1), table.rows(), memory, run) : null;
        long[] words = first.words();
        rows = sort(words, memory, run);
        firstWords = inOrder(words);
        secondWords = new MinimumTree(second == null ? new long[count] : inOrder(second.words()));
    }

    private int[] sort(long[] words, Reservation memory, Run run) {
        try (RowBuffer buffer = new RowBuffer(List.of(DataType.BIGINT, DataType.BIGINT), memory)) {
            for (int from = 0; from < words.length; from += PagedColumn.PAGE_ROWS) {
                int to = Math.min(words.length, from + PagedColumn.PAGE_ROWS);
                buffer.append(Batch.of(
                        to - from,
                        LongVector.of(
                                IntStream.range(from, to).mapToLong(groups::of).toArray()),
                        LongVector.of(Arrays.copyOfRange(words, from, to))));
            }
            return RowSorter.sortedIds(
                    buffer, List.of(new SortKey(0, false, false), new SortKey(1, false, false)), memory, run);
        }
    }

    private long[] inOrder(long[] words) {
        long[] ordered = new long[rows.length];
        Arrays.setAll(ordered, position -> words[rows[position]]);
        return ordered;
    }

    @Override
    public Walk newWalk() {
        return new Search();
    }

    private final class Search implements Walk {
        private final JoinIndex.Finder finder = keys.newFinder();
        private final Function<Batch, long[]> firstLimits = first.newLimits();
        private final Function<Batch, long[]> secondLimits =
                second == null ? probe -> new long[probe.rowCount()] : second.newLimits();

        // For each probe row: where the rows of its key start, where its last candidate was, and its second limit.
        private int[] starts = {};
        private int[] positions = {};
        private long[] limits = {};

        @Override
        public int[] first(Batch probe) {
            int[] found = finder.find(probe);
            starts = new int[found.length];
            positions = new int[found.length];
            limits = secondLimits.apply(probe);
            int[] lengths = new int[found.length];
            for (int row = 0; row < found.length; row++) {
                if (found[row] != JoinIndex.NONE) {
                    int group = groups.of(found[row]);
                    starts[row] = groups.start(group);
                    lengths[row] = groups.start(group + 1) - starts[row];
                }
            }
            findEnds(firstLimits.apply(probe), lengths);
            Arrays.setAll(found, row -> next(row, JoinIndex.NONE));
            return found;
        }

        /** Moves each position past the rows within its first limit. The searches take turns, so that their reads overlap. */
        private void findEnds(long[] wanted, int[] lengths) {
            System.arraycopy(starts, 0, positions, 0, starts.length);
            for (int open = 1; open != 0; ) {
                open = 0;
                for (int row = 0; row < lengths.length; row++) {
                    int length = lengths[row];
                    if (length > 0) {
                        int half = length >>> 1;
                        long word = firstWords[positions[row] + half];
                        // The sign of wanted - word, corrected for overflow, without a branch that would be
                        // mispredicted.
                        long difference = wanted[row] - word;
                        int within = ~(int) ((difference ^ ((wanted[row] ^ word) & (difference ^ wanted[row]))) >> 63);
                        positions[row] += (length - half) & within;
                        lengths[row] = half;
                        open |= half;
                    }
                }
            }
        }

        @Override
        public int next(int probeRow, int buildRow) {
            while (true) {
                int position = secondWords.lastWithin(limits[probeRow], starts[probeRow], positions[probeRow] - 1);
                if (position < 0) {
                    return JoinIndex.NONE;
                }
                positions[probeRow] = position;
                if (settled == null || !settled[rows[position]]) {
                    return rows[position];
                }
                secondWords.raise(position);
            }
        }
    }
}
