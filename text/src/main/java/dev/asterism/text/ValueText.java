package dev.asterism.text;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.HexFormat;

/** The text of a value, as PostgreSQL casts it to {@code VARCHAR}. */
public final class ValueText {
    private ValueText() {}

    /** The text of a value in the class that JDBC gives it. A zoned timestamp is shown in the zone. */
    public static String of(Object value, ZoneId zone) {
        if (value instanceof String text) {
            return text;
        } else if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof Double || value instanceof Float) {
            return FloatingText.format(((Number) value).doubleValue(), value instanceof Float);
        } else if (value instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        } else if (Infinity.signOf(value) != 0) {
            return Infinity.text(Infinity.signOf(value));
        } else if (value instanceof LocalDate date) {
            return TimeText.date(date);
        } else if (value instanceof LocalTime time) {
            return TimeText.time(micros(time));
        } else if (value instanceof LocalDateTime stamp) {
            return TimeText.timestamp(stamp.toLocalDate(), micros(stamp.toLocalTime()), "");
        } else if (value instanceof OffsetDateTime instant) {
            OffsetDateTime stamp = instant.atZoneSameInstant(zone).toOffsetDateTime();
            String offset = TimeText.offset(stamp.getOffset().getTotalSeconds());
            return TimeText.timestamp(stamp.toLocalDate(), micros(stamp.toLocalTime()), offset);
        }
        return value.toString();
    }

    private static long micros(LocalTime time) {
        return time.toNanoOfDay() / 1000;
    }
}
