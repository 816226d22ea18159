package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** The aggregates that fold 64-bit values into one: extremes, truth and bits. Doubles fold as their ordered bits. */
final class WordFold extends Accumulator {
    enum Operation {
        MIN(Long.MAX_VALUE),
        MAX(Long.MIN_VALUE),
        AND(-1),
        OR(0),
        XOR(0);

        private final long identity;

        Operation(long identity) {
            this.identity = identity;
        }

        private long apply(long left, long right) {
            return switch (this) {
                case MIN -> Math.min(left, right);
                case MAX -> Math.max(left, right);
                case AND -> left & right;
                case OR -> left | right;
                case XOR -> left ^ right;
            };
        }
    }

    private final Operation operation;
    private final Layout layout;
    private long[] words = {};
    private boolean[] seen = {};

    WordFold(Reservation reservation, Operation operation, Layout layout) {
        super(reservation, Long.BYTES + 1, 1);
        this.operation = operation;
        this.layout = layout;
    }

    @Override
    void resize(int groups) {
        int before = words.length;
        words = Arrays.copyOf(words, groups);
        Arrays.fill(words, before, groups, operation.identity);
        seen = Arrays.copyOf(seen, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] values = wordsOf(inputs[0], count);
        long[] state = words;
        boolean[] present = seen;
        if (isExtreme()) {
            // Complementing both sides turns the greatest into the least.
            long flip = operation == Operation.MAX ? -1 : 0;
            for (int row = 0; row < count; row++) {
                int group = groups[row];
                if ((values[row] ^ flip) <= (state[group] ^ flip)) {
                    state[group] = values[row];
                    present[group] = true;
                }
            }
        } else {
            for (int row = 0; row < count; row++) {
                state[groups[row]] = operation.apply(state[groups[row]], values[row]);
                present[groups[row]] = true;
            }
        }
    }

    @Override
    void acceptUngrouped(Vector[] inputs, int count) {
        if (!isExtreme()) {
            super.acceptUngrouped(inputs, count);
            return;
        }
        long[] values = wordsOf(inputs[0], count);
        long flip = operation == Operation.MAX ? -1 : 0;
        long least = words[0] ^ flip;
        for (int row = 0; row < count; row++) {
            least = Math.min(least, values[row] ^ flip);
        }
        words[0] = least ^ flip;
        seen[0] |= count > 0;
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        WordFold that = (WordFold) other;
        for (int i = 0; i < count; i++) {
            words[targets[i]] = operation.apply(words[targets[i]], that.words[sources[i]]);
            seen[targets[i]] |= that.seen[sources[i]];
        }
    }

    @Override
    public boolean hasSafeResults() {
        return true;
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(layout, count);
        for (int group = from; group < from + count; group++) {
            long word = words[group];
            if (!seen[group]) {
                out.appendNull();
            } else if (layout == Layout.LONG) {
                out.appendLong(word);
            } else {
                out.appendDouble(Double.longBitsToDouble(word ^ ((word >> 63) >>> 1)));
            }
        }
        return out.build();
    }

    private boolean isExtreme() {
        return operation == Operation.MIN || operation == Operation.MAX;
    }

    private static long[] wordsOf(Vector input, int count) {
        FlatVector flat = input.flatten();
        if (flat instanceof LongVector longs) {
            return longs.values();
        }
        double[] values = ((DoubleVector) flat).values();
        long[] ordered = new long[count];
        for (int row = 0; row < count; row++) {
            ordered[row] = DoubleVector.orderedBits(values[row]);
        }
        return ordered;
    }
}
