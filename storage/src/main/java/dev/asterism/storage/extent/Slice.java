package dev.asterism.storage.extent;

import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;

/** Consecutive rows of some columns. */
public record Slice(List<FlatVector> columns, int from, int count) {
    /** About how much heap it keeps alive: a slice of few rows still holds whole vectors. */
    public long retainedBytes() {
        return Math.max(bytes(), 128L * columns.size());
    }

    /** About how much heap the values take. */
    public long bytes() {
        long bytes = 0;
        for (FlatVector column : columns) {
            bytes += (long) Long.BYTES * count;
            if (column instanceof BytesVector text) {
                bytes += text.offsets()[from + count] - text.offsets()[from];
            }
        }
        return bytes;
    }
}
