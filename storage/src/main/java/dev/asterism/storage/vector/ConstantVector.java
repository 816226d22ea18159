package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;

/** The first row of {@code value}, which may be NULL, repeated. */
public record ConstantVector(FlatVector value, int size) implements Vector {
    public static ConstantVector ofNull(Layout layout, int size) {
        VectorBuilder builder = new VectorBuilder(layout, 1);
        builder.appendNull();
        return new ConstantVector(builder.build(), size);
    }

    @Override
    public Layout layout() {
        return value.layout();
    }

    @Override
    public boolean isNull(int row) {
        return value.isNull(0);
    }

    @Override
    public boolean mayHaveNulls() {
        return value.isNull(0);
    }

    @Override
    public FlatVector flatten() {
        return value.gather(new int[size], size);
    }

    @Override
    public ConstantVector gather(int[] rows, int count) {
        return new ConstantVector(value, count);
    }

    @Override
    public long retainedBytes() {
        return value.retainedBytes();
    }
}
