package dev.asterism.executor.sort;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.WideVector;

/** The SQL order of values. */
public final class ValueOrder {
    private ValueOrder() {}

    /** Orders two values of a type that are not NULL. */
    public static int compare(DataType type, FlatVector vector, int row, FlatVector other, int otherRow) {
        return KeyForm.of(type).compare(vector, row, other, otherRow);
    }

    /** Whether two values of a type are equal, or both NULL. */
    public static boolean notDistinct(DataType type, FlatVector vector, int row, FlatVector other, int otherRow) {
        if (vector.isNull(row) || other.isNull(otherRow)) {
            return vector.isNull(row) == other.isNull(otherRow);
        }
        return compare(type, vector, row, other, otherRow) == 0;
    }

    public static Interval interval(FlatVector intervals, int row) {
        WideVector halves = (WideVector) intervals;
        return Interval.of(halves.high(row), halves.lows()[row]);
    }
}
