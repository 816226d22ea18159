package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code NUMERIC} values that share a scale and fit 64 bits, held as a decimal's are. Blocks, arithmetic and sums work on
 * those integers. To all else this is a vector of {@link NumericBytes}, which are made when they are first asked for.
 */
public final class NumericVector extends BytesVector {
    /** About what a row takes as bytes, with its offset. */
    static final int USUAL_BYTES = 16;

    private static final byte[] NO_DATA = {};
    private static final int[] NO_OFFSETS = {};

    private final LongVector unscaled;
    private final int scale;
    /** Threads may each make it. Its fields are final, so they need no lock to share it. */
    private @Nullable BytesVector encoded;

    public NumericVector(LongVector unscaled, int scale) {
        super(NO_DATA, NO_OFFSETS, unscaled.size(), unscaled.nulls());
        this.unscaled = unscaled;
        this.scale = scale;
    }

    /** Some {@code NUMERIC} values in this form; null if they do not suit it. */
    public static @Nullable NumericVector of(BytesVector values) {
        if (values instanceof NumericVector numbers) {
            return numbers;
        }
        long[] unscaled = new long[values.size()];
        int scale = -1;
        for (int row = 0; row < unscaled.length; row++) {
            if (!values.isNull(row)) {
                int own = NumericBytes.scale(values, row);
                unscaled[row] = NumericBytes.unscaled(values, row);
                if (unscaled[row] == NumericBytes.NOT_SHORT || (scale >= 0 && own != scale)) {
                    return null;
                }
                scale = own;
            }
        }
        return new NumericVector(new LongVector(unscaled, unscaled.length, values.nulls()), Math.max(scale, 0));
    }

    /** Values with any scales, cut toward zero to one; null if one of them is then too long, or is not finite. */
    public static @Nullable NumericVector cut(BytesVector values, int scale) {
        long[] unscaled = new long[values.size()];
        for (int row = 0; row < unscaled.length; row++) {
            unscaled[row] = values.isNull(row) ? 0 : NumericBytes.unscaled(values, row, scale);
            if (unscaled[row] == NumericBytes.NOT_SHORT) {
                return null;
            }
        }
        return new NumericVector(new LongVector(unscaled, unscaled.length, values.nulls()), scale);
    }

    /** Values of any type, in this form if they are {@code NUMERIC} and suit it. */
    public static FlatVector whereSuited(FlatVector values, DataType type) {
        return type.kind() == TypeKind.NUMERIC ? Objects.requireNonNullElse(of((BytesVector) values), values) : values;
    }

    public LongVector unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    @Override
    public byte[] data() {
        return encoded().data();
    }

    @Override
    public int[] offsets() {
        return encoded().offsets();
    }

    @Override
    public NumericVector withNulls(long @Nullable [] nulls) {
        return new NumericVector(unscaled.withNulls(nulls), scale);
    }

    @Override
    public NumericVector gather(int[] rows, int count) {
        return new NumericVector(unscaled.gather(rows, count), scale);
    }

    /** The bytes count before they are made, since what is reserved for a vector must not change. */
    @Override
    long valueBytes() {
        return unscaled.valueBytes() + (long) USUAL_BYTES * size();
    }

    private BytesVector encoded() {
        BytesVector known = encoded;
        if (known == null) {
            known = encode();
            encoded = known;
        }
        return known;
    }

    private BytesVector encode() {
        long[] values = unscaled.values();
        byte[] data = new byte[checkedLength((long) NumericBytes.MAX_SHORT_BYTES * size())];
        int[] offsets = new int[size() + 1];
        int[] groups = new int[4];
        for (int row = 0; row < size(); row++) {
            offsets[row + 1] =
                    isNull(row) ? offsets[row] : NumericBytes.write(values[row], scale, groups, data, offsets[row]);
        }
        return new BytesVector(Arrays.copyOf(data, offsets[size()]), offsets, size(), nulls());
    }
}
