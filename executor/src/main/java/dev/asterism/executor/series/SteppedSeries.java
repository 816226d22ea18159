package dev.asterism.executor.series;

import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.time.Timestamps;
import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The series in which each value is the one before plus the step, as SQL's {@code +} adds them. */
public final class SteppedSeries {
    private SteppedSeries() {}

    public static Iterator<List<BigDecimal>> ofDecimals(Row row) {
        if (!IntStream.range(0, row.count()).allMatch(row::isFinite)) {
            throw notFinite();
        }
        BigDecimal stop = row.decimal(1);
        BigDecimal step = row.count() > 2 ? row.decimal(2) : BigDecimal.ONE;
        if (step.signum() == 0) {
            throw IntegerSeries.zeroStep();
        }
        return Stream.iterate(row.decimal(0), value -> value.compareTo(stop) != step.signum(), step::add)
                .map(List::of)
                .iterator();
    }

    public static Iterator<List<Long>> ofTimestamps(Row row) {
        long start = row.integer(0);
        long stop = row.integer(1);
        Interval step = row.interval(2);
        if (TimeValues.isInfinite(start) || TimeValues.isInfinite(stop)) {
            throw notFinite();
        }
        int direction = Long.signum(step.spanDays() != 0 ? step.spanDays() : step.spanMicros());
        if (direction == 0) {
            throw IntegerSeries.zeroStep();
        }
        ZoneClock clock = new ZoneClock(row.type(0).kind() == TypeKind.TIMESTAMP_TZ ? row.zone() : ZoneOffset.UTC);
        return Stream.iterate(start, value -> Long.compare(value, stop) != direction, value -> {
                    try {
                        return Timestamps.add(value, step, clock);
                    } catch (ArithmeticException | AsterismException beyondEveryStop) {
                        return stop + direction;
                    }
                })
                .map(List::of)
                .iterator();
    }

    private static AsterismException notFinite() {
        return new AsterismException(
                SqlState.INVALID_PARAMETER_VALUE, "the arguments of generate_series must be finite");
    }
}
