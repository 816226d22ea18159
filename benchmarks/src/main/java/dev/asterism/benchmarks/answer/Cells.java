package dev.asterism.benchmarks.answer;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Single values in a form that no driver colours: null, {@code Boolean}, {@code BigDecimal} for every exact number,
 * {@code Float}, {@code Double}, {@code ByteBuffer}, the local {@code java.time} types, {@code Instant}, and {@code
 * String} for the rest.
 */
public final class Cells {
    private static final double DOUBLE_TOLERANCE = 1e-9;
    private static final double FLOAT_TOLERANCE = 1e-6;

    /** Engines choose their own scale for a quotient. A decimal of fewer places is never taken for a rounded one. */
    private static final int LEAST_QUOTIENT_SCALE = 6;

    private Cells() {}

    static @Nullable Object read(ResultSet result, int column, JDBCType type) throws SQLException {
        Object value = result.getObject(column);
        if (value == null) {
            return null;
        }
        return switch (type) {
            case DATE -> result.getObject(column, LocalDate.class);
            case TIME -> result.getObject(column, LocalTime.class);
            case TIMESTAMP -> result.getObject(column, LocalDateTime.class);
            case TIMESTAMP_WITH_TIMEZONE ->
                result.getObject(column, OffsetDateTime.class).toInstant();
            case VARBINARY -> ByteBuffer.wrap(result.getBytes(column));
            default -> {
                if (value instanceof Boolean || value instanceof Double || value instanceof Float) {
                    yield value;
                }
                yield value instanceof Number ? new BigDecimal(value.toString()) : result.getString(column);
            }
        };
    }

    /** Exact text: numbers without trailing zeros, ISO dates, timestamps with a space, and zoned ones in UTC. */
    public static String text(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.toString()).stripTrailingZeros().toPlainString();
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        } else if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalDate() + " " + text(timestamp.toLocalTime());
        } else if (value instanceof Instant instant) {
            return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        } else if (value instanceof ByteBuffer bytes) {
            byte[] copy = new byte[bytes.remaining()];
            bytes.duplicate().get(copy);
            return "\\x" + HexFormat.of().formatHex(copy);
        }
        return value.toString();
    }

    /**
     * Whether two engines gave the same value. Everything must be equal but for two things: floating-point numbers may
     * differ in their last digits, and a quotient may have been rounded to fewer places by one engine than the other.
     */
    static boolean agree(@Nullable Object left, @Nullable Object right) {
        if (!(left instanceof Number a && right instanceof Number b)) {
            return Objects.equals(left, right);
        }
        if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            BigDecimal coarser = x.scale() < y.scale() ? x : y;
            return x.compareTo(y) == 0 || (x.scale() != y.scale() && withinRounding(coarser, x.subtract(y)));
        }
        double x = a.doubleValue();
        double y = b.doubleValue();
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            return Double.compare(x, y) == 0;
        }
        double tolerance = a instanceof Float || b instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
        return Math.abs(x - y) <= tolerance * Math.max(1, Math.max(Math.abs(x), Math.abs(y)))
                || withinRounding(a, BigDecimal.valueOf(x - y))
                || withinRounding(b, BigDecimal.valueOf(x - y));
    }

    private static boolean withinRounding(Number rounded, BigDecimal difference) {
        return rounded instanceof BigDecimal quotient
                && quotient.scale() >= LEAST_QUOTIENT_SCALE
                && difference.abs().compareTo(quotient.ulp()) < 0;
    }

    /** Some total order of one column's values. */
    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        if (left instanceof Number a && right instanceof Number b) {
            return Double.compare(a.doubleValue(), b.doubleValue());
        }
        return text(left).compareTo(text(right));
    }
}
