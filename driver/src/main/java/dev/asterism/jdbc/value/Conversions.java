package dev.asterism.jdbc.value;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.text.FloatingText;
import dev.asterism.text.Infinity;
import dev.asterism.text.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.UUID;

/**
 * The conversions that JDBC allows between types. Each takes a value of a class that {@link SqlType} lists. A number
 * that does not fit is an error; a fraction is cut off when an integer is asked for.
 */
public final class Conversions {
    private static final int LONGEST_QUOTED_VALUE = 60;
    private static final int LONG_DIGITS = 19;
    private static final DateTimeFormatter STAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("[[' ']['T']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .optionalStart()
            .parseLenient()
            .appendOffset("+HH:mm:ss", "Z")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Conversions() {}

    public static boolean toBoolean(Object value) throws SQLException {
        if (value instanceof Boolean truth) {
            return truth;
        } else if (value instanceof Number number) {
            return number.doubleValue() != 0;
        } else if (value instanceof String text) {
            return switch (text.strip().toLowerCase(Locale.ROOT)) {
                case "true", "t", "yes", "y", "on", "1" -> true;
                case "false", "f", "no", "n", "off", "0" -> false;
                default -> throw cannotConvert(value, "BOOLEAN");
            };
        }
        throw cannotConvert(value, "BOOLEAN");
    }

    /** An integer within the range of the named type, whose least value is {@code -max - 1}. */
    public static long toInteger(Object value, long max, String type) throws SQLException {
        BigDecimal decimal = toDecimal(value, type);
        long wholeDigits = (long) decimal.precision() - decimal.scale();
        if (wholeDigits <= 0 || decimal.signum() == 0) {
            return 0;
        }
        if (wholeDigits <= LONG_DIGITS) {
            BigInteger whole = value instanceof Double || value instanceof Float
                    ? new BigDecimal(((Number) value).doubleValue()).toBigInteger()
                    : decimal.toBigInteger();
            if (whole.bitLength() < Long.SIZE) {
                return checkRange(whole.longValue(), max, type);
            }
        }
        throw outOfRange(value, type);
    }

    public static long checkRange(long value, long max, String type) throws SQLException {
        if (value > max || value < -max - 1) {
            throw outOfRange(value, type);
        }
        return value;
    }

    public static double toDouble(Object value) throws SQLException {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof String text && text.strip().matches("NaN|[-+]?Infinity")) {
            return Double.parseDouble(text);
        }
        double converted = toDecimal(value, "DOUBLE").doubleValue();
        if (Double.isInfinite(converted)) {
            throw outOfRange(value, "DOUBLE");
        }
        return converted;
    }

    public static float toFloat(Object value) throws SQLException {
        double wide = toDouble(value);
        if (Double.isFinite(wide) && Float.isInfinite((float) wide)) {
            throw outOfRange(value, "REAL");
        }
        return (float) wide;
    }

    public static BigDecimal toDecimal(Object value) throws SQLException {
        return toDecimal(value, "DECIMAL");
    }

    private static BigDecimal toDecimal(Object value, String type) throws SQLException {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        } else if (value instanceof Boolean truth) {
            return truth ? BigDecimal.ONE : BigDecimal.ZERO;
        } else if (value instanceof Double || value instanceof Float) {
            if (!Double.isFinite(((Number) value).doubleValue())) {
                throw outOfRange(value, type);
            }
            BigDecimal digits = FloatingText.shortest(((Number) value).doubleValue(), value instanceof Float);
            return digits.setScale(Math.max(0, digits.scale()), RoundingMode.UNNECESSARY);
        } else if (value instanceof Number number) {
            return BigDecimal.valueOf(number.longValue());
        } else if (value instanceof String text) {
            try {
                return new BigDecimal(text.strip());
            } catch (NumberFormatException e) {
                throw cannotConvert(value, type);
            }
        }
        throw cannotConvert(value, type);
    }

    public static byte[] toBytes(Object value) throws SQLException {
        if (value instanceof byte[] bytes) {
            return bytes;
        } else if (value instanceof String text) {
            return text.getBytes(StandardCharsets.UTF_8);
        }
        throw cannotConvert(value, "VARBINARY");
    }

    public static UUID toUuid(Object value) throws SQLException {
        if (value instanceof UUID uuid) {
            return uuid;
        } else if (value instanceof String text
                && text.strip().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){4}\\p{XDigit}{8}")) {
            return UUID.fromString(text.strip());
        }
        throw cannotConvert(value, "UUID");
    }

    /** The date, which for a zoned value is the one in the zone. */
    public static LocalDate toDate(Object value, ZoneId zone) throws SQLException {
        Object temporal = toTemporal(value, "DATE");
        if (temporal instanceof LocalTime) {
            throw cannotConvert(value, "DATE");
        }
        return temporal instanceof LocalDate date
                ? date
                : toDateTime(temporal, zone).toLocalDate();
    }

    public static LocalTime toTime(Object value, ZoneId zone) throws SQLException {
        Object temporal = toTemporal(value, "TIME");
        if (temporal instanceof LocalDate || Infinity.signOf(temporal) != 0) {
            throw cannotConvert(value, "TIME");
        }
        return toDateTime(temporal, zone).toLocalTime();
    }

    /** The date and time. A date is taken at midnight, and a time on 1970-01-01. */
    public static LocalDateTime toDateTime(Object value, ZoneId zone) throws SQLException {
        Object temporal = toTemporal(value, "TIMESTAMP");
        if (Infinity.signOf(temporal) != 0) {
            return Infinity.dateTime(Infinity.signOf(temporal));
        } else if (temporal instanceof LocalDate date) {
            return date.atStartOfDay();
        } else if (temporal instanceof LocalTime time) {
            return time.atDate(LocalDate.EPOCH);
        } else if (temporal instanceof OffsetDateTime zoned) {
            return zoned.atZoneSameInstant(zone).toLocalDateTime();
        }
        return (LocalDateTime) temporal;
    }

    /** The instant. A value without a zone is taken to be in the given one. */
    public static OffsetDateTime toZoned(Object value, ZoneId zone) throws SQLException {
        Object temporal = toTemporal(value, "TIMESTAMP WITH TIME ZONE");
        if (Infinity.signOf(temporal) != 0) {
            return Infinity.zoned(Infinity.signOf(temporal));
        }
        return temporal instanceof OffsetDateTime zoned
                ? zoned
                : toDateTime(temporal, zone).atZone(zone).toOffsetDateTime();
    }

    /** A {@code LocalDate}, {@code LocalTime}, {@code LocalDateTime} or {@code OffsetDateTime}; text is parsed. */
    static Object toTemporal(Object value, String type) throws SQLException {
        if (value instanceof TemporalAccessor) {
            return value;
        }
        if (!(value instanceof String text)) {
            throw cannotConvert(value, type);
        }
        try {
            String stripped = text.strip();
            return stripped.indexOf(':') == 2
                    ? LocalTime.parse(stripped)
                    : STAMP.parseBest(stripped, OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
        } catch (DateTimeException e) {
            throw cannotConvert(value, type);
        }
    }

    static SQLException cannotConvert(Object value, String type) {
        return SqlErrors.of(SqlErrors.CANNOT_CONVERT, "Cannot convert " + quote(value) + " to " + type);
    }

    private static SQLException outOfRange(Object value, String type) {
        return SqlErrors.of(SqlErrors.OUT_OF_RANGE, quote(value) + " is out of range for " + type);
    }

    private static String quote(Object value) {
        String text =
                SqlErrors.oneLine(value instanceof Number ? value.toString() : ValueText.of(value, ZoneOffset.UTC));
        return "'" + (text.length() > LONGEST_QUOTED_VALUE ? text.substring(0, LONGEST_QUOTED_VALUE) + "..." : text)
                + "'";
    }
}
