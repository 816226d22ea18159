package dev.asterism.storage.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.Values;
import dev.asterism.text.Infinity;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * The range of dates and timestamps, and their conversion between zones. The range leaves room to compute with
 * 0001-01-01 and 9999-12-31, and yet the seconds since 1970 fit 12 digits. An {@link Infinity} is outside it, and converts to itself.
 */
public final class TimeValues {
    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = Interval.MICROS_PER_DAY;
    public static final int LAST_YEAR = 29_999;

    /** Years are counted through 0, so this is 4713 BC. */
    public static final int FIRST_YEAR = -4712;

    private static final long FIRST_DAY = LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(LAST_YEAR, 12, 31).toEpochDay();
    private static final long[] MICROS_PER_LAST_DIGIT = {1_000_000, 100_000, 10_000, 1_000, 100, 10, 1};

    private TimeValues() {}

    public static long checkDate(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw outOfRange();
        }
        return day;
    }

    public static long checkTimestamp(long micros) {
        if (micros < FIRST_DAY * MICROS_PER_DAY || micros >= (LAST_DAY + 1) * MICROS_PER_DAY) {
            throw outOfRange();
        }
        return micros;
    }

    public static AsterismException outOfRange() {
        return new AsterismException(
                SqlState.DATETIME_OUT_OF_RANGE,
                "date is outside the years %d BC to %d".formatted(1 - FIRST_YEAR, LAST_YEAR));
    }

    public static boolean isInfinite(long micros) {
        return Infinity.signOfMicros(micros) != 0;
    }

    /** Fails for a timestamp that is infinite. */
    public static long requireFinite(long micros) {
        if (isInfinite(micros)) {
            throw new AsterismException(
                    SqlState.DATETIME_OUT_OF_RANGE, "an infinite date has no fields, and no distance from another");
        }
        return micros;
    }

    /** The timestamp at which a date begins. */
    public static long midnight(long day) {
        int infinite = Infinity.signOfDay(day);
        return infinite != 0 ? infinite * Infinity.MICROS : day * MICROS_PER_DAY;
    }

    /** The date of a timestamp. */
    public static long dayOf(long micros) {
        int infinite = Infinity.signOfMicros(micros);
        return infinite != 0 ? infinite * Infinity.DAY : Math.floorDiv(micros, MICROS_PER_DAY);
    }

    /** Rounds a timestamp to the fractional digits of its type. */
    public static long round(long micros, DataType type) {
        long unit = MICROS_PER_LAST_DIGIT[type.precision()];
        return unit == 1 || isInfinite(micros) ? micros : checkTimestamp(Math.floorDiv(micros + unit / 2, unit) * unit);
    }

    /** Rounds a time of day, but never up to midnight, which a {@code TIME} cannot tell from the day's start. */
    public static long roundTime(long micros, DataType type) {
        return Math.min(round(micros, type), MICROS_PER_DAY - MICROS_PER_LAST_DIGIT[type.precision()]);
    }

    /** Seconds east of Greenwich at an instant. */
    public static int offsetSeconds(long instant, ZoneId zone) {
        return zone.getRules().getOffset(Values.instant(instant)).getTotalSeconds();
    }

    /** What the zone's clocks show at an instant. */
    public static long toLocal(long instant, ZoneId zone) {
        return isInfinite(instant) ? instant : instant + offsetSeconds(instant, zone) * MICROS_PER_SECOND;
    }

    /** When the zone's clocks show a time. One that they skip or repeat is read as the later of its two instants. */
    public static long toInstant(long local, ZoneId zone) {
        if (isInfinite(local)) {
            return local;
        }
        long second = dateTime(local).atZone(zone).withLaterOffsetAtOverlap().toEpochSecond();
        return second * MICROS_PER_SECOND + Math.floorMod(local, MICROS_PER_SECOND);
    }

    public static LocalDateTime dateTime(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000,
                ZoneOffset.UTC);
    }
}
