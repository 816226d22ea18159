package dev.asterism.executor.scalar.time;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** What can be extracted from a time. Those from {@link #MICROSECOND} to {@link #MILLENNIUM} are also units of time. */
public enum TimeField {
    MICROSECOND("microseconds us usec usecs"),
    MILLISECOND("milliseconds ms msec msecs"),
    SECOND("seconds s sec secs"),
    MINUTE("minutes m min mins"),
    HOUR("hours h hr hrs"),
    DAY("days d"),
    WEEK("weeks w"),
    MONTH("months mon mons"),
    QUARTER("quarters qtr"),
    YEAR("years y yr yrs"),
    DECADE("decades dec"),
    CENTURY("centuries c cent"),
    MILLENNIUM("millennia mil"),
    DOW("dayofweek"),
    ISODOW("iso_day_of_week"),
    DOY("dayofyear"),
    ISOYEAR("iso_week_year"),
    JULIAN("j"),
    EPOCH("epoch"),
    TIMEZONE("timezone"),
    TIMEZONE_HOUR("timezone_h"),
    TIMEZONE_MINUTE("timezone_m");

    /** The Julian day of 1970-01-01. */
    static final long JULIAN_EPOCH = 2_440_588;

    private static final Map<String, TimeField> BY_NAME = new HashMap<>();

    static {
        for (TimeField field : values()) {
            BY_NAME.put(field.name().toLowerCase(Locale.ROOT), field);
            Arrays.stream(field.otherNames.split(" ")).forEach(name -> BY_NAME.put(name, field));
        }
    }

    private final String otherNames;

    TimeField(String otherNames) {
        this.otherNames = otherNames;
    }

    public static TimeField parse(String name) {
        TimeField field = BY_NAME.get(name.toLowerCase(Locale.ROOT));
        if (field == null) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, ValueParser.quote(name) + " is not a field of a date or time");
        }
        return field;
    }

    /** The digits of {@link #of} that come after the point. */
    public int scale() {
        return this == SECOND || this == EPOCH ? 6 : this == MILLISECOND ? 3 : 0;
    }

    public boolean isShorterThanDay() {
        return compareTo(DAY) < 0;
    }

    /** Whether the field grows for ever, and does not start again as a month does. */
    public boolean growsForEver() {
        return (compareTo(YEAR) >= 0 && compareTo(MILLENNIUM) <= 0)
                || this == ISOYEAR
                || this == JULIAN
                || this == EPOCH;
    }

    public boolean isOfZone() {
        return compareTo(TIMEZONE) >= 0;
    }

    /** Fails unless values of a type have this field. */
    public TimeField checkFor(DataType type) {
        boolean present = switch (type.kind()) {
            case TIME -> isShorterThanDay() || this == EPOCH;
            case INTERVAL -> (compareTo(MILLENNIUM) <= 0 && this != WEEK) || this == EPOCH;
            default -> !isOfZone() || type.kind() == TypeKind.TIMESTAMP_TZ;
        };
        if (!present) {
            throw AsterismException.unsupported("the field %s of %s".formatted(this, type));
        }
        return this;
    }

    /** The field of a local timestamp, unscaled. */
    public long of(long micros) {
        long day = Math.floorDiv(TimeValues.requireFinite(micros), MICROS_PER_DAY);
        long time = micros - day * MICROS_PER_DAY;
        return switch (this) {
            case MICROSECOND, MILLISECOND, SECOND -> time % MICROS_PER_MINUTE;
            case MINUTE -> time / MICROS_PER_MINUTE % 60;
            case HOUR -> time / MICROS_PER_HOUR;
            case DAY -> Days.dayOfMonth(day);
            case WEEK -> (Days.dayOfYear(Days.thursdayOfWeek(day)) + 6) / 7;
            case MONTH -> Days.month(day);
            case QUARTER -> (Days.month(day) + 2) / 3;
            case YEAR -> Days.commonYear(Days.year(day));
            case DECADE -> Math.floorDiv(Days.year(day), 10);
            case CENTURY -> Days.commonYear(Math.floorDiv(Days.year(day) + 99, 100));
            case MILLENNIUM -> Days.commonYear(Math.floorDiv(Days.year(day) + 999, 1000));
            case DOW -> Days.isoDayOfWeek(day) % 7;
            case ISODOW -> Days.isoDayOfWeek(day);
            case DOY -> Days.dayOfYear(day);
            case ISOYEAR -> Days.commonYear(Days.year(Days.thursdayOfWeek(day)));
            case JULIAN -> day + JULIAN_EPOCH;
            case EPOCH -> micros;
            case TIMEZONE, TIMEZONE_HOUR, TIMEZONE_MINUTE -> throw new IllegalStateException(this + " needs a zone");
        };
    }

    /** The field of a zone's offset. */
    public long ofOffset(long micros) {
        return this == TIMEZONE
                ? micros / MICROS_PER_SECOND
                : this == TIMEZONE_HOUR ? micros / MICROS_PER_HOUR : micros / MICROS_PER_MINUTE % 60;
    }

    /** The start of the unit that holds a local timestamp. */
    public long truncate(long micros) {
        if (TimeValues.isInfinite(micros)) {
            return micros;
        }

        long day = Math.floorDiv(micros, MICROS_PER_DAY);
        if (compareTo(DAY) <= 0) {
            return micros - Math.floorMod(micros, this == DAY ? MICROS_PER_DAY : micros());
        }
        long first = switch (this) {
            case WEEK -> day + 1 - Days.isoDayOfWeek(day);
            case MONTH -> day + 1 - Days.dayOfMonth(day);
            case QUARTER -> Days.of(Days.year(day), (Days.month(day) - 1) / 3 * 3 + 1, 1);
            case YEAR -> Days.of(Days.year(day), 1, 1);
            case DECADE -> Days.of(Math.floorDiv(Days.year(day), 10) * 10, 1, 1);
            case CENTURY -> Days.of(Math.floorDiv(Days.year(day) - 1, 100) * 100 + 1, 1, 1);
            case MILLENNIUM -> Days.of(Math.floorDiv(Days.year(day) - 1, 1000) * 1000 + 1, 1, 1);
            default -> throw notAUnit();
        };
        return TimeValues.checkDate(first) * MICROS_PER_DAY;
    }

    /** The length of a unit up to a week; 0 for a longer one. */
    long micros() {
        return switch (this) {
            case MICROSECOND -> 1;
            case MILLISECOND -> 1000;
            case SECOND -> MICROS_PER_SECOND;
            case MINUTE -> MICROS_PER_MINUTE;
            case HOUR -> MICROS_PER_HOUR;
            case DAY -> MICROS_PER_DAY;
            case WEEK -> 7 * MICROS_PER_DAY;
            default -> 0;
        };
    }

    /** The length of a unit from a month up. */
    int months() {
        return switch (this) {
            case MONTH -> 1;
            case QUARTER -> 3;
            case YEAR -> 12;
            case DECADE -> 120;
            case CENTURY -> 1_200;
            case MILLENNIUM -> 12_000;
            default -> throw notAUnit();
        };
    }

    private AsterismException notAUnit() {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, this + " is not a unit of time");
    }
}
