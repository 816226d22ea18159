package dev.asterism.storage.block;

import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;

/** A block with no narrower form than its vector. */
public record PlainBlock(FlatVector values) implements Block {
    @Override
    public int rowCount() {
        return values.size();
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes();
    }

    @Override
    public Vector load() {
        return values;
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return values.gather(rows, count);
    }
}
