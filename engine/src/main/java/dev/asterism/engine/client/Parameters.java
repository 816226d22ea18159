package dev.asterism.engine.client;

import com.google.protobuf.ByteString;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.jdbc.backend.ArrayParameter;
import dev.asterism.planner.limit.Limit;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives a client's parameters their types. Types have few sizes, so that other values find the same plan. */
public final class Parameters {
    private static final int HALF_A_MICROSECOND = 500;
    private static final int MOST_BYTES_PER_CHAR = 3;

    private Parameters() {}

    /** The zone is that of the zoned timestamps in an array that name none. */
    public static List<TypedValue> of(List<@Nullable Object> values, ZoneId zone) {
        List<TypedValue> typed = new ArrayList<>(values.size());
        for (Object value : values) {
            typed.add(value instanceof ArrayParameter array ? array(array, zone) : of(value));
        }
        return typed;
    }

    static TypedValue of(@Nullable Object value) {
        if (value == null) {
            return new TypedValue(DataType.NULL, null);
        } else if (value instanceof Number number) {
            return number(number);
        } else if (value instanceof String text) {
            requireUnicode(text);
            if (text.length() > Limit.VALUE_BYTES.most() / MOST_BYTES_PER_CHAR) {
                Limit.VALUE_BYTES.check(
                        text.chars().mapToLong(Parameters::bytes).sum());
            }
            return new TypedValue(DataType.VARCHAR, text);
        } else if (value instanceof Boolean) {
            return new TypedValue(DataType.BOOLEAN, value);
        } else if (value instanceof byte[] bytes) {
            Limit.VALUE_BYTES.check(bytes.length);
            return new TypedValue(DataType.VARBINARY, ByteString.copyFrom(bytes));
        } else if (value instanceof UUID) {
            return new TypedValue(DataType.UUID, value);
        } else if (Values.isInfinite(value)) {
            return infinite(value);
        } else if (value instanceof LocalDate date) {
            requireInRange(date);
            return new TypedValue(DataType.DATE, date);
        } else if (value instanceof LocalTime time) {
            long micros = Math.min((time.toNanoOfDay() + HALF_A_MICROSECOND) / 1000, TimeValues.MICROS_PER_DAY - 1);
            return new TypedValue(DataType.TIME, LocalTime.ofNanoOfDay(micros * 1000));
        } else if (value instanceof LocalDateTime timestamp) {
            requireInRange(timestamp.toLocalDate());
            return new TypedValue(DataType.TIMESTAMP, TimeValues.dateTime(micros(timestamp.toInstant(ZoneOffset.UTC))));
        } else if (value instanceof OffsetDateTime zoned) {
            requireInRange(zoned.toLocalDate());
            return new TypedValue(DataType.TIMESTAMP_TZ, Values.instant(micros(zoned.toInstant())));
        }
        throw unsupported(value);
    }

    private static TypedValue array(ArrayParameter array, ZoneId zone) {
        DataType type = new ArrayType(TypeRules.unsized(DeclaredTypes.dataType(array.element())));
        String text = (String) Objects.requireNonNull(of(array.text()).value());
        return new TypedValue(type, ValueParser.of(type, zone).parse(text));
    }

    /** A timestamp may have been rounded on its way here. */
    private static TypedValue infinite(Object value) {
        if (value instanceof LocalDate) {
            return new TypedValue(DataType.DATE, value);
        } else if (value instanceof LocalDateTime timestamp) {
            return new TypedValue(DataType.TIMESTAMP, timestamp.getYear() > 0 ? LocalDateTime.MAX : LocalDateTime.MIN);
        } else if (value instanceof OffsetDateTime zoned) {
            return new TypedValue(DataType.TIMESTAMP_TZ, zoned.getYear() > 0 ? Instant.MAX : Instant.MIN);
        }
        throw unsupported(value);
    }

    /** In UTF-8, where the two halves of a pair take four. */
    private static long bytes(int unit) {
        return unit < 0x80 ? 1 : unit < 0x800 || Character.isSurrogate((char) unit) ? 2 : MOST_BYTES_PER_CHAR;
    }

    private static TypedValue number(Number number) {
        if (number instanceof Integer) {
            return new TypedValue(DataType.INTEGER, number.longValue());
        } else if (number instanceof Long) {
            return new TypedValue(DataType.BIGINT, number);
        } else if (number instanceof Double) {
            return new TypedValue(DataType.DOUBLE, number);
        } else if (number instanceof BigDecimal decimal) {
            return decimal(decimal);
        } else if (number instanceof Float) {
            return new TypedValue(DataType.REAL, number.doubleValue());
        } else if (number instanceof Short) {
            return new TypedValue(DataType.SMALLINT, number.longValue());
        } else if (number instanceof Byte) {
            return new TypedValue(DataType.TINYINT, number.longValue());
        }
        throw unsupported(number);
    }

    /** A long one, such as {@code new BigDecimal(0.1)}, is a {@code NUMERIC}. */
    private static TypedValue decimal(BigDecimal value) {
        if (!NumericBytes.fits(value)) {
            throw NumericBytes.outOfRange();
        }
        BigDecimal scaled = value.setScale(Math.max(0, value.scale()));
        return Math.max(scaled.precision(), scaled.scale()) <= DataType.MAX_SHORT_PRECISION
                ? new TypedValue(DataType.decimal(DataType.MAX_SHORT_PRECISION, scaled.scale()), scaled)
                : new TypedValue(DataType.NUMERIC, scaled);
    }

    /** Refuses half of a surrogate pair, which UTF-8 would turn into a question mark. */
    public static String requireUnicode(String text) {
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new AsterismException(
                        SqlState.INVALID_ENCODING,
                        "the text is not valid Unicode: character %d is half of a surrogate pair".formatted(at + 1));
            }
            at += Character.charCount(codePoint);
        }
        return text;
    }

    /** Rounds, which may carry the last moment of the last year out of range. */
    private static long micros(Instant instant) {
        return TimeValues.checkTimestamp(Values.micros(instant.plusNanos(HALF_A_MICROSECOND)));
    }

    private static void requireInRange(LocalDate date) {
        TimeValues.checkDate(date.toEpochDay());
    }

    private static AsterismException unsupported(Object value) {
        return AsterismException.unsupported("a parameter of " + value.getClass());
    }
}
