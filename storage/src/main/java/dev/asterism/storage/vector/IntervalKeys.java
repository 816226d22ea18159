package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import org.jspecify.annotations.Nullable;

/** An interval's key is the time that it spans: whole days in the high half, and the rest in the low. */
final class IntervalKeys implements KeyForm {
    static final KeyForm FORM = new IntervalKeys();

    @Override
    public FlatVector keys(FlatVector values) {
        long[] days = new long[values.size()];
        long[] micros = new long[values.size()];
        for (int row = 0; row < days.length; row++) {
            Interval interval = interval(values, row);
            days[row] = interval.spanDays();
            micros[row] = interval.spanMicros();
        }
        return new WideVector(days, micros, days.length, values.nulls());
    }

    @Override
    public int compare(FlatVector values, int row, FlatVector others, int otherRow) {
        return interval(values, row).compareSpan(interval(others, otherRow));
    }

    @Override
    public @Nullable Object valueOfBound(DataType type, FlatVector bounds, int row) {
        WideVector spans = (WideVector) bounds;
        long days = spans.high(row);
        return bounds.isNull(row) || days != (int) days ? null : new Interval(0, (int) days, spans.lows()[row]);
    }

    private static Interval interval(FlatVector intervals, int row) {
        WideVector halves = (WideVector) intervals;
        return Interval.of(halves.high(row), halves.lows()[row]);
    }
}
