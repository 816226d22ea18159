package dev.asterism.engine.attach;

import com.google.protobuf.ByteString;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a driver gave into the boxed form of a type here. Unlike a cast, it never rounds, cuts or guesses: every
 * method gives null for a value that it would have to change.
 */
final class ExactValues {
    private static final ValueFormatter DOUBLES = ValueFormatter.of(DataType.DOUBLE, ZoneOffset.UTC);

    /** A date, then perhaps a time, then perhaps an offset. */
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendPattern("['T'][ ]")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][X]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    private ExactValues() {}

    static @Nullable Object convert(Object value, DataType type) {
        try {
            Object converted = switch (type.kind()) {
                case BOOLEAN -> truth(value);
                case TINYINT, SMALLINT, INTEGER, BIGINT -> integer(value);
                case REAL, DOUBLE -> floating(value);
                case DECIMAL -> decimal(value);
                case NUMERIC -> numeric(value);
                case CHAR -> withoutPadding(text(value));
                case VARCHAR -> text(value);
                case VARBINARY -> bytes(value);
                case UUID -> UUID.fromString(value.toString());
                case DATE -> value instanceof LocalDate ? value : date(moment(value));
                case TIME -> inMicroseconds(value instanceof LocalTime time ? time : LocalTime.parse(value.toString()));
                case TIMESTAMP -> inMicroseconds(timestamp(value));
                case TIMESTAMP_TZ -> inMicroseconds(instant(value));
                case INTERVAL, JSON, JSONB, ARRAY ->
                    ValueParser.of(type, ZoneOffset.UTC).parse(value.toString());
                case ENUM, ROW, NULL -> null;
            };
            return converted != null && JdbcValues.fits(converted, type) ? converted : null;
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException | AsterismException noSuchValue) {
            return null;
        }
    }

    private static @Nullable Boolean truth(Object value) {
        if (value instanceof Boolean truth) {
            return truth;
        }
        return switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "1", "t", "true" -> true;
            case "0", "f", "false" -> false;
            default -> null;
        };
    }

    private static long integer(Object value) {
        if (value instanceof Long || value instanceof Integer) {
            return ((Number) value).longValue();
        }
        return (value instanceof Double number ? new BigDecimal(number) : decimal(value)).longValueExact();
    }

    /** A double counts as the shortest digits that mean it, so the 19.99 that was stored is 19.99. */
    private static BigDecimal decimal(Object value) {
        return value instanceof BigDecimal number ? number : new BigDecimal(digits(value));
    }

    private static Number numeric(Object value) {
        String text = value instanceof BigDecimal ? "" : value.toString();
        return NOT_FINITE.contains(text) ? Double.valueOf(text) : decimal(value);
    }

    private static @Nullable Double floating(Object value) {
        if (value instanceof Double number) {
            return number;
        }
        BigDecimal given = decimal(value);
        double nearest = given.doubleValue();
        return given.compareTo(decimal(nearest)) == 0 || given.compareTo(new BigDecimal(nearest)) == 0 ? nearest : null;
    }

    private static String digits(Object value) {
        return value instanceof Double ? DOUBLES.format(value) : value.toString();
    }

    /** Half of a surrogate pair has no UTF-8. */
    private static @Nullable String text(Object value) {
        if (value instanceof String text) {
            for (int i = 0; i < text.length(); i++) {
                if (Character.isSurrogate(text.charAt(i))
                        && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                    return null;
                }
            }
            return text;
        }
        return value instanceof Number ? digits(value) : null;
    }

    private static @Nullable String withoutPadding(@Nullable String text) {
        if (text == null) {
            return null;
        }
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    private static @Nullable ByteString bytes(Object value) {
        if (value instanceof byte[] bytes) {
            return ByteString.copyFrom(bytes);
        }
        return value instanceof String text ? ByteString.copyFromUtf8(text) : null;
    }

    /** A number is refused, since it does not say whether it counts seconds, milliseconds or days. So is the year 0000, which stands for no date. */
    private static OffsetDateTime moment(Object value) {
        TemporalAccessor parsed = ISO.parse(value.toString());
        if (LocalDate.from(parsed).getYear() < 1) {
            throw new DateTimeException("no such year");
        }
        return OffsetDateTime.of(
                LocalDate.from(parsed),
                Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT),
                Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC));
    }

    private static @Nullable LocalDate date(OffsetDateTime moment) {
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                        && moment.getOffset().equals(ZoneOffset.UTC)
                ? moment.toLocalDate()
                : null;
    }

    /** Text with an offset is moved to UTC, as SQLite's own functions move it. */
    private static LocalDateTime timestamp(Object value) {
        return value instanceof LocalDateTime time ? time : LocalDateTime.ofInstant(instant(value), ZoneOffset.UTC);
    }

    private static Instant instant(Object value) {
        if (value instanceof OffsetDateTime time && Values.isInfinite(time)) {
            return time.getYear() > 0 ? Instant.MAX : Instant.MIN;
        }
        return value instanceof Instant instant
                ? instant
                : (value instanceof OffsetDateTime time ? time : moment(value)).toInstant();
    }

    /** This also refuses PostgreSQL's 24:00:00, which arrives as the last nanosecond of the day. */
    private static @Nullable TemporalAccessor inMicroseconds(TemporalAccessor time) {
        return time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0 || Values.isInfinite(time) ? time : null;
    }
}
