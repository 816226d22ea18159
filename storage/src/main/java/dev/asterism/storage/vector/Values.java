package dev.asterism.storage.vector;

import com.google.protobuf.ByteString;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.RowType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Moves single values between vectors and the boxed forms that {@link TypeKind} lists. Not for hot loops. */
public final class Values {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private Values() {}

    public static @Nullable Object read(DataType type, FlatVector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> longAt(vector, row) != 0;
            case TINYINT, SMALLINT, INTEGER, BIGINT, NULL -> longAt(vector, row);
            case REAL, DOUBLE -> ((DoubleVector) vector).values()[row];
            case DECIMAL ->
                vector instanceof WideVector wides
                        ? new BigDecimal(bigInteger(wides.high(row), wides.lows()[row]), type.scale())
                        : BigDecimal.valueOf(longAt(vector, row), type.scale());
            case NUMERIC -> NumericBytes.read((BytesVector) vector, row);
            case CHAR, VARCHAR -> ((BytesVector) vector).getString(row);
            case VARBINARY -> {
                BytesVector bytes = (BytesVector) vector;
                yield ByteString.copyFrom(bytes.data(), bytes.offsets()[row], bytes.length(row));
            }
            case DATE -> Infinity.dateOfDay(longAt(vector, row));
            case TIME -> LocalTime.ofNanoOfDay(longAt(vector, row) * 1000);
            case TIMESTAMP -> dateTime(longAt(vector, row));
            case TIMESTAMP_TZ -> instant(longAt(vector, row));
            case UUID -> new UUID(((WideVector) vector).high(row) ^ Long.MIN_VALUE, ((WideVector) vector).lows()[row]);
            case ARRAY -> ArrayColumn.read((ArrayType) type, vector, row);
            case ROW -> RowColumn.read((RowType) type, vector, row);
            case JSON, JSONB -> ((BytesVector) vector).getJson(row).copy();
            case ENUM -> ((EnumType) type).labelOfRank(((BytesVector) vector).getString(row));
            case INTERVAL -> Interval.of(((WideVector) vector).high(row), ((WideVector) vector).lows()[row]);
        };
    }

    private static long longAt(FlatVector vector, int row) {
        return ((LongVector) vector).values()[row];
    }

    /** Appends a value that already fits the type. Times lose what is finer than a microsecond. */
    public static void append(DataType type, @Nullable Object value, VectorBuilder builder) {
        if (value == null) {
            builder.appendNull();
            return;
        }
        switch (type.kind()) {
            case BOOLEAN -> builder.appendLong((Boolean) value ? 1 : 0);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> builder.appendLong((Long) value);
            case REAL, DOUBLE -> builder.appendDouble((Double) value);
            case DECIMAL ->
                appendUnscaled(((BigDecimal) value).setScale(type.scale()).unscaledValue(), builder);
            case NUMERIC -> NumericBytes.append((Number) value, builder);
            case CHAR, VARCHAR -> builder.appendString((String) value);
            case VARBINARY -> builder.appendBytes(((ByteString) value).toByteArray(), 0, ((ByteString) value).size());
            case DATE -> builder.appendLong(day((LocalDate) value));
            case TIME -> builder.appendLong(((LocalTime) value).toNanoOfDay() / 1000);
            case TIMESTAMP -> builder.appendLong(micros((LocalDateTime) value));
            case TIMESTAMP_TZ -> builder.appendLong(micros((Instant) value));
            case UUID ->
                builder.appendWide(
                        ((UUID) value).getMostSignificantBits() ^ Long.MIN_VALUE,
                        ((UUID) value).getLeastSignificantBits());
            case INTERVAL -> builder.appendWide(((Interval) value).high(), ((Interval) value).micros());
            case ARRAY -> ArrayColumn.append((ArrayType) type, (List<?>) value, builder);
            case ROW -> RowColumn.append((RowType) type, (List<?>) value, builder);
            case JSON, JSONB -> builder.appendBytes(((Json) value).data(), ((Json) value).from(), ((Json) value).to());
            case ENUM -> builder.appendString(((EnumType.Label) value).rank());
            case NULL -> throw new IllegalArgumentException("a value of type NULL: " + value);
        }
    }

    /** A vector of one row. */
    public static FlatVector single(DataType type, @Nullable Object value) {
        VectorBuilder builder = new VectorBuilder(type.layout(), 1);
        append(type, value, builder);
        return builder.build();
    }

    /** The boxed value of an exact type or of {@code NUMERIC} as a decimal; null if it is not finite. */
    public static @Nullable BigDecimal decimal(Object number) {
        return number instanceof Long whole
                ? BigDecimal.valueOf(whole)
                : number instanceof BigDecimal decimal ? decimal : null;
    }

    /** Such a number in the boxed form of another such type; null if that type's layout and scale cannot hold it. */
    public static @Nullable Object exactly(Object number, DataType type) {
        BigDecimal decimal = decimal(number);
        if (type.kind() == TypeKind.NUMERIC) {
            return decimal == null ? number : decimal;
        }
        if (decimal == null) {
            return null;
        }
        BigDecimal scaled = decimal.setScale(type.scale(), RoundingMode.DOWN);
        int bits = type.layout() == Layout.LONG ? Long.SIZE : 2 * Long.SIZE;
        if (scaled.compareTo(decimal) != 0 || scaled.unscaledValue().bitLength() >= bits) {
            return null;
        }
        return type.kind().isInteger() ? (Object) scaled.longValue() : scaled;
    }

    /** Whether a boxed value is an infinite date or timestamp. */
    public static boolean isInfinite(@Nullable Object value) {
        return value != null && Infinity.signOf(value) != 0;
    }

    private static long day(LocalDate date) {
        int infinite = Infinity.signOf(date);
        return infinite != 0 ? infinite * Infinity.DAY : date.toEpochDay();
    }

    private static long micros(LocalDateTime stamp) {
        int infinite = Infinity.signOf(stamp);
        return infinite != 0 ? infinite * Infinity.MICROS : micros(stamp.toInstant(ZoneOffset.UTC));
    }

    private static LocalDateTime dateTime(long micros) {
        int infinite = Infinity.signOfMicros(micros);
        return infinite != 0 ? Infinity.dateTime(infinite) : LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC);
    }

    public static long micros(Instant instant) {
        int infinite = Infinity.signOf(instant);
        if (infinite != 0) {
            return infinite * Infinity.MICROS;
        }
        return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND), instant.getNano() / 1000);
    }

    public static Instant instant(long micros) {
        if (Infinity.signOfMicros(micros) != 0) {
            return Infinity.instant(Long.signum(micros));
        }
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
    }

    /** The signed 128-bit integer of two halves. */
    public static BigInteger bigInteger(long high, long low) {
        return high == low >> 63
                ? BigInteger.valueOf(low)
                : new BigInteger(java.nio.ByteBuffer.allocate(16)
                        .putLong(high)
                        .putLong(low)
                        .array());
    }

    private static void appendUnscaled(BigInteger unscaled, VectorBuilder builder) {
        if (builder.layout() == Layout.LONG) {
            builder.appendLong(unscaled.longValueExact());
        } else {
            builder.appendWide(unscaled.shiftRight(64).longValueExact(), unscaled.longValue());
        }
    }
}
