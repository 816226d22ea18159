package dev.asterism.storage.block;

import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericVector;

/** {@code NUMERIC} values that share a scale, as a block of their unscaled values. */
public record NumericBlock(Block unscaled, int scale) implements Block {
    @Override
    public int rowCount() {
        return unscaled.rowCount();
    }

    @Override
    public long retainedBytes() {
        return unscaled.retainedBytes();
    }

    @Override
    public NumericVector load() {
        return new NumericVector((LongVector) unscaled.load(), scale);
    }

    @Override
    public NumericVector gather(int[] rows, int count) {
        return new NumericVector((LongVector) unscaled.gather(rows, count), scale);
    }
}
