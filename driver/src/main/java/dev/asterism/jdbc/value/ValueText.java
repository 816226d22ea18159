package dev.asterism.jdbc.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;

/** The text of a value, which is what a cast to {@code VARCHAR} gives. */
public final class ValueText {
    private static final DateTimeFormatter DATE = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NORMAL)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter OFFSET =
            new DateTimeFormatterBuilder().appendOffset("+HH:mm:ss", "+00").toFormatter(Locale.ROOT);
    private static final int DOUBLE_DIGITS = 15;
    private static final int FLOAT_DIGITS = 6;

    private ValueText() {}

    /** The text of a value that {@link Cells#read} gave. A zoned timestamp is shown in the zone. */
    public static String of(Object value, ZoneId zone) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof Double || value instanceof Float) {
            return floating((Number) value);
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (value instanceof LocalDate date) {
            return DATE.format(date) + era(date.getYear());
        } else if (value instanceof LocalTime time) {
            return TIME.format(time);
        } else if (value instanceof LocalDateTime stamp) {
            return DATE.format(stamp) + ' ' + TIME.format(stamp) + era(stamp.getYear());
        } else if (value instanceof OffsetDateTime instant) {
            OffsetDateTime stamp = instant.atZoneSameInstant(zone).toOffsetDateTime();
            return DATE.format(stamp) + ' ' + TIME.format(stamp) + OFFSET.format(stamp) + era(stamp.getYear());
        }
        return value.toString();
    }

    private static String era(int year) {
        return year < 1 ? " BC" : "";
    }

    private static String floating(Number number) {
        double value = number.doubleValue();
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        if (value == 0) {
            return 1 / value < 0 ? "-0" : "0";
        }
        BigDecimal digits = shortest(number);
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < (number instanceof Float ? FLOAT_DIGITS : DOUBLE_DIGITS)) {
            return digits.toPlainString();
        }
        return digits.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    /** The fewest digits that read back as a finite number. Before Java 19, {@code toString} may give more. */
    static BigDecimal shortest(Number number) {
        boolean single = number instanceof Float;
        BigDecimal printed = new BigDecimal(number.toString()).stripTrailingZeros();
        for (int digits = single ? FLOAT_DIGITS : DOUBLE_DIGITS; digits < printed.precision(); digits++) {
            BigDecimal rounded =
                    new BigDecimal(number.doubleValue()).round(new MathContext(digits, RoundingMode.HALF_EVEN));
            double readBack = single ? Float.parseFloat(rounded.toString()) : Double.parseDouble(rounded.toString());
            if (readBack == number.doubleValue()) {
                return rounded.stripTrailingZeros();
            }
        }
        return printed;
    }
}
