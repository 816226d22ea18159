package dev.asterism.storage.snapshot;

import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of an index that begin with a prefix, and whose next column lies between two values, both included. Values
 * are in their column's layout and scale, and none is NULL.
 *
 * @param prefix a vector for each leading column; there may be none if there is a bound
 * @param probe the row of those vectors that holds the prefix
 * @param low a vector of one row; null for no bound
 * @param high likewise. With only a lower bound, rows that are NULL in that column may be among the keys.
 */
public record KeyRange(
        List<FlatVector> prefix,
        int probe,
        @Nullable FlatVector low,
        @Nullable FlatVector high) {
    public static KeyRange startingWith(List<FlatVector> prefix, int probe) {
        return new KeyRange(prefix, probe, null, null);
    }

    /** How many of the index's columns the range speaks of. */
    public int columns() {
        return prefix.size() + (low == null && high == null ? 0 : 1);
    }

    /** The vector with a column's least value, in {@link #row}. */
    public @Nullable FlatVector least(int column) {
        return column < prefix.size() ? prefix.get(column) : low;
    }

    public @Nullable FlatVector greatest(int column) {
        return column < prefix.size() ? prefix.get(column) : high;
    }

    public int row(int column) {
        return column < prefix.size() ? probe : 0;
    }
}
