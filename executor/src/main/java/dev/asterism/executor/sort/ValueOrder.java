package dev.asterism.executor.sort;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.WideVector;

/** The SQL order of values. */
public final class ValueOrder {
    private ValueOrder() {}

    /** Orders two values of a type that are not NULL. */
    public static int compare(DataType type, FlatVector vector, int row, FlatVector other, int otherRow) {
        if (type.kind().order() != TypeKind.Order.DURATION) {
            return vector.compare(row, other, otherRow);
        }
        return compareIntervals(interval(vector, row), interval(other, otherRow));
    }

    /** Whether two values of a type are equal, or both NULL. */
    public static boolean notDistinct(DataType type, FlatVector vector, int row, FlatVector other, int otherRow) {
        if (vector.isNull(row) || other.isNull(otherRow)) {
            return vector.isNull(row) == other.isNull(otherRow);
        }
        return compare(type, vector, row, other, otherRow) == 0;
    }

    public static int compareIntervals(Interval left, Interval right) {
        int order = Long.compare(left.spanDays(), right.spanDays());
        return order != 0 ? order : Long.compare(left.spanMicros(), right.spanMicros());
    }

    public static Interval interval(FlatVector intervals, int row) {
        WideVector halves = (WideVector) intervals;
        return Interval.of(halves.high(row), halves.lows()[row]);
    }
}
