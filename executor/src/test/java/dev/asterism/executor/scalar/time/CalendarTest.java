package dev.asterism.executor.scalar.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.Values;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Compares the calendar and the zone clock with java.time. */
class CalendarTest {
    private final Random random = new Random(1582);

    @Test
    void daysAgreeWithLocalDate() {
        long last = LocalDate.of(9999, 12, 31).toEpochDay();
        for (long day = LocalDate.of(1, 1, 1).toEpochDay(); day <= last; day += 1 + random.nextInt(400)) {
            LocalDate date = LocalDate.ofEpochDay(day);
            int months = random.nextInt(-30, 30);
            long micros = day * Interval.MICROS_PER_DAY;
            assertThat(new long[] {
                        Days.of(Days.year(day), Days.month(day), Days.dayOfMonth(day)),
                        Days.year(day),
                        Days.dayOfYear(day),
                        Days.isoDayOfWeek(day),
                        TimeField.WEEK.of(micros),
                        TimeField.ISOYEAR.of(micros),
                        Days.addMonths(day, months)
                    })
                    .as("%s", date)
                    .containsExactly(
                            day,
                            date.getYear(),
                            date.getDayOfYear(),
                            date.getDayOfWeek().getValue(),
                            date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                            date.get(IsoFields.WEEK_BASED_YEAR),
                            date.plusMonths(months).toEpochDay());
        }
    }

    @Test
    void theClockAgreesWithTheZoneAroundEveryTransition() {
        for (String name : List.of("America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "Africa/Casablanca")) {
            ZoneId zone = ZoneId.of(name);
            ZoneClock clock = new ZoneClock(zone);
            zone.getRules().getTransitions().forEach(transition -> {
                for (int halfHours = -60; halfHours <= 60; halfHours += 1 + random.nextInt(3)) {
                    long micros =
                            Values.micros(transition.getInstant().plusSeconds(1800L * halfHours)) - random.nextInt(2);
                    assertThat(clock.toLocal(micros)).isEqualTo(TimeValues.toLocal(micros, zone));
                    assertThat(clock.toInstant(micros)).isEqualTo(TimeValues.toInstant(micros, zone));
                }
            });
        }
    }
}
