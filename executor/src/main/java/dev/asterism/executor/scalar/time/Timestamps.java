package dev.asterism.executor.scalar.time;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.executor.scalar.number.Doubles;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.Interval;

/** Calendar arithmetic on timestamps in microseconds. They are local unless a clock is given. Moving an infinite one leaves it as it is, and measuring from it fails. */
public final class Timestamps {
    private Timestamps() {}

    /** Adds the months, then the days, then the time. */
    public static long add(long micros, Interval span) {
        if (TimeValues.isInfinite(micros)) {
            return micros;
        }
        long shifted = span.months() == 0 ? micros : addMonths(micros, span.months());
        long length = Math.addExact(Math.multiplyExact(span.days(), MICROS_PER_DAY), span.micros());
        return TimeValues.checkTimestamp(Math.addExact(shifted, length));
    }

    /** Months and days keep the local time, so a day may have 23 or 25 hours. */
    public static long add(long instant, Interval span, ZoneClock clock) {
        if (TimeValues.isInfinite(instant)) {
            return instant;
        }
        long shifted = instant;
        if (span.months() != 0) {
            shifted = clock.toInstant(addMonths(clock.toLocal(shifted), span.months()));
        }
        if (span.days() != 0) {
            shifted = clock.toInstant(add(clock.toLocal(shifted), new Interval(0, span.days(), 0)));
        }
        return TimeValues.checkTimestamp(Math.addExact(shifted, span.micros()));
    }

    /** Units below a day keep the instant's offset, so an hour that comes twice stays two hours. */
    public static long truncate(long instant, TimeField unit, ZoneClock clock) {
        if (TimeValues.isInfinite(instant)) {
            return instant;
        }
        long start = unit.truncate(clock.toLocal(instant));
        return unit.isShorterThanDay() ? start - clock.offset(instant) : clock.toInstant(start);
    }

    /** The start of the stride that holds a time, where strides are counted from an origin. */
    public static long bin(Interval stride, long micros, long origin) {
        if (stride.months() != 0) {
            throw AsterismException.unsupported("DATE_BIN with a stride of months or years");
        }
        long length = Math.addExact(Math.multiplyExact(stride.days(), MICROS_PER_DAY), stride.micros());
        if (length <= 0) {
            throw new AsterismException(SqlState.DATETIME_OUT_OF_RANGE, "DATE_BIN needs a stride above zero");
        }
        return TimeValues.isInfinite(micros)
                ? micros
                : TimeValues.checkTimestamp(micros - Math.floorMod(micros - TimeValues.requireFinite(origin), length));
    }

    /** Subtracts field by field, borrowing the days of the earlier timestamp's month. */
    public static Interval age(long end, long start) {
        if (TimeValues.requireFinite(end) < TimeValues.requireFinite(start)) {
            return Intervals.negate(age(start, end));
        }
        long startDay = Math.floorDiv(start, MICROS_PER_DAY);
        long endDay = Math.floorDiv(end, MICROS_PER_DAY);
        long time = Math.floorMod(end, MICROS_PER_DAY) - Math.floorMod(start, MICROS_PER_DAY);
        int days = Days.dayOfMonth(endDay) - Days.dayOfMonth(startDay) - (time < 0 ? 1 : 0);
        int months = (int) (monthNumber(end) - monthNumber(start));
        if (days < 0) {
            days += Days.lengthOfMonth(Days.year(startDay), Days.month(startDay));
            months--;
        }
        return new Interval(months, days, Math.floorMod(time, MICROS_PER_DAY));
    }

    /** How many whole units pass from one timestamp to another. */
    public static long unitsBetween(TimeField unit, long start, long end) {
        return unit.micros() > 0
                ? (TimeValues.requireFinite(end) - TimeValues.requireFinite(start)) / unit.micros()
                : age(end, start).months() / unit.months();
    }

    /** How many units begin after one timestamp and up to another. */
    public static long boundariesBetween(TimeField unit, long start, long end) {
        long first = unit.truncate(TimeValues.requireFinite(start));
        long last = unit.truncate(TimeValues.requireFinite(end));
        return unit.micros() > 0
                ? (last - first) / unit.micros()
                : (monthNumber(last) - monthNumber(first)) / unit.months();
    }

    /** A time of day from fields that a user gave. */
    public static long timeOfDay(long hour, long minute, double second) {
        if (hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second <= 60) {
            long micros = hour * MICROS_PER_HOUR + minute * MICROS_PER_MINUTE + fromSeconds(second);
            if (micros < MICROS_PER_DAY) {
                return micros;
            }
        }
        throw new AsterismException(
                SqlState.DATETIME_OUT_OF_RANGE, "there is no time %d:%02d:%s".formatted(hour, minute, second));
    }

    public static long fromSeconds(double seconds) {
        long whole = Doubles.toLong(Math.floor(seconds));
        long fraction = (long) Math.rint((seconds - Math.floor(seconds)) * (double) MICROS_PER_SECOND);
        return Math.addExact(Math.multiplyExact(whole, MICROS_PER_SECOND), fraction);
    }

    private static long addMonths(long micros, int months) {
        long day = Days.addMonths(Math.floorDiv(micros, MICROS_PER_DAY), months);
        return TimeValues.checkDate(day) * MICROS_PER_DAY + Math.floorMod(micros, MICROS_PER_DAY);
    }

    private static long monthNumber(long micros) {
        return Days.year(TimeValues.dayOf(micros)) * 12 + TimeField.MONTH.of(micros);
    }
}
