package dev.asterism.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueTextTest {
    @Test
    void numbersHaveTheFewestDigitsThatReadBack() {
        assertThat(texts(2e-3, 1.5e20, Double.MIN_VALUE, -0.0, Double.NaN, 0.1f, 1234567f, new BigDecimal("1E+3")))
                .containsExactly("0.002", "1.5e+20", "5e-324", "-0", "NaN", "0.1", "1.234567e+06", "1000");
    }

    @Test
    void timesEndAtMicrosecondsAndInstantsAreShownInTheZone() {
        assertThat(texts(
                        LocalDate.of(33, 4, 5),
                        LocalTime.of(1, 2, 3, 500_000_999),
                        LocalDateTime.of(2024, 2, 29, 0, 0),
                        OffsetDateTime.parse("2024-07-01T12:00Z"),
                        OffsetDateTime.parse("0001-01-01T00:00Z")))
                .containsExactly(
                        "0033-04-05",
                        "01:02:03.5",
                        "2024-02-29 00:00:00",
                        "2024-07-01 08:00:00-04",
                        "0001-12-31 19:03:58-04:56:02 BC");
    }

    private static List<String> texts(Object... values) {
        return Stream.of(values)
                .map(value -> ValueText.of(value, ZoneId.of("America/New_York")))
                .toList();
    }
}
