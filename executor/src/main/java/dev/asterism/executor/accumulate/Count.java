package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;

/** {@code COUNT}: the rows in which no input is NULL. */
final class Count extends Accumulator implements Totals {
    private long[] counts = {};

    Count(Reservation reservation, int inputs) {
        super(reservation, Long.BYTES, inputs);
    }

    @Override
    void resize(int groups) {
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] state = counts;
        if (state.length > count / MIN_ROWS_PER_GROUP) {
            for (int row = 0; row < count; row++) {
                state[groups[row]]++;
            }
            return;
        }
        int[] striped = new int[state.length * STRIPES];
        for (int row = 0; row < count; row++) {
            striped[stripeOf(groups[row], row)]++;
        }
        for (int at = 0; at < striped.length; at++) {
            state[at / STRIPES] += striped[at];
        }
    }

    @Override
    public void addTotal(int group, long sum, long rows) {
        counts[group] += rows;
    }

    @Override
    void acceptUngrouped(Vector[] inputs, int count) {
        counts[0] += count;
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        long[] source = ((Count) other).counts;
        for (int i = 0; i < count; i++) {
            counts[targets[i]] += source[sources[i]];
        }
    }

    @Override
    public boolean hasSafeResults() {
        return true;
    }

    @Override
    public FlatVector result(int from, int count) {
        return new LongVector(Arrays.copyOfRange(counts, from, from + count), count, null);
    }
}
