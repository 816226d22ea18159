package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/**
 * The sum of squared deviations from the mean, of values that each stand for some number of rows. Over the means and
 * sizes of groups, it is what their union's sum has beyond their own. No statement may call it.
 */
public final class WeightedSquares extends Accumulator {
    public static final String NAME = "weighted_squares";

    private static final int STRIDE = 3;
    private static final int MEAN = 1;
    private static final int SQUARES = 2;

    /** For each group, its weight and then the fields above. */
    private double[] state = {};

    WeightedSquares(Reservation reservation) {
        super(reservation, STRIDE * Double.BYTES, 2);
    }

    @Override
    void resize(int groups) {
        state = Arrays.copyOf(state, STRIDE * groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        double[] values = ((DoubleVector) inputs[0].flatten()).values();
        double[] weights = ((DoubleVector) inputs[1].flatten()).values();
        for (int row = 0; row < count; row++) {
            include(STRIDE * groups[row], weights[row], values[row], 0);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        double[] source = ((WeightedSquares) other).state;
        for (int i = 0; i < count; i++) {
            int from = STRIDE * sources[i];
            include(STRIDE * targets[i], source[from], source[from + MEAN], source[from + SQUARES]);
        }
    }

    private void include(int at, double weight, double mean, double squares) {
        if (weight > 0) {
            double share = weight / (state[at] + weight);
            double distance = mean - state[at + MEAN];
            state[at + SQUARES] += squares + state[at] * share * distance * distance;
            state[at + MEAN] += distance * share;
            state[at] += weight;
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.DOUBLE, count);
        for (int group = from; group < from + count; group++) {
            out.appendDouble(state[STRIDE * group + SQUARES]);
        }
        return out.build();
    }
}
