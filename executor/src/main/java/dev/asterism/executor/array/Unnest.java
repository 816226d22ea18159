package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ElementCodec;
import dev.asterism.storage.vector.VectorBuilder;

/** The elements of an array, unpacked straight into the output. A second column, if there is one, counts them. */
public final class Unnest implements SetKernel {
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
}
