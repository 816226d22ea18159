package dev.asterism.executor.series;

import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.Values;
import java.time.Instant;
import java.time.ZoneId;

/** Moves timestamps by intervals. */
public final class CalendarShift {
    private CalendarShift() {}

    /** Adds the months and the days on a zone's calendar, then the time. */
    public static long add(long micros, Interval interval, ZoneId zone) {
        Instant moved = Values.instant(micros)
                .atZone(zone)
                .plusMonths(interval.months())
                .plusDays(interval.days())
                .toInstant();
        return Math.addExact(Values.micros(moved), interval.micros());
    }
}
