package dev.asterism.formats.parquet;

import dev.asterism.storage.text.TimeValues;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * The calendar of {@link GregorianCalendar}, which is Julian before October 1582 and has no zones' rules before 1900.
 * Spark counted days in it before version 3, and still does on request. A value is moved so that it reads as it was written.
 *
 * @param zone the writer's time zone
 */
record LegacyCalendar(ZoneId zone) {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    /** By this day the year 1900 has begun in every zone. */
    private static final long MODERN_MICROS = LocalDate.of(1900, 1, 2).toEpochDay() * TimeValues.MICROS_PER_DAY;

    private static final long MICROS_PER_MILLI = 1000;

    /** The calendar that a footer's properties give a column; null for the ordinary one. */
    static @Nullable LegacyCalendar of(Map<String, String> properties, boolean int96, ZoneId sessionZone) {
        String version = properties.get("org.apache.spark.version");
        boolean legacy =
                properties.containsKey(int96 ? "org.apache.spark.legacyINT96" : "org.apache.spark.legacyDateTime")
                        || (version != null && version.matches(int96 ? "([12]|3\\.0)\\..*" : "[12]\\..*"));
        if (!legacy) {
            return null;
        }
        String zone = properties.get("org.apache.spark.timeZone");
        return new LegacyCalendar(zone == null ? sessionZone : ZoneId.of(zone, ZoneId.SHORT_IDS));
    }

    long day(long stored) {
        return stored >= FIRST_GREGORIAN_DAY
                ? stored
                : reading(stored * (TimeValues.MICROS_PER_DAY / MICROS_PER_MILLI), ZoneOffset.UTC)
                        .toLocalDate()
                        .toEpochDay();
    }

    long instant(long stored) {
        if (stored >= MODERN_MICROS) {
            return stored;
        }
        long second = reading(Math.floorDiv(stored, MICROS_PER_MILLI), zone)
                .atZone(zone)
                .toEpochSecond();
        return Math.addExact(
                Math.multiplyExact(second, TimeValues.MICROS_PER_SECOND),
                Math.floorMod(stored, TimeValues.MICROS_PER_SECOND));
    }

    /** A leap day that only the Julian calendar has becomes the first of March. */
    private static LocalDateTime reading(long millis, ZoneId zone) {
        Calendar old = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        old.setTimeInMillis(millis);
        int year = old.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - old.get(Calendar.YEAR) : old.get(Calendar.YEAR);
        return LocalDate.of(year, old.get(Calendar.MONTH) + 1, 1)
                .plusDays(old.get(Calendar.DAY_OF_MONTH) - 1L)
                .atTime(old.get(Calendar.HOUR_OF_DAY), old.get(Calendar.MINUTE), old.get(Calendar.SECOND));
    }
}
