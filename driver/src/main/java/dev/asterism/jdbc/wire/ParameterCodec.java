package dev.asterism.jdbc.wire;

import com.google.protobuf.ByteString;
import dev.asterism.jdbc.backend.ArrayParameter;
import dev.asterism.jdbc.error.SqlErrors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sends rows of parameters by column. Each value keeps its own type; {@code wire.proto} has the layout. */
public final class ParameterCodec {
    /** No statement has use for more, and a decimal's scale is what working with it costs. */
    private static final int LARGEST_SCALE = 16_383;

    /** A kind, and two integers or the length of some bytes. */
    private static final int MOST_FIXED_BYTES = 21;

    private static final int MOST_BYTES_PER_CHAR = 3;

    private ParameterCodec() {}

    /** A bound on the bytes that a row takes. */
    public static long mostBytes(List<@Nullable Object> row) {
        long bytes = (long) MOST_FIXED_BYTES * row.size();
        for (Object value : row) {
            if (value instanceof String text) {
                bytes += (long) MOST_BYTES_PER_CHAR * text.length();
            } else if (value instanceof ArrayParameter array) {
                bytes += (long) MOST_BYTES_PER_CHAR * array.text().length();
            } else if (value instanceof byte[] binary) {
                bytes += binary.length;
            } else if (value instanceof BigDecimal decimal) {
                bytes += decimal.precision();
            }
        }
        return bytes;
    }

    /** Refuses half of a surrogate pair, which UTF-8 would turn into a question mark. */
    public static String requireUnicode(String text) throws SQLException {
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw SqlErrors.of(
                        SqlErrors.INVALID_ENCODING,
                        "the text is not valid Unicode: character " + (at + 1) + " is half of a surrogate pair");
            }
            at += Character.charCount(codePoint);
        }
        return text;
    }

    public static List<Wire.ParameterColumn> encode(List<List<@Nullable Object>> rows) throws SQLException {
        int width = rows.isEmpty() ? 0 : rows.get(0).size();
        List<Wire.ParameterColumn> columns = new ArrayList<>(width);
        for (int index = 0; index < width; index++) {
            Wire.ParameterColumn.Builder column = Wire.ParameterColumn.newBuilder();
            for (List<@Nullable Object> row : rows) {
                append(column, row.get(index));
            }
            columns.add(column.build());
        }
        return columns;
    }

    private static void append(Wire.ParameterColumn.Builder column, @Nullable Object value) throws SQLException {
        if (value == null) {
            column.addKinds(Wire.Kind.NULL);
        } else if (value instanceof Integer number) {
            column.addKinds(Wire.Kind.INTEGER).addIntegers(number);
        } else if (value instanceof Long number) {
            column.addKinds(Wire.Kind.BIGINT).addIntegers(number);
        } else if (value instanceof String text) {
            column.addKinds(Wire.Kind.VARCHAR).addBinaries(ByteString.copyFromUtf8(requireUnicode(text)));
        } else if (value instanceof Double number) {
            column.addKinds(Wire.Kind.DOUBLE).addDoubles(number);
        } else if (value instanceof Float number) {
            column.addKinds(Wire.Kind.REAL).addDoubles(number);
        } else if (value instanceof BigDecimal number) {
            column.addKinds(Wire.Kind.DECIMAL)
                    .addIntegers(number.scale())
                    .addBinaries(ByteString.copyFrom(number.unscaledValue().toByteArray()));
        } else if (value instanceof Short number) {
            column.addKinds(Wire.Kind.SMALLINT).addIntegers(number);
        } else if (value instanceof Byte number) {
            column.addKinds(Wire.Kind.TINYINT).addIntegers(number);
        } else if (value instanceof Boolean truth) {
            column.addKinds(Wire.Kind.BOOLEAN).addIntegers(truth ? 1 : 0);
        } else if (value instanceof byte[] bytes) {
            column.addKinds(Wire.Kind.VARBINARY).addBinaries(ByteString.copyFrom(bytes));
        } else if (value instanceof ArrayParameter array) {
            column.addKinds(Wire.Kind.ARRAY)
                    .addIntegers(TypeCodec.encode(array.element()).getNumber())
                    .addBinaries(ByteString.copyFromUtf8(requireUnicode(array.text())));
        } else if (value instanceof LocalDate date) {
            column.addKinds(Wire.Kind.DATE).addIntegers(date.toEpochDay());
        } else if (value instanceof LocalTime time) {
            column.addKinds(Wire.Kind.TIME).addIntegers(time.toNanoOfDay());
        } else if (value instanceof LocalDateTime stamp) {
            column.addKinds(Wire.Kind.TIMESTAMP)
                    .addIntegers(stamp.toEpochSecond(ZoneOffset.UTC))
                    .addIntegers(stamp.get(ChronoField.NANO_OF_SECOND));
        } else if (value instanceof OffsetDateTime stamp) {
            column.addKinds(Wire.Kind.TIMESTAMP_TZ)
                    .addIntegers(stamp.toEpochSecond())
                    .addIntegers(stamp.get(ChronoField.NANO_OF_SECOND));
        } else {
            UUID uuid = (UUID) value;
            column.addKinds(Wire.Kind.UUID)
                    .addIntegers(uuid.getMostSignificantBits())
                    .addIntegers(uuid.getLeastSignificantBits());
        }
    }

    public static List<List<@Nullable Object>> decode(List<Wire.ParameterColumn> columns, int rowCount)
            throws SQLException {
        if (rowCount < 0 || columns.stream().anyMatch(column -> column.getKindsCount() != rowCount)) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The parameters do not have " + rowCount + " rows");
        }
        List<ColumnReader> readers = columns.stream().map(ColumnReader::new).toList();
        List<List<@Nullable Object>> rows = new ArrayList<>(rowCount);
        try {
            for (int row = 0; row < rowCount; row++) {
                List<@Nullable Object> values = new ArrayList<>(readers.size());
                for (ColumnReader reader : readers) {
                    values.add(reader.read(row));
                }
                rows.add(values);
            }
        } catch (DateTimeException e) {
            throw SqlErrors.of(SqlErrors.DATETIME_OUT_OF_RANGE, "A parameter's date or time is out of range", e);
        } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException e) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "A parameter is malformed", e);
        }
        return rows;
    }

    private static final class ColumnReader {
        private final Wire.ParameterColumn column;
        private int integers;
        private int doubles;
        private int binaries;

        ColumnReader(Wire.ParameterColumn column) {
            this.column = column;
        }

        @Nullable
        Object read(int row) throws SQLException {
            return switch (column.getKinds(row)) {
                case NULL -> null;
                case BOOLEAN -> integer() != 0;
                case TINYINT -> (byte) integer();
                case SMALLINT -> (short) integer();
                case INTEGER -> (int) integer();
                case BIGINT -> integer();
                case REAL -> (float) column.getDoubles(doubles++);
                case DOUBLE -> column.getDoubles(doubles++);
                case DECIMAL, NUMERIC -> decimal();
                case CHAR, VARCHAR, INTERVAL, JSON, JSONB, ENUM ->
                    column.getBinaries(binaries++).toStringUtf8();
                case VARBINARY -> column.getBinaries(binaries++).toByteArray();
                case DATE -> LocalDate.ofEpochDay(integer());
                case TIME -> LocalTime.ofNanoOfDay(integer());
                case TIMESTAMP -> dateTime();
                case TIMESTAMP_TZ -> dateTime().atOffset(ZoneOffset.UTC);
                case UUID -> new UUID(integer(), integer());
                case ARRAY -> {
                    Wire.Kind element = Wire.Kind.forNumber(Math.toIntExact(integer()));
                    yield new ArrayParameter(
                            TypeCodec.decode(Objects.requireNonNullElse(element, Wire.Kind.UNRECOGNIZED)),
                            column.getBinaries(binaries++).toStringUtf8());
                }
                case UNRECOGNIZED -> throw new IllegalArgumentException("unknown kind");
            };
        }

        private long integer() {
            return column.getIntegers(integers++);
        }

        private LocalDateTime dateTime() {
            return LocalDateTime.ofEpochSecond(integer(), Math.toIntExact(integer()), ZoneOffset.UTC);
        }

        private BigDecimal decimal() throws SQLException {
            long scale = integer();
            if (scale > LARGEST_SCALE || scale < -LARGEST_SCALE) {
                throw SqlErrors.of(
                        SqlErrors.OUT_OF_RANGE, "A parameter with scale " + scale + " is out of range for DECIMAL");
            }
            return new BigDecimal(new BigInteger(column.getBinaries(binaries++).toByteArray()), (int) scale);
        }
    }
}
