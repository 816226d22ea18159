package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ElementCodec;

/** An argument that is an array, read as the bytes that its elements are packed in. */
final class Packed {
    final ElementCodec codec;
    final byte[] data;
    private final BytesVector arrays;
    private final int[] offsets;
    private final int mask;

    Packed(Binding binding, Arguments arguments, int argument) {
        codec = ElementCodec.of(ArrayType.elementOf(binding.parameter(argument)));
        arrays = arguments.bytes(argument);
        data = arrays.data();
        offsets = arrays.offsets();
        mask = arguments.mask(argument);
    }

    boolean isNull(int row) {
        return arrays.isNull(row & mask);
    }

    int start(int row) {
        return offsets[row & mask];
    }

    /** A NULL has no elements. */
    int end(int row) {
        return isNull(row) ? start(row) : offsets[(row & mask) + 1];
    }

    int count(int row) {
        return codec.count(data, start(row), end(row));
    }

    /** The offset after a row's first elements. */
    int after(int row, long elements) {
        return codec.skip(data, start(row), end(row), Math.max(0, elements));
    }
}
