package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The key of a {@code NUMERIC} is its {@link NumericBytes} without the scale at their end. */
final class NumericKeys implements KeyForm {
    static final KeyForm FORM = new NumericKeys();

    /** A bound of this length may have been cut short. */
    private static final int LONG_BOUND_BYTES = 56;

    @Override
    public FlatVector keys(FlatVector values) {
        BytesVector numbers = (BytesVector) values;
        byte[] source = numbers.data();
        int[] starts = numbers.offsets();
        int size = numbers.size();
        byte[] data = new byte[starts[size] - starts[0]];
        int[] offsets = new int[size + 1];
        for (int row = 0; row < size; row++) {
            int length = Math.max(0, starts[row + 1] - starts[row] - NumericBytes.SCALE_BYTES);
            System.arraycopy(source, starts[row], data, offsets[row], length);
            offsets[row + 1] = offsets[row] + length;
        }
        return new BytesVector(data, offsets, size, numbers.nulls());
    }

    @Override
    public int compare(FlatVector values, int row, FlatVector others, int otherRow) {
        BytesVector left = (BytesVector) values;
        BytesVector right = (BytesVector) others;
        return Arrays.compareUnsigned(
                left.data(),
                left.offsets()[row],
                left.offsets()[row + 1] - NumericBytes.SCALE_BYTES,
                right.data(),
                right.offsets()[otherRow],
                right.offsets()[otherRow + 1] - NumericBytes.SCALE_BYTES);
    }

    @Override
    public @Nullable Object valueOfBound(DataType type, FlatVector bounds, int row) {
        BytesVector keys = (BytesVector) bounds;
        return keys.isNull(row) || keys.length(row) >= LONG_BOUND_BYTES ? null : NumericBytes.readKey(keys, row);
    }
}
