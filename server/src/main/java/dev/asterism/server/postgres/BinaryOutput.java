package dev.asterism.server.postgres;

import dev.asterism.engine.client.OidTypes;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.value.Cells;
import dev.asterism.jdbc.value.ElementColumn;
import dev.asterism.text.ArrayText;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values in PostgreSQL's binary format, which {@link BinaryInput} reads. */
final class BinaryOutput {
    /** Binary dates and timestamps count from 2000-01-01. */
    static final long EPOCH_DAY = 10_957;

    static final long EPOCH_MICROS = EPOCH_DAY * 86_400_000_000L;
    static final int JSONB_VERSION = 1;

    /** An interval as {@link dev.asterism.text.TimeText} writes it. */
    private static final Pattern INTERVAL = Pattern.compile(
            "(?:([-+]?\\d+) years? ?)?(?:([-+]?\\d+) mons? ?)?(?:([-+]?\\d+) days? ?)?(?:([-+])?(\\d+):(\\d+):([\\d.]+))?");

    private BinaryOutput() {}

    /** The oid tells apart those of the catalog's types that a session gives as numbers or as text. */
    static ValueOutput of(ColumnType type, long oid) throws SQLException {
        if (oid == BuiltInType.INT8.oid()
                || oid == BuiltInType.TEXT.oid()
                || (type.kind() != SqlType.BIGINT && type.kind() != SqlType.VARCHAR)) {
            return ofKind(type, oid);
        }
        BuiltInType known = BuiltInType.find(oid).orElse(BuiltInType.TEXT);
        if (type.kind() == SqlType.BIGINT) {
            return known.length() == Integer.BYTES
                    ? (out, column, row) -> out.int32((int) column.getLong(row))
                    : ofKind(type, oid);
        }
        return switch (known) {
            case TEXT, VARCHAR, NAME, PG_NODE_TREE, VOID, UNKNOWN -> ofKind(type, oid);
            case CHAR -> (out, column, row) -> out.bytes(Arrays.copyOf(column.getBytes(row), 1));
            case INT2VECTOR -> vector(SqlType.SMALLINT, BuiltInType.INT2);
            case OIDVECTOR -> vector(SqlType.BIGINT, BuiltInType.OID);
            default -> throw SqlErrors.unsupported("the binary format of " + known.shortName());
        };
    }

    private static ValueOutput ofKind(ColumnType type, long oid) throws SQLException {
        return switch (type.kind()) {
            case BOOLEAN -> (out, column, row) -> out.int8((int) column.getLong(row));
            case TINYINT, SMALLINT -> (out, column, row) -> out.int16((int) column.getLong(row));
            case INTEGER -> (out, column, row) -> out.int32((int) column.getLong(row));
            case BIGINT, TIME -> (out, column, row) -> out.int64(column.getLong(row));
            case REAL -> (out, column, row) -> out.int32(Float.floatToIntBits((float) column.getDouble(row)));
            case DOUBLE -> (out, column, row) -> out.int64(Double.doubleToLongBits(column.getDouble(row)));
            case DECIMAL ->
                (out, column, row) ->
                        BinaryNumeric.write(out, ((BigDecimal) Cells.read(type, column, row)).toPlainString());
            case NUMERIC -> (out, column, row) -> BinaryNumeric.write(out, column.getString(row));
            case CHAR, VARCHAR, VARBINARY, JSON, ENUM -> (out, column, row) -> out.bytes(column.getBytes(row));
            case JSONB -> (out, column, row) -> out.int8(JSONB_VERSION).bytes(column.getBytes(row));
            case DATE -> (out, column, row) -> out.int32(day(column.getLong(row)));
            case TIMESTAMP, TIMESTAMP_TZ -> (out, column, row) -> out.int64(moment(column.getLong(row)));
            case UUID -> (out, column, row) -> out.int64(column.getHigh(row)).int64(column.getLong(row));
            case INTERVAL -> (out, column, row) -> interval(out, column.getString(row));
            case ARRAY -> array(Objects.requireNonNull(type.element()), OidTypes.elementOf(oid), 1, ArrayText::parse);
        };
    }

    private static int day(long day) {
        int infinite = Infinity.signOfDay(day);
        return infinite == 0 ? Math.toIntExact(day - EPOCH_DAY) : infinite > 0 ? Integer.MAX_VALUE : Integer.MIN_VALUE;
    }

    private static long moment(long micros) {
        int infinite = Infinity.signOfMicros(micros);
        return infinite == 0 ? micros - EPOCH_MICROS : infinite > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    private static void interval(MessageWriter out, String text) {
        Matcher parts = INTERVAL.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("no interval: " + text);
        }
        long micros = (number(parts, 5) * 60 + number(parts, 6)) * 60_000_000
                + (parts.group(7) == null
                        ? 0
                        : new BigDecimal(parts.group(7)).movePointRight(6).longValue());
        out.int64("-".equals(parts.group(4)) ? -micros : micros)
                .int32((int) number(parts, 3))
                .int32((int) (12 * number(parts, 1) + number(parts, 2)));
    }

    private static long number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Long.parseLong(parts.group(group));
    }

    /** Numbers with spaces between them, as an array that starts at 0. */
    private static ValueOutput vector(SqlType kind, BuiltInType element) throws SQLException {
        return array(
                new ColumnType(kind, 0, 0),
                element.oid(),
                0,
                text -> ArrayText.parse("{" + text.replace(' ', ',') + "}"));
    }

    /** The dimensions, whether an element is NULL, the elements' type, each dimension's length and start, and the elements. */
    private static ValueOutput array(
            ColumnType element, long elementOid, int start, Function<String, List<@Nullable String>> split)
            throws SQLException {
        ValueOutput each = of(element, elementOid);
        return (out, column, row) -> {
            List<@Nullable String> texts = split.apply(column.getString(row));
            out.int32(texts.isEmpty() ? 0 : 1)
                    .int32(texts.stream().anyMatch(Objects::isNull) ? 1 : 0)
                    .int32((int) elementOid);
            if (!texts.isEmpty()) {
                out.int32(texts.size()).int32(start);
            }
            FrameColumn elements = new ElementColumn(element, texts);
            for (int place = 0; place < texts.size(); place++) {
                each.writeSized(out, elements, place);
            }
        };
    }
}
