package dev.asterism.jdbc.value;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** Reads a value that is not NULL out of a frame, as the Java value that holds it exactly. */
public final class Cells {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private Cells() {}

    /** The value as one of the classes that {@link SqlType} lists; small integers as {@code Integer}. */
    public static Object read(ColumnType type, FrameColumn column, int row) {
        return switch (type.kind()) {
            case BOOLEAN -> column.getLong(row) != 0;
            case TINYINT, SMALLINT, INTEGER -> (int) column.getLong(row);
            case BIGINT -> column.getLong(row);
            case REAL -> (float) column.getDouble(row);
            case DOUBLE -> column.getDouble(row);
            case DECIMAL -> decimal(column.getHigh(row), column.getLong(row), type.scale());
            case NUMERIC -> numeric(column.getString(row));
            case CHAR, VARCHAR, INTERVAL, JSON, JSONB, ENUM, ARRAY -> column.getString(row);
            case VARBINARY -> column.getBytes(row);
            case DATE -> Infinity.dateOfDay(column.getLong(row));
            case TIME -> LocalTime.ofNanoOfDay(Math.min(column.getLong(row) * 1000, LocalTime.MAX.toNanoOfDay()));
            case TIMESTAMP -> dateTime(column.getLong(row));
            case TIMESTAMP_TZ -> zoned(column.getLong(row));
            case UUID -> new UUID(column.getHigh(row), column.getLong(row));
        };
    }

    /** A {@code BigDecimal} has no NaN or infinity, so those are a {@code Double}, as in PostgreSQL's driver. */
    private static Number numeric(String text) {
        return Character.isLetter(text.charAt(text.length() - 1)) ? Double.valueOf(text) : new BigDecimal(text);
    }

    private static BigDecimal decimal(long high, long low, int scale) {
        if (high == low >> 63) {
            return BigDecimal.valueOf(low, scale);
        }
        return new BigDecimal(
                new BigInteger(
                        ByteBuffer.allocate(16).putLong(high).putLong(low).array()),
                scale);
    }

    private static OffsetDateTime zoned(long micros) {
        int infinite = Infinity.signOfMicros(micros);
        return infinite != 0 ? Infinity.zoned(infinite) : dateTime(micros).atOffset(ZoneOffset.UTC);
    }

    static LocalDateTime dateTime(long micros) {
        if (Infinity.signOfMicros(micros) != 0) {
            return Infinity.dateTime(Long.signum(micros));
        }
        int nanos = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
        return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
    }
}
