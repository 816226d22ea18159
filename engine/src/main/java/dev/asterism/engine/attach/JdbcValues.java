package dev.asterism.engine.attach;

import com.google.protobuf.ByteString;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Moves boxed values through another database's driver. No time zone of this JVM takes part. */
final class JdbcValues {
    private static final long FIRST_SECOND =
            LocalDate.of(TimeValues.FIRST_YEAR, 1, 1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);
    private static final long END_SECOND =
            LocalDate.of(TimeValues.LAST_YEAR + 1, 1, 1).atStartOfDay().toEpochSecond(ZoneOffset.UTC);

    private JdbcValues() {}

    /** Reads a value, and fails if the column's type here cannot hold it exactly. */
    static @Nullable Object read(Dialect dialect, ResultSet rows, int position, AttachedRead.Column column)
            throws SQLException {
        Object value = dialect.fetch(rows, position, column);
        if (value == null) {
            return null;
        }
        Object converted = ExactValues.convert(value, column.type());
        if (converted == null) {
            // The driver's text tells more than a stand-in does, such as the day's last nanosecond for 24:00.
            throw misfit(
                    value instanceof Temporal ? Objects.requireNonNullElse(rows.getString(position), value) : value,
                    column);
        }
        return converted;
    }

    /** Fetches a value through the getter for a type, from a database whose values are what their column says. */
    static @Nullable Object typed(ResultSet rows, int position, DataType type) throws SQLException {
        Object value = switch (type.kind()) {
            case BOOLEAN -> rows.getBoolean(position);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> rows.getLong(position);
            case REAL -> (double) rows.getFloat(position);
            case DOUBLE -> rows.getDouble(position);
            case DECIMAL, NUMERIC, CHAR, VARCHAR, UUID, INTERVAL, JSON, JSONB, ENUM, ARRAY, ROW, NULL ->
                rows.getString(position);
            case VARBINARY -> rows.getBytes(position);
            case DATE -> rows.getObject(position, LocalDate.class);
            case TIME -> rows.getObject(position, LocalTime.class);
            case TIMESTAMP -> rows.getObject(position, LocalDateTime.class);
            case TIMESTAMP_TZ -> rows.getObject(position, OffsetDateTime.class);
        };
        return rows.wasNull() ? null : value;
    }

    /** The failure for a value that has no exact like in its column's type here. */
    static AsterismException misfit(Object value, AttachedRead.Column column) {
        SqlState state = switch (column.type().kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, DECIMAL, NUMERIC ->
                SqlState.NUMERIC_OUT_OF_RANGE;
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> SqlState.DATETIME_OUT_OF_RANGE;
            case CHAR, VARCHAR, VARBINARY, UUID, JSON, JSONB, ENUM, ARRAY, ROW, NULL ->
                SqlState.INVALID_TEXT_REPRESENTATION;
        };
        String shown = value instanceof byte[]
                ? "binary data"
                : (value instanceof String ? "'%.60s'" : "%.60s")
                        .formatted(value)
                        .replaceAll("\\R|\\p{Cntrl}", " ");
        return new AsterismException(
                state, "%s in column \"%s\" does not fit %s exactly".formatted(shown, column.name(), column.type()));
    }

    /** Whether a column can hold a value that compares with it. H2 refuses to look for any other in an index. */
    static boolean fits(Object value, DataType type) {
        return Values.isInfinite(value)
                || switch (type.kind()) {
                    case TINYINT -> isWhole(value, Byte.SIZE);
                    case SMALLINT -> isWhole(value, Short.SIZE);
                    case INTEGER -> isWhole(value, Integer.SIZE);
                    case BIGINT -> isWhole(value, Long.SIZE);
                    case DECIMAL -> hasDigits(Values.decimal(value), type);
                    case NUMERIC -> !(value instanceof BigDecimal number) || NumericBytes.fits(number);
                    case REAL -> value.equals((double) ((Double) value).floatValue());
                    case CHAR, VARCHAR ->
                        type.precision() == 0
                                || ((String) value).length() <= type.precision()
                                || ((String) value).codePoints().count() <= type.precision();
                    case DATE -> inCalendar(((LocalDate) value).atStartOfDay().toEpochSecond(ZoneOffset.UTC));
                    case TIMESTAMP -> inCalendar(((LocalDateTime) value).toEpochSecond(ZoneOffset.UTC));
                    case TIMESTAMP_TZ -> inCalendar(((Instant) value).getEpochSecond());
                    case BOOLEAN, DOUBLE, VARBINARY, TIME, UUID, INTERVAL, JSON, JSONB, ENUM, ARRAY, ROW, NULL -> true;
                };
    }

    private static boolean isWhole(Object number, int bits) {
        if (number instanceof Long whole) {
            return whole >> (bits - 1) == whole >> (Long.SIZE - 1);
        }
        return number instanceof BigDecimal decimal
                && decimal.stripTrailingZeros().scale() <= 0
                && decimal.toBigInteger().bitLength() < bits;
    }

    private static boolean hasDigits(@Nullable BigDecimal number, DataType type) {
        if (number == null) {
            return false;
        }
        return number.signum() == 0
                || (number.precision() - number.scale() <= type.precision() - type.scale()
                        && (number.scale() <= type.scale()
                                || number.stripTrailingZeros().scale() <= type.scale()));
    }

    private static boolean inCalendar(long second) {
        return second >= FIRST_SECOND && second < END_SECOND;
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
            statement.setObject(position, value instanceof Instant instant ? zoned(instant) : value);
        }
    }

    private static OffsetDateTime zoned(Instant instant) {
        if (Values.isInfinite(instant)) {
            return instant.equals(Instant.MAX) ? OffsetDateTime.MAX : OffsetDateTime.MIN;
        }
        return instant.atOffset(ZoneOffset.UTC);
    }

    /** A form in which values that are equal here are equal objects. */
    static Object comparable(Object value) {
        if (value instanceof BigDecimal decimal) {
            return decimal.setScale(Math.max(0, decimal.stripTrailingZeros().scale()));
        }
        return value instanceof Double number ? Double.valueOf(number + 0.0) : value;
    }
}
