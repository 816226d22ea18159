package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;
import org.jspecify.annotations.Nullable;

/** Values of the {@link Layout#DOUBLE} layout. */
public final class DoubleVector extends FlatVector {
    private final double[] values;

    public DoubleVector(double[] values, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.values = values;
    }

    /** The SQL order: the zeros are equal, and NaN is the largest value. */
    public static int compareValues(double left, double right) {
        return Double.compare(left + 0.0, right + 0.0);
    }

    /** A number whose signed order and equality are those of {@link #compareValues}. */
    public static long orderedBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ ((bits >> 63) >>> 1);
    }

    public double[] values() {
        return values;
    }

    @Override
    public Layout layout() {
        return Layout.DOUBLE;
    }

    @Override
    public DoubleVector withNulls(long @Nullable [] nulls) {
        return new DoubleVector(values, size(), nulls);
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        return compareValues(values[row], ((DoubleVector) other).values[otherRow]);
    }

    @Override
    public DoubleVector gather(int[] rows, int count) {
        double[] gathered = new double[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return new DoubleVector(gathered, count, Bitmaps.gather(nulls(), rows, count));
    }

    @Override
    long valueBytes() {
        return 8L * values.length;
    }
}
