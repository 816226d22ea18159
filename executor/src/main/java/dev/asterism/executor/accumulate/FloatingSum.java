package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** {@code SUM} and {@code AVG} of floating-point numbers. A sum of finite values that is not finite is an error. */
final class FloatingSum extends Accumulator {
    private static final int STRIDE = 3;
    private static final int ROWS = 1;

    /** The sum of each value times zero: NaN exactly when some value was not finite. */
    private static final int PROBE = 2;

    private final DataType type;
    private final boolean average;
    private double[] state = {};

    FloatingSum(Reservation reservation, DataType type, boolean average) {
        super(reservation, STRIDE * Double.BYTES, 1);
        this.type = type;
        this.average = average;
    }

    @Override
    void resize(int groups) {
        state = Arrays.copyOf(state, STRIDE * groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        double[] values = ((DoubleVector) inputs[0].flatten()).values();
        double[] sums = state;
        for (int row = 0; row < count; row++) {
            int at = STRIDE * groups[row];
            sums[at] += values[row];
            sums[at + ROWS]++;
            sums[at + PROBE] += values[row] * 0;
        }
    }

    @Override
    void acceptUngrouped(Vector[] inputs, int count) {
        double[] values = ((DoubleVector) inputs[0].flatten()).values();
        double sum = state[0];
        double probe = state[PROBE];
        for (int row = 0; row < count; row++) {
            sum += values[row];
            probe += values[row] * 0;
        }
        state[0] = sum;
        state[ROWS] += count;
        state[PROBE] = probe;
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        double[] source = ((FloatingSum) other).state;
        for (int i = 0; i < count; i++) {
            for (int field = 0; field < STRIDE; field++) {
                state[STRIDE * targets[i] + field] += source[STRIDE * sources[i] + field];
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.DOUBLE, count);
        for (int at = STRIDE * from; at < STRIDE * (from + count); at += STRIDE) {
            if (state[at + ROWS] == 0) {
                out.appendNull();
                continue;
            }
            double unrounded = average ? state[at] / state[at + ROWS] : state[at];
            double value = type.kind() == TypeKind.REAL ? (float) unrounded : unrounded;
            if (!Double.isFinite(value) && !Double.isNaN(state[at + PROBE])) {
                throw new AsterismException(SqlState.NUMERIC_OUT_OF_RANGE, "a sum does not fit " + type);
            }
            out.appendDouble(value);
        }
        return out.build();
    }
}
