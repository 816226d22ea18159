package dev.asterism.formats.parquet;

import dev.asterism.formats.parquet.ParquetColumn.Form;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.JsonReader;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import org.apache.parquet.format.Type;

/** Turns values as a file stores them into those of their SQL type, and checks that the type can hold them. */
final class StoredValues {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int THOUSAND = 1000;

    private StoredValues() {}

    /** The stored vector has no NULLs, and its arrays may be reused. */
    static FlatVector convert(FlatVector stored, ParquetColumn column) throws IOException {
        if (column.type().kind() == TypeKind.NULL) {
            Metadata.require(stored.size() == 0, "a column of no type has a value");
            return LongVector.of();
        }
        return stored instanceof LongVector numbers ? numbers(numbers, column) : bytes((BytesVector) stored, column);
    }

    private static FlatVector numbers(LongVector stored, ParquetColumn column) throws IOException {
        long[] values = stored.values();
        DataType type = column.type();
        if (type.layout() == Layout.DOUBLE) {
            double[] floats = new double[values.length];
            boolean single = column.physical() == Type.FLOAT;
            for (int i = 0; i < values.length; i++) {
                floats[i] = single ? Float.intBitsToFloat((int) values[i]) : Double.longBitsToDouble(values[i]);
            }
            return new DoubleVector(floats, values.length, null);
        }
        if (type.layout() == Layout.WIDE) {
            return new WideVector(
                    column.form() == Form.UNSIGNED ? new long[values.length] : null, values, values.length, null);
        }
        if (column.form() == Form.PLAIN && (type.kind() == TypeKind.INTEGER || type.kind() == TypeKind.BIGINT)) {
            return stored;
        }
        LegacyCalendar calendar = column.calendar();
        long least = 0;
        long greatest = 0;
        for (int i = 0; i < values.length; i++) {
            if (isInfinite(values[i], column)) {
                continue;
            }
            values[i] = inUnitOfType(values[i], column.form());
            if (calendar != null) {
                values[i] = type.kind() == TypeKind.DATE ? calendar.day(values[i]) : calendar.instant(values[i]);
            }
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        check(least, type);
        check(greatest, type);
        return stored;
    }

    /** Parquet has no infinity, so the largest number stands for it, as in DuckDB. In nanoseconds that is a day of 2262. */
    private static boolean isInfinite(long value, ParquetColumn column) {
        return switch (column.type().kind()) {
            case DATE -> TimeValues.isInfinite(TimeValues.midnight(value));
            case TIMESTAMP, TIMESTAMP_TZ ->
                TimeValues.isInfinite(value) && (column.form() == Form.PLAIN || column.form() == Form.MILLISECONDS);
            default -> false;
        };
    }

    private static long inUnitOfType(long value, Form form) {
        if (form == Form.PLAIN) {
            return value;
        }
        return switch (form) {
            case UNSIGNED -> Integer.toUnsignedLong((int) value);
            case MILLISECONDS ->
                Math.max(Long.MIN_VALUE / THOUSAND, Math.min(Long.MAX_VALUE / THOUSAND, value)) * THOUSAND;
            default -> Math.floorDiv(value, THOUSAND);
        };
    }

    private static void check(long value, DataType type) throws IOException {
        boolean fits = switch (type.kind()) {
            case BOOLEAN -> value == 0 || value == 1;
            case TINYINT -> value == (byte) value;
            case SMALLINT -> value == (short) value;
            case DECIMAL -> BigDecimal.valueOf(value).precision() <= type.precision();
            case DATE -> TimeValues.checkDate(value) == value;
            case TIMESTAMP, TIMESTAMP_TZ -> TimeValues.checkTimestamp(value) == value;
            case TIME -> {
                if (value < 0 || value >= TimeValues.MICROS_PER_DAY) {
                    throw new AsterismException(SqlState.DATETIME_OUT_OF_RANGE, "a time of day is not before 24:00");
                }
                yield true;
            }
            case INTEGER,
                    BIGINT,
                    REAL,
                    DOUBLE,
                    NUMERIC,
                    CHAR,
                    VARCHAR,
                    VARBINARY,
                    UUID,
                    INTERVAL,
                    JSON,
                    JSONB,
                    ARRAY,
                    ROW,
                    ENUM,
                    NULL -> true;
        };
        Metadata.require(fits, "a value is outside its own type");
    }

    private static FlatVector bytes(BytesVector stored, ParquetColumn column) throws IOException {
        DataType type = column.type();
        int[] offsets = stored.offsets();
        if (type.kind() == TypeKind.NUMERIC) {
            return longDecimals(stored, column.scale());
        }
        if (type.layout() == Layout.BYTES) {
            if ((type.kind().isText() || type.kind().isJson())
                    && !Utf8.isAscii(stored.data(), 0, offsets[stored.size()])) {
                for (int row = 0; row < stored.size(); row++) {
                    Utf8.validate(stored.data(), offsets[row], offsets[row + 1]);
                }
            }
            return type.kind().isJson() ? documents(stored, type) : stored;
        }
        VectorBuilder values = new VectorBuilder(type.layout(), stored.size());
        ByteBuffer little = ByteBuffer.wrap(stored.data()).order(ByteOrder.LITTLE_ENDIAN);
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        for (int row = 0; row < stored.size(); row++) {
            int at = offsets[row];
            Metadata.require(
                    column.width() == 0 || stored.length(row) == column.width(), "a value has an impossible length");
            switch (type.kind()) {
                case DECIMAL -> appendDecimal(new BigInteger(stored.data(), at, stored.length(row)), limit, values);
                case UUID ->
                    values.appendWide(
                            Long.reverseBytes(little.getLong(at)) ^ Long.MIN_VALUE,
                            Long.reverseBytes(little.getLong(at + Long.BYTES)));
                case REAL -> values.appendDouble(halfFloat(little.getShort(at)));
                case INTERVAL ->
                    Values.append(
                            type,
                            new Interval(
                                    little.getInt(at),
                                    little.getInt(at + Integer.BYTES),
                                    Integer.toUnsignedLong(little.getInt(at + 2 * Integer.BYTES)) * THOUSAND),
                            values);
                default -> values.appendLong(int96(little.getInt(at + Long.BYTES), little.getLong(at), column));
            }
        }
        return values.build();
    }

    private static FlatVector longDecimals(BytesVector stored, int scale) throws IOException {
        VectorBuilder values = new VectorBuilder(DataType.NUMERIC.layout(), stored.size());
        for (int row = 0; row < stored.size(); row++) {
            Metadata.require(
                    stored.length(row) > 0 && stored.length(row) <= ParquetSchema.MOST_DIGITS,
                    "a value has an impossible length");
            BigInteger unscaled = new BigInteger(stored.data(), stored.offsets()[row], stored.length(row));
            Values.append(DataType.NUMERIC, new BigDecimal(unscaled, scale), values);
        }
        return values.build();
    }

    private static FlatVector documents(BytesVector texts, DataType type) {
        VectorBuilder values = new VectorBuilder(type.layout(), texts.size());
        for (int row = 0; row < texts.size(); row++) {
            Values.append(
                    type,
                    JsonReader.parse(texts.data(), texts.offsets()[row], texts.offsets()[row + 1], false),
                    values);
        }
        return values.build();
    }

    private static long int96(int julianDay, long nanos, ParquetColumn column) {
        long micros = TimeValues.checkDate(julianDay - JULIAN_DAY_OF_1970) * TimeValues.MICROS_PER_DAY
                + Math.floorDiv(nanos, THOUSAND);
        return TimeValues.checkTimestamp(
                column.calendar() == null ? micros : column.calendar().instant(micros));
    }

    private static void appendDecimal(BigInteger unscaled, BigInteger limit, VectorBuilder values) throws IOException {
        Metadata.require(unscaled.abs().compareTo(limit) < 0, "a value is outside its own type");
        if (values.layout() == Layout.LONG) {
            values.appendLong(unscaled.longValue());
        } else {
            values.appendWide(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        }
    }

    /** A sign, five bits of exponent and ten of fraction. */
    private static double halfFloat(short bits) {
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude;
        if (exponent == 0x1F) {
            magnitude = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
        } else {
            magnitude =
                    exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(1024.0 + fraction, exponent - 25);
        }
        return bits < 0 ? -magnitude : magnitude;
    }
}
