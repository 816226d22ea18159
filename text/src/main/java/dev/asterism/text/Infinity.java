package dev.asterism.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;

/**
 * The two dates and timestamps that lie beyond all others. As numbers they are the constants here and their negations, and as
 * objects the {@code MAX} and {@code MIN} of each class of {@code java.time}. A sign is 1, -1, or 0 for a finite value.
 */
public final class Infinity {
    public static final long DAY = Integer.MAX_VALUE;
    public static final long MICROS = Long.MAX_VALUE;

    private Infinity() {}

    public static int signOfDay(long day) {
        return Math.abs(day) == DAY ? Long.signum(day) : 0;
    }

    public static int signOfMicros(long micros) {
        return Math.abs(micros) == MICROS ? Long.signum(micros) : 0;
    }

    /** Any moment of the first or the last day of {@code java.time} counts, so that rounding does no harm. */
    public static int signOf(Object value) {
        if (value instanceof LocalDate date) {
            return date.equals(LocalDate.MAX) ? 1 : date.equals(LocalDate.MIN) ? -1 : 0;
        } else if (value instanceof LocalDateTime stamp) {
            return signOf(stamp.toLocalDate());
        } else if (value instanceof OffsetDateTime zoned) {
            return signOf(zoned.toLocalDate());
        }
        return value.equals(Instant.MAX) ? 1 : value.equals(Instant.MIN) ? -1 : 0;
    }

    /** The date so many days after 1970-01-01, or an infinite one. */
    public static LocalDate dateOfDay(long day) {
        return signOfDay(day) == 0 ? LocalDate.ofEpochDay(day) : day > 0 ? LocalDate.MAX : LocalDate.MIN;
    }

    public static LocalDateTime dateTime(int sign) {
        return sign > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
    }

    public static OffsetDateTime zoned(int sign) {
        return sign > 0 ? OffsetDateTime.MAX : OffsetDateTime.MIN;
    }

    public static Instant instant(int sign) {
        return sign > 0 ? Instant.MAX : Instant.MIN;
    }

    public static String text(int sign) {
        return sign > 0 ? "infinity" : "-infinity";
    }
}
