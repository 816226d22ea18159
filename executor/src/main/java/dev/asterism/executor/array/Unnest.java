package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ElementCodec;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;

/** The elements of an array, unpacked straight into the output. A second column, if there is one, counts them. */
public final class Unnest implements SetKernel {
    private static final int USUAL_TEXT_BYTES = 12;

    private final ElementCodec codec;
    private byte[] data = {};
    private int at;
    private int end;
    private long position;

    public Unnest(Binding binding) {
        codec = ElementCodec.of(binding.result());
    }

    @Override
    public void start(Arguments arguments, int row) {
        BytesVector arrays = arguments.bytes(0);
        int slot = row & arguments.mask(0);
        data = arrays.data();
        at = arrays.offsets()[slot];
        end = arrays.offsets()[slot + 1];
        position = 0;
    }

    @Override
    public int append(int room, VectorBuilder[] columns) {
        int before = columns[0].size();
        at = codec.read(data, at, end, room, columns[0]);
        int count = columns[0].size() - before;
        for (int i = 0; columns.length > 1 && i < count; i++) {
            columns[1].appendLong(++position);
        }
        return count;
    }

    @Override
    public int appendWhole(Arguments arguments, int first, int[] origins, VectorBuilder[] columns) {
        if (columns.length > 1) {
            return first;
        }
        return codec == ElementCodec.BYTES
                ? appendTexts(arguments.bytes(0), first, origins, columns[0])
                : appendNumbers(arguments.bytes(0), first, origins, columns[0]);
    }

    /** The arrays of neighbouring rows lie end to end, so their elements are read as one run. */
    private int appendNumbers(BytesVector arrays, int first, int[] origins, VectorBuilder out) {
        int[] offsets = arrays.offsets();
        int stride = codec.stride;
        int size = out.size();
        long limit = offsets[first] + (long) stride * (origins.length - size);
        int row = first;
        for (; row < arrays.size() && offsets[row + 1] <= limit; row++) {
            if (offsets[row + 1] > offsets[row] && arrays.isNull(row)) {
                break;
            }
            int end = size + (offsets[row + 1] - offsets[row]) / stride;
            Arrays.fill(origins, size, end, row);
            size = end;
        }
        codec.read(arrays.data(), offsets[first], offsets[row], Integer.MAX_VALUE, out);
        return row;
    }

    /** An array has no more elements than bytes, which tells that it fits without counting them. */
    private int appendTexts(BytesVector arrays, int first, int[] origins, VectorBuilder out) {
        int[] offsets = arrays.offsets();
        byte[] packed = arrays.data();
        int size = out.size();
        if (size == 0) {
            out.expectBytes(Math.min(offsets[arrays.size()] - offsets[first], USUAL_TEXT_BYTES * origins.length));
        }
        int row = first;
        for (; row < arrays.size() && offsets[row + 1] - offsets[row] <= origins.length - size; row++) {
            if (!arrays.isNull(row)) {
                codec.read(packed, offsets[row], offsets[row + 1], Integer.MAX_VALUE, out);
                while (size < out.size()) {
                    origins[size++] = row;
                }
            }
        }
        return row;
    }
}
