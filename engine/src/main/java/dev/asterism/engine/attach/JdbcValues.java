package dev.asterism.engine.attach;

import com.google.protobuf.ByteString;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.DataType;
import java.math.*;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.*;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.*;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Moves boxed values through another database's driver. No time zone of this JVM takes part. */
final class JdbcValues {
    private static final long FIRST_SECOND =
            LocalDate.of(1, 1, 1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    private static final long END_SECOND =
            LocalDate.of(TimeValues.LAST_YEAR + 1, 1, 1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);

    private JdbcValues() {}

    /** Reads a value, and fails if the column's type here cannot hold it. */
    static @Nullable Object read(ResultSet rows, int position, AttachedRead.Column column) throws SQLException {
        DataType type = column.type();
        Object value = switch (type.kind()) {
            case BOOLEAN -> rows.getBoolean(position);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> rows.getLong(position);
            case REAL -> (double) rows.getFloat(position);
            case DOUBLE -> rows.getDouble(position);
            case DECIMAL, CHAR, VARCHAR, UUID, INTERVAL, NULL -> rows.getString(position);
            case VARBINARY -> rows.getBytes(position);
            case DATE -> rows.getObject(position, LocalDate.class);
            case TIME -> rows.getObject(position, LocalTime.class);
            case TIMESTAMP -> rows.getObject(position, LocalDateTime.class);
            case TIMESTAMP_TZ -> rows.getObject(position, OffsetDateTime.class);
        };
        if (value == null || rows.wasNull()) {
            return null;
        }
        Object converted = convert(value, column);
        if (converted == null || !(type.kind().isText() || fits(converted, type))) {
            throw new AsterismException(
                    type.kind().isNumeric() ? SqlState.NUMERIC_OUT_OF_RANGE : SqlState.DATETIME_OUT_OF_RANGE,
                    "%.60s in column \"%s\" does not fit %s".formatted(rows.getString(position), column.name(), type));
        }
        return converted;
    }

    /** Null for a value with no like here. */
    private static @Nullable Object convert(Object value, AttachedRead.Column column) {
        return switch (column.type().kind()) {
            case DECIMAL -> decimal((String) value, column.type());
            case CHAR -> withoutPadding((String) value);
            case UUID -> UUID.fromString((String) value);
            case VARBINARY -> ByteString.copyFrom((byte[]) value);
            // PostgreSQL's 24:00:00 arrives as the last nanosecond of the day.
            case TIME ->
                column.agreement() == AttachedRead.Agreement.ORDER && value.equals(LocalTime.MAX) ? null : value;
            case TIMESTAMP_TZ -> ((OffsetDateTime) value).toInstant();
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, VARCHAR, DATE, TIMESTAMP, INTERVAL, NULL ->
                value;
        };
    }

    private static @Nullable BigDecimal decimal(String text, DataType type) {
        try {
            BigDecimal number = new BigDecimal(text);
            return number.precision() - number.scale() > DataType.MAX_PRECISION
                    ? null
                    : number.setScale(type.scale(), RoundingMode.HALF_UP);
        } catch (NumberFormatException notFinite) {
            return null;
        }
    }

    private static String withoutPadding(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    /** Whether a column can hold a value that compares with it. H2 refuses to look for any other in an index. */
    static boolean fits(Object value, DataType type) {
        return switch (type.kind()) {
            case TINYINT -> isWhole(value, Byte.SIZE);
            case SMALLINT -> isWhole(value, Short.SIZE);
            case INTEGER -> isWhole(value, Integer.SIZE);
            case BIGINT -> isWhole(value, Long.SIZE);
            case DECIMAL ->
                hasDigits(value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value, type);
            case REAL -> value.equals((double) ((Double) value).floatValue());
            case CHAR, VARCHAR ->
                type.precision() == 0 || ((String) value).codePoints().count() <= type.precision();
            case DATE -> inCalendar(((LocalDate) value).atStartOfDay().toEpochSecond(ZoneOffset.UTC));
            case TIMESTAMP -> inCalendar(((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC));
            case TIMESTAMP_TZ -> inCalendar(((Instant) value).getEpochSecond());
            case BOOLEAN, DOUBLE, VARBINARY, TIME, UUID, INTERVAL, NULL -> true;
        };
    }

    private static boolean isWhole(Object number, int bits) {
        if (number instanceof Long whole) {
            return whole >> (bits - 1) == whole >> (Long.SIZE - 1);
        }
        BigDecimal decimal = (BigDecimal) number;
        return decimal.stripTrailingZeros().scale() <= 0
                && decimal.toBigInteger().bitLength() < bits;
    }

    private static boolean hasDigits(BigDecimal number, DataType type) {
        return number.signum() == 0
                || (number.precision() - number.scale() <= type.precision() - type.scale()
                        && (number.scale() <= type.scale()
                                || number.stripTrailingZeros().scale() <= type.scale()));
    }

    private static boolean inCalendar(long second) {
        return second >= FIRST_SECOND && second < END_SECOND;
    }

    /** False for a value that the other side cannot hold, and would refuse as a parameter. */
    static boolean canSend(Object value, Dialect dialect) {
        return !(dialect == Dialect.POSTGRESQL && value instanceof String text && text.indexOf('\0') >= 0);
    }

    static void bind(PreparedStatement statement, int position, Object value) throws SQLException {
        if (value instanceof Long number) {
            statement.setLong(position, number);
        } else if (value instanceof BigDecimal number) {
            statement.setBigDecimal(position, number);
        } else if (value instanceof String text) {
            statement.setString(position, text);
        } else if (value instanceof ByteString bytes) {
            statement.setBytes(position, bytes.toByteArray());
        } else {
            statement.setObject(position, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
        }
    }

    /** A form in which values that are equal here are equal objects. */
    static Object comparable(Object value) {
        return value instanceof Double number ? Double.valueOf(number + 0.0) : value;
    }
}
