package dev.asterism.jdbc.value;

import dev.asterism.jdbc.backend.ArrayParameter;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.text.Infinity;
import dev.asterism.text.ValueText;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns what JDBC's setters take into the values that a session takes. */
public final class ParameterValues {
    /**
     * A {@code Timestamp} or {@code Calendar}, whose meaning depends on its place in the statement: the instant where a
     * zoned timestamp is wanted, the fields anywhere else.
     */
    public record Moment(LocalDateTime fields, OffsetDateTime instant) {
        /** Whether a session of this zone takes the fields for the instant, so that they serve in every place. */
        public boolean agreesIn(ZoneId zone) {
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(fields);
            return offsets.size() == 1 && fields.atOffset(offsets.get(0)).isEqual(instant);
        }
    }

    private static final Set<Class<?>> UNCHANGED = Set.of(
            Boolean.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigDecimal.class,
            String.class,
            LocalDate.class,
            UUID.class);
    private static final int HALF_MICRO = 500;

    private ParameterValues() {}

    /** A value of a class that {@link SqlType} lists, or a {@link Moment}. Times are rounded to microseconds. */
    public static Object of(Object value) throws SQLException {
        if (UNCHANGED.contains(value.getClass())) {
            return value;
        } else if (value instanceof byte[] bytes) {
            return bytes.clone();
        } else if (value instanceof BigDecimal decimal) {
            return new BigDecimal(decimal.unscaledValue(), decimal.scale());
        } else if (value instanceof BigInteger integer) {
            return new BigDecimal(integer);
        } else if (value instanceof Character || value instanceof CharSequence) {
            return value.toString();
        } else if (value instanceof LocalTime time) {
            LocalTime rounded = time.plusNanos(HALF_MICRO);
            return (rounded.isBefore(time) ? time : rounded).truncatedTo(ChronoUnit.MICROS);
        } else if (value instanceof LocalDateTime stamp) {
            return round(stamp);
        } else if (value instanceof OffsetDateTime stamp) {
            return round(stamp.toLocalDateTime())
                    .atOffset(Infinity.signOf(stamp) != 0 ? ZoneOffset.UTC : stamp.getOffset());
        } else if (value instanceof ZonedDateTime stamp) {
            return of(stamp.toOffsetDateTime());
        } else if (value instanceof Instant instant) {
            try {
                int infinite = Infinity.signOf(instant);
                return of(infinite != 0 ? Infinity.zoned(infinite) : instant.atOffset(ZoneOffset.UTC));
            } catch (DateTimeException e) {
                throw SqlErrors.of(SqlErrors.DATETIME_OUT_OF_RANGE, instant + " is out of range for a timestamp", e);
            }
        } else if (value instanceof java.util.Date date) {
            return of(date, null);
        } else if (value instanceof Calendar calendar) {
            return of(calendar.getTime(), calendar);
        } else if (value instanceof Array array) {
            return ArrayParameters.of(array);
        } else if (value.getClass().isArray()) {
            return ArrayParameters.ofJavaArray(value);
        } else if (value instanceof Blob blob) {
            return bytes(blob.getBinaryStream(), -1);
        } else if (value instanceof Clob clob) {
            return text(clob.getCharacterStream(), -1);
        } else if (value instanceof InputStream stream) {
            return bytes(stream, -1);
        } else if (value instanceof Reader reader) {
            return text(reader, -1);
        }
        throw SqlErrors.unsupported("A parameter of class " + value.getClass().getName());
    }

    /** A date, time or timestamp, read in a calendar's zone. */
    public static Object of(java.util.Date value, @Nullable Calendar calendar) {
        LocalDateTime fields = CalendarValues.fields(value, calendar);
        if (value instanceof Date) {
            return fields.toLocalDate();
        } else if (value instanceof Time) {
            return fields.toLocalTime();
        }
        LocalDateTime inUtc = Infinity.signOf(fields) != 0
                ? fields
                : LocalDateTime.ofInstant(CalendarValues.instant(value), ZoneOffset.UTC);
        return new Moment(round(fields), round(inUtc).atOffset(ZoneOffset.UTC));
    }

    /** Converts what {@link #of} gave to a type of {@link Types}. */
    public static Object convert(Object given, int jdbcType) throws SQLException {
        Object value = given instanceof ArrayParameter array
                        && jdbcType != Types.ARRAY
                        && jdbcType != Types.OTHER
                        && jdbcType != Types.JAVA_OBJECT
                ? array.text()
                : given;
        if (given instanceof Moment moment) {
            if (jdbcType == Types.TIMESTAMP || jdbcType == Types.OTHER || jdbcType == Types.JAVA_OBJECT) {
                return moment;
            }
            value = jdbcType == Types.TIMESTAMP_WITH_TIMEZONE ? moment.instant() : moment.fields();
        }
        ZoneId zone = value instanceof OffsetDateTime zoned ? zoned.getOffset() : ZoneId.systemDefault();
        return switch (jdbcType) {
            case Types.BIT, Types.BOOLEAN -> Conversions.toBoolean(value);
            case Types.TINYINT -> ClassConversions.convert(value, Byte.class, zone);
            case Types.SMALLINT -> ClassConversions.convert(value, Short.class, zone);
            case Types.INTEGER -> ClassConversions.convert(value, Integer.class, zone);
            case Types.BIGINT -> ClassConversions.convert(value, Long.class, zone);
            case Types.REAL -> Conversions.toFloat(value);
            case Types.FLOAT, Types.DOUBLE -> Conversions.toDouble(value);
            case Types.DECIMAL, Types.NUMERIC -> Conversions.toDecimal(value);
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB -> ValueText.of(value, zone);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Conversions.toBytes(value);
            case Types.DATE -> Conversions.toDate(value, zone);
            case Types.TIME -> of(Conversions.toTime(value, zone));
            case Types.TIMESTAMP -> of(Conversions.toDateTime(value, zone));
            case Types.TIMESTAMP_WITH_TIMEZONE -> of(Conversions.toZoned(value, zone));
            case Types.ARRAY, Types.OTHER, Types.JAVA_OBJECT -> value;
            default -> throw SqlErrors.unsupported("A parameter of type " + typeName(jdbcType));
        };
    }

    /** Reads so many bytes, or all of them when the length is negative. */
    public static byte[] bytes(InputStream stream, long length) throws SQLException {
        try {
            byte[] bytes =
                    length < 0 ? stream.readAllBytes() : stream.readNBytes((int) Math.min(length, Integer.MAX_VALUE));
            requireLength(bytes.length, length);
            return bytes;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Reads so many characters, or all of them when the length is negative. */
    public static String text(Reader reader, long length) throws SQLException {
        StringWriter text = new StringWriter();
        char[] buffer = new char[8192];
        try {
            long left = length < 0 ? Long.MAX_VALUE : length;
            while (left > 0) {
                int read = reader.read(buffer, 0, (int) Math.min(left, buffer.length));
                if (read < 0) {
                    break;
                }
                text.write(buffer, 0, read);
                left -= read;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        requireLength(text.getBuffer().length(), length);
        return text.toString();
    }

    private static void requireLength(int read, long length) throws SQLException {
        if (read < length) {
            throw SqlErrors.invalidArgument("The parameter's stream ended after " + read + " of " + length);
        }
    }

    private static SQLException unreadable(IOException cause) {
        return SqlErrors.of(SqlErrors.IO_ERROR, "Cannot read the parameter's stream: " + cause.getMessage(), cause);
    }

    private static LocalDateTime round(LocalDateTime stamp) {
        return (stamp.getYear() == LocalDate.MAX.getYear() ? stamp : stamp.plusNanos(HALF_MICRO))
                .truncatedTo(ChronoUnit.MICROS);
    }

    private static String typeName(int jdbcType) {
        return Arrays.stream(JDBCType.values())
                .filter(type -> type.getVendorTypeNumber() == jdbcType)
                .map(JDBCType::getName)
                .findFirst()
                .orElse(Integer.toString(jdbcType));
    }
}
