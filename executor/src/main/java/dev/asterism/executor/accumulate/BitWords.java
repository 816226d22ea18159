package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;

/**
 * The two halves of counting distinct integers in stages: the first gathers the values that share a word of a bitmap,
 * and the second counts the bits of such words.
 */
public final class BitWords extends Accumulator {
    /** The names of the two aggregates, which only plans can call. */
    public static final String GATHER = "$bit_word";

    public static final String COUNT = "$count_bits";

    private final boolean counts;
    private long[] state = {};

    BitWords(Reservation reservation, boolean counts) {
        super(reservation, Long.BYTES, 1);
        this.counts = counts;
    }

    @Override
    void resize(int groups) {
        state = Arrays.copyOf(state, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] values = ((LongVector) inputs[0].flatten()).values();
        if (counts) {
            for (int row = 0; row < count; row++) {
                state[groups[row]] += Long.bitCount(values[row]);
            }
        } else {
            for (int row = 0; row < count; row++) {
                state[groups[row]] |= 1L << values[row];
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        long[] source = ((BitWords) other).state;
        for (int i = 0; i < count; i++) {
            long before = state[targets[i]];
            state[targets[i]] = counts ? before + source[sources[i]] : before | source[sources[i]];
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        return new LongVector(Arrays.copyOfRange(state, from, from + count), count, null);
    }
}
