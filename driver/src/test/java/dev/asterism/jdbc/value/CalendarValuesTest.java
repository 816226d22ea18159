package dev.asterism.jdbc.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.SplittableRandom;
import java.util.TimeZone;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarValuesTest {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    @ParameterizedTest
    @ValueSource(strings = {"America/Sao_Paulo", "Pacific/Apia", "Australia/Lord_Howe", "Europe/Amsterdam", "UTC"})
    void theShortCutAgreesWithTheCalendar(String zone) throws SQLException {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone));
        SplittableRandom random = new SplittableRandom(7);
        // Every day of the years with changes of offset, and every so many before them.
        for (long day = -800_000; day < 25_000; day += day < -26_000 ? 97 : 1) {
            long micros = day * MICROS_PER_DAY + random.nextLong(MICROS_PER_DAY / 6);
            assertThat(CalendarValues.dateOfDay(day, calendar))
                    .isEqualTo(CalendarValues.toDate(LocalDate.ofEpochDay(day), calendar));
            assertThat(CalendarValues.timestampOfMicros(micros, calendar))
                    .isEqualTo(CalendarValues.toTimestamp(Cells.dateTime(micros), calendar));
        }
    }
}
