package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * {@code COUNT(DISTINCT)} of one 64-bit value, with two sets for each group. Small values are likely to lie close together,
 * as ids do, so up to 32 neighbours are the bits of one entry. Each large value is an entry of its own.
 *
 * <p>When there are no groups, the values are divided among many sets, so that threads can share their merge.
 */
final class DistinctIntegerCount extends Accumulator {
    /** The low half of a small value's entry has a bit for each neighbour, and the high half has what they share. */
    private static final long NEIGHBOURS = 0xFFFF_FFFFL;

    private static final int NEIGHBOUR_BITS = 5;
    private static final int SMALL_BITS = Integer.SIZE + NEIGHBOUR_BITS;
    private static final int SHARDS = 64;

    private final Run run;
    private final WordArrays arrays = new WordArrays(memory);
    private final WordSets small = new WordSets(NEIGHBOURS, arrays);
    private final WordSets large = new WordSets(0, arrays);
    private boolean sharded;

    DistinctIntegerCount(Reservation reservation, Run run) {
        super(reservation, 2 * WordSets.BYTES_PER_SET, 1);
        this.run = run;
    }

    @Override
    void resize(int groups) {
        small.resize(groups);
        large.resize(groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] values = ((LongVector) inputs[0].flatten()).values();
        int smallCount = 0;
        for (int row = 0; row < count; row++) {
            smallCount += isSmall(values[row]) ? 1 : 0;
        }
        if (smallCount == 0) {
            large.add(groups, values, count);
            return;
        }
        long[] words = new long[smallCount];
        if (smallCount == count) {
            for (int row = 0; row < count; row++) {
                words[row] = entryOf(values[row]);
            }
            small.add(groups, words, count);
            return;
        }
        int[] smallGroups = new int[smallCount];
        long[] largeValues = new long[count - smallCount];
        int[] largeGroups = new int[count - smallCount];
        for (int row = 0, taken = 0; row < count; row++) {
            if (isSmall(values[row])) {
                words[taken] = entryOf(values[row]);
                smallGroups[taken++] = groups[row];
            } else {
                largeValues[row - taken] = values[row];
                largeGroups[row - taken] = groups[row];
            }
        }
        small.add(smallGroups, words, smallCount);
        large.add(largeGroups, largeValues, largeValues.length);
    }

    @Override
    void acceptUngrouped(Vector[] inputs, int count) {
        shard();
        FlatVector input = inputs[0].flatten();
        long[] values = ((LongVector) input).values();
        int[] shards = new int[count];
        for (int row = 0; row < count; row++) {
            shards[row] = (int) (((values[row] >> NEIGHBOUR_BITS) * 0xC2B2_AE3D_27D4_EB4FL) >>> 32) & (SHARDS - 1);
        }
        accept(shards, new Vector[] {input}, count);
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        DistinctIntegerCount that = (DistinctIntegerCount) other;
        if (that.sharded) {
            shard();
            int[] shards = Rows.range(0, SHARDS);
            mergeSets(that, shards, shards, SHARDS);
        } else {
            mergeSets(that, sources, targets, count);
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        if (sharded) {
            return LongVector.of(
                    IntStream.range(0, SHARDS).mapToLong(this::countOf).sum());
        }
        long[] counts = new long[count];
        Arrays.setAll(counts, i -> countOf(from + i));
        return LongVector.of(counts);
    }

    private void shard() {
        sharded = true;
        ensureGroups(SHARDS);
    }

    private void mergeSets(DistinctIntegerCount that, int[] sources, int[] targets, int count) {
        small.merge(that.small, sources, targets, count, run);
        large.merge(that.large, sources, targets, count, run);
    }

    private long countOf(int set) {
        return small.count(set) + large.count(set);
    }

    /** Zero is small, so no entry of either kind is zero. */
    private static boolean isSmall(long value) {
        return (value + (1L << (SMALL_BITS - 1))) >>> SMALL_BITS == 0;
    }

    private static long entryOf(long smallValue) {
        return (smallValue >> NEIGHBOUR_BITS) << Integer.SIZE | 1L << (smallValue & (Integer.SIZE - 1));
    }
}
