package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.scalar.time.Intervals;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** {@code SUM} and {@code AVG} of intervals, part by part. */
final class IntervalSum extends Accumulator {
    private static final int STRIDE = 4;
    private static final int DAYS = 1;
    private static final int MICROS = 2;
    private static final int ROWS = 3;

    private final boolean average;

    /** For each group: months, days, microseconds and rows. */
    private long[] state = {};

    IntervalSum(Reservation reservation, boolean average) {
        super(reservation, STRIDE * Long.BYTES, 1);
        this.average = average;
    }

    @Override
    void resize(int groups) {
        state = Arrays.copyOf(state, STRIDE * groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        FlatVector values = inputs[0].flatten();
        for (int row = 0; row < count; row++) {
            Interval value = ValueOrder.interval(values, row);
            addParts(groups[row], value.months(), value.days(), value.micros(), 1);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        long[] source = ((IntervalSum) other).state;
        for (int i = 0; i < count; i++) {
            int at = STRIDE * sources[i];
            addParts(targets[i], source[at], source[at + DAYS], source[at + MICROS], source[at + ROWS]);
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.WIDE, count);
        for (int at = STRIDE * from; at < STRIDE * (from + count); at += STRIDE) {
            if (state[at + ROWS] == 0) {
                out.appendNull();
            } else {
                Interval value = value(at);
                out.appendWide(value.high(), value.micros());
            }
        }
        return out.build();
    }

    private void addParts(int group, long months, long days, long micros, long rows) {
        int at = STRIDE * group;
        state[at] += months;
        state[at + DAYS] += days;
        state[at + ROWS] += rows;
        try {
            state[at + MICROS] = Math.addExact(state[at + MICROS], micros);
        } catch (ArithmeticException e) {
            throw outOfRange(e);
        }
    }

    private Interval value(int at) {
        try {
            Interval sum =
                    new Interval(Math.toIntExact(state[at]), Math.toIntExact(state[at + DAYS]), state[at + MICROS]);
            return average ? Intervals.divide(sum, (double) state[at + ROWS]) : sum;
        } catch (ArithmeticException e) {
            throw outOfRange(e);
        }
    }

    private static AsterismException outOfRange(ArithmeticException cause) {
        return new AsterismException(SqlState.DATETIME_OUT_OF_RANGE, "a sum of intervals is out of range", cause);
    }
}
