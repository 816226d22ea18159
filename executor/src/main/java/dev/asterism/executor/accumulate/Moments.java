package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/**
 * Means and sums of products of deviations, for variance, covariance and regression. Rows are added by Welford's method
 * and states by Chan's, so a large mean does not swamp a small spread. One input serves as both y and x.
 */
final class Moments extends Accumulator {
    private static final int STRIDE = 6;
    private static final int MEAN_X = 1;
    private static final int MEAN_Y = 2;
    private static final int SXX = 3;
    private static final int SYY = 4;
    private static final int SXY = 5;

    private final Statistic statistic;

    /** For each group, its count of rows and then the fields above. */
    private double[] state = {};

    Moments(Reservation reservation, Statistic statistic, int inputs) {
        super(reservation, STRIDE * Double.BYTES, inputs);
        this.statistic = statistic;
    }

    @Override
    void resize(int groups) {
        state = Arrays.copyOf(state, STRIDE * groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        double[] ys = ((DoubleVector) inputs[0].flatten()).values();
        double[] xs = inputs.length == 1 ? ys : ((DoubleVector) inputs[1].flatten()).values();
        double[] moments = state;
        for (int row = 0; row < count; row++) {
            int at = STRIDE * groups[row];
            double rows = ++moments[at];
            double dx = xs[row] - moments[at + MEAN_X];
            double dy = ys[row] - moments[at + MEAN_Y];
            moments[at + MEAN_X] += dx / rows;
            moments[at + MEAN_Y] += dy / rows;
            moments[at + SXX] += dx * (xs[row] - moments[at + MEAN_X]);
            moments[at + SYY] += dy * (ys[row] - moments[at + MEAN_Y]);
            moments[at + SXY] += dx * (ys[row] - moments[at + MEAN_Y]);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        double[] source = ((Moments) other).state;
        for (int i = 0; i < count; i++) {
            int from = STRIDE * sources[i];
            int at = STRIDE * targets[i];
            if (state[at] == 0) {
                System.arraycopy(source, from, state, at, STRIDE);
            } else if (source[from] > 0) {
                double share = source[from] / (state[at] + source[from]);
                double weight = state[at] * share;
                double dx = source[from + MEAN_X] - state[at + MEAN_X];
                double dy = source[from + MEAN_Y] - state[at + MEAN_Y];
                state[at] += source[from];
                state[at + MEAN_X] += dx * share;
                state[at + MEAN_Y] += dy * share;
                state[at + SXX] += source[from + SXX] + dx * dx * weight;
                state[at + SYY] += source[from + SYY] + dy * dy * weight;
                state[at + SXY] += source[from + SXY] + dx * dy * weight;
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.DOUBLE, count);
        for (int at = STRIDE * from; at < STRIDE * (from + count); at += STRIDE) {
            double sxx = state[at + SXX];
            double syy = state[at + SYY];
            // An input that is not finite gives NaN, so an infinity here is an overflow.
            if (Double.isInfinite(sxx) || Double.isInfinite(syy)) {
                throw new AsterismException(SqlState.NUMERIC_OUT_OF_RANGE, "a sum of squares does not fit DOUBLE");
            }
            if (statistic.isDefined(state[at], sxx, syy)) {
                out.appendDouble(
                        statistic.value(state[at], state[at + MEAN_X], state[at + MEAN_Y], sxx, syy, state[at + SXY]));
            } else {
                out.appendNull();
            }
        }
        return out.build();
    }
}
