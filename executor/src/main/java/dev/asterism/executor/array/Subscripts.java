package dev.asterism.executor.array;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.Binding;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.storage.vector.VectorBuilder;

/** {@code generate_subscripts(array, dimension [, reverse])}. */
public final class Subscripts implements SetKernel {
    private final Binding binding;
    private int length;
    private int given;
    private boolean reverse;

    public Subscripts(Binding binding) {
        this.binding = binding;
    }

    @Override
    public void start(Arguments arguments, int row) {
        length = arguments.longAt(1, row) == 1 ? new Packed(binding, arguments, 0).count(row) : 0;
        given = 0;
        reverse = arguments.count() > 2 && arguments.longAt(2, row) != 0;
    }

    @Override
    public int append(int room, VectorBuilder[] columns) {
        int count = Math.min(room, length - given);
        for (int end = given + count; given < end; given++) {
            columns[0].appendLong(reverse ? length - given : given + 1);
        }
        return count;
    }
}
