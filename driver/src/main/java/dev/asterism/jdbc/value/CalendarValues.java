package dev.asterism.jdbc.value;

import dev.asterism.text.Infinity;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts to and from {@link Date}, {@link Time} and {@link Timestamp}. These hold an instant, and mean the fields
 * that it shows in a calendar's zone, or with no calendar in the JVM's. Going by fields keeps dates right that are older
 * than the Gregorian calendar or than standard time, where the old classes and {@code java.time} count differently.
 */
@SuppressWarnings("JavaUtilDate") // JDBC's own classes extend java.util.Date.
public final class CalendarValues {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final long MICROS_PER_SECOND = 1_000_000;
    /** From here on, the old classes count days as {@code java.time} does. */
    private static final long GREGORIAN_MILLIS = LocalDate.of(1583, 1, 1).toEpochDay() * MILLIS_PER_DAY;

    /** What stands for infinity and -infinity in the old classes, as in PostgreSQL's driver. */
    private static final long LAST_MILLIS = 9_223_372_036_825_200_000L;

    private static final long FIRST_MILLIS = -9_223_372_036_832_400_000L;

    private CalendarValues() {}

    /** The date so many days after 1970-01-01. */
    public static Date dateOfDay(long day, @Nullable Calendar calendar) throws SQLException {
        if (Infinity.signOfDay(day) != 0) {
            return toDate(Infinity.dateOfDay(day), calendar);
        }
        long fields = day * MILLIS_PER_DAY;
        OptionalInt offset = steadyOffset(fields, zone(calendar));
        return offset.isPresent() ? new Date(fields - offset.getAsInt()) : toDate(LocalDate.ofEpochDay(day), calendar);
    }

    /** The timestamp whose fields are so many microseconds after 1970-01-01 00:00. */
    public static Timestamp timestampOfMicros(long micros, @Nullable Calendar calendar) throws SQLException {
        long fields = Math.floorDiv(micros, MICROS_PER_SECOND) * 1000;
        OptionalInt offset = steadyOffset(fields, zone(calendar));
        if (offset.isEmpty() || Infinity.signOfMicros(micros) != 0) {
            return toTimestamp(Cells.dateTime(micros), calendar);
        }
        Timestamp stamp = new Timestamp(fields - offset.getAsInt());
        stamp.setNanos((int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
        return stamp;
    }

    /** The zone's offset, if it is the same for a day on either side. Only other values need a calendar, which is slow. */
    private static OptionalInt steadyOffset(long fields, TimeZone zone) {
        int offset = zone.getOffset(fields - MILLIS_PER_DAY);
        return fields >= GREGORIAN_MILLIS && zone.getOffset(fields + MILLIS_PER_DAY) == offset
                ? OptionalInt.of(offset)
                : OptionalInt.empty();
    }

    public static Date toDate(Object value, @Nullable Calendar calendar) throws SQLException {
        LocalDate date = Conversions.toDate(value, zone(calendar).toZoneId());
        if (Infinity.signOf(date) != 0) {
            return new Date(infiniteMillis(date));
        }
        return calendar == null && date.getYear() > 0
                ? Date.valueOf(date)
                : new Date(millis(date.atStartOfDay(), calendar));
    }

    public static Time toTime(Object value, @Nullable Calendar calendar) throws SQLException {
        LocalTime time = Conversions.toTime(value, zone(calendar).toZoneId());
        return new Time(millis(time.atDate(LocalDate.EPOCH), calendar));
    }

    public static Timestamp toTimestamp(Object value, @Nullable Calendar calendar) throws SQLException {
        Object temporal = Conversions.toTemporal(value, "TIMESTAMP");
        if (Infinity.signOf(temporal) != 0) {
            return new Timestamp(infiniteMillis(temporal));
        }
        if (temporal instanceof OffsetDateTime zoned) {
            return Timestamp.from(zoned.toInstant());
        }
        LocalDateTime fields = Conversions.toDateTime(temporal, ZoneOffset.UTC);
        if (calendar == null && fields.getYear() > 0) {
            return Timestamp.valueOf(fields);
        }
        Timestamp stamp = new Timestamp(millis(fields, calendar));
        stamp.setNanos(fields.get(ChronoField.NANO_OF_SECOND));
        return stamp;
    }

    /** The fields that a date, time or timestamp shows. */
    public static LocalDateTime fields(java.util.Date value, @Nullable Calendar calendar) {
        if (value.getTime() == LAST_MILLIS || value.getTime() == FIRST_MILLIS) {
            return Infinity.dateTime(Long.signum(value.getTime()));
        }
        Calendar fields = new GregorianCalendar(zone(calendar), Locale.ROOT);
        fields.setTime(value);
        int year = fields.get(Calendar.YEAR);
        // Adding the days lets 29 February of a leap year that is only Julian become 1 March.
        return LocalDate.of(
                        fields.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
                        fields.get(Calendar.MONTH) + 1,
                        1)
                .plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(
                        fields.get(Calendar.HOUR_OF_DAY),
                        fields.get(Calendar.MINUTE),
                        fields.get(Calendar.SECOND),
                        value instanceof Timestamp stamp
                                ? stamp.toInstant().get(ChronoField.NANO_OF_SECOND)
                                : fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
    }

    private static long infiniteMillis(Object value) {
        return Infinity.signOf(value) > 0 ? LAST_MILLIS : FIRST_MILLIS;
    }

    /** The instant of a date, time or timestamp. */
    static Instant instant(java.util.Date value) {
        return value instanceof Timestamp stamp ? stamp.toInstant() : Instant.ofEpochMilli(value.getTime());
    }

    private static long millis(LocalDateTime value, @Nullable Calendar calendar) {
        Calendar fields = new GregorianCalendar(zone(calendar), Locale.ROOT);
        int year = value.getYear();
        fields.clear();
        fields.set(Calendar.ERA, year > 0 ? GregorianCalendar.AD : GregorianCalendar.BC);
        fields.set(
                year > 0 ? year : 1 - year,
                value.getMonthValue() - 1,
                value.getDayOfMonth(),
                value.getHour(),
                value.getMinute(),
                value.getSecond());
        return fields.getTimeInMillis() + value.getNano() / NANOS_PER_MILLI;
    }

    private static TimeZone zone(@Nullable Calendar calendar) {
        return calendar == null ? TimeZone.getDefault() : calendar.getTimeZone();
    }
}
