package dev.asterism.server.avatica;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.result.ColumnsMetaData;
import dev.asterism.jdbc.value.ArrayParameters;
import dev.asterism.jdbc.value.Cells;
import dev.asterism.jdbc.value.ElementColumn;
import dev.asterism.jdbc.value.ParameterValues;
import dev.asterism.jdbc.value.TypeFacts;
import dev.asterism.text.ArrayText;
import dev.asterism.text.ValueText;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Types and values in the forms that Avatica's clients can read. Times are cut to milliseconds, which is all that the
 * protocol carries. Zoned timestamps, UUIDs and intervals go as text typed {@code OTHER}.
 */
final class AvaticaTypes {
    private static final int LAST_YEAR = 9999;
    private static final int MICROS_PER_MILLI = 1000;
    private static final int MILLI_DIGITS = 3;

    private AvaticaTypes() {}

    static Meta.Signature signature(String sql, List<ResultColumn> resultColumns, List<ColumnType> parameterTypes) {
        List<ColumnMetaData> columns = new ArrayList<>();
        resultColumns.forEach(column -> columns.add(column(columns.size(), column)));
        List<AvaticaParameter> parameters = new ArrayList<>();
        for (ColumnType type : parameterTypes) {
            SqlType kind = type.kind();
            parameters.add(new AvaticaParameter(
                    TypeFacts.isNumber(kind),
                    TypeFacts.precision(type),
                    TypeFacts.scale(type),
                    jdbcType(type),
                    TypeFacts.name(type),
                    className(type),
                    "?" + (parameters.size() + 1)));
        }
        // With an updating statement type, the client would look for the count in a row.
        return Meta.Signature.create(
                columns,
                sql,
                parameters,
                Meta.CursorFactory.LIST,
                columns.isEmpty() ? Meta.StatementType.OTHER_DML : Meta.StatementType.SELECT);
    }

    private static ColumnMetaData column(int ordinal, ResultColumn column) {
        ColumnType type = column.type();
        SqlType kind = type.kind();
        boolean stored = !column.table().isEmpty();
        boolean timed = TypeFacts.hasFractionalSeconds(kind);
        // The client prints as many fractional digits as a time's precision says.
        int digits = Math.min(type.precision(), MILLI_DIGITS);
        return new ColumnMetaData(
                ordinal,
                false,
                TypeFacts.isText(kind),
                true,
                false,
                column.nullable() ? ResultSetMetaData.columnNullable : ResultSetMetaData.columnNoNulls,
                TypeFacts.isNumber(kind),
                TypeFacts.displaySize(type),
                column.label(),
                column.label(),
                column.schema(),
                timed ? digits : TypeFacts.precision(type),
                timed ? digits : type.scale(),
                column.table(),
                stored ? ColumnsMetaData.CATALOG : "",
                avaticaType(type),
                !stored,
                stored,
                false,
                className(type));
    }

    private static ColumnMetaData.AvaticaType avaticaType(ColumnType type) {
        ColumnType element = type.element();
        if (element == null) {
            return ColumnMetaData.scalar(jdbcType(type), TypeFacts.name(type), rep(type.kind()));
        }
        ColumnMetaData.AvaticaType component = avaticaType(asElement(element));
        // The client gives a number in JSON the class that its digits suggest, and converts it only under this name.
        boolean isNumber = Number.class.isAssignableFrom(component.rep.clazz);
        return ColumnMetaData.array(
                isNumber ? ColumnMetaData.scalar(component.id, component.name, Rep.NUMBER) : component,
                TypeFacts.name(type),
                Rep.ARRAY);
    }

    /** Within an array the client reads no NUMERIC, and would show a date or a time as a number, so these go as text. */
    private static ColumnType asElement(ColumnType type) {
        return switch (type.kind()) {
            case NUMERIC, CHAR, DATE, TIME, TIMESTAMP -> new ColumnType(SqlType.VARCHAR, 0, 0);
            default -> type;
        };
    }

    private static int jdbcType(ColumnType type) {
        return switch (type.kind()) {
            case TIMESTAMP_TZ -> Types.OTHER;
            // The client pads a CHAR to its size.
            case CHAR -> type.precision() > 0 ? Types.CHAR : Types.VARCHAR;
            default -> type.kind().jdbcType();
        };
    }

    private static String className(ColumnType type) {
        return (jdbcType(type) == Types.OTHER ? String.class : TypeFacts.javaClass(type.kind())).getName();
    }

    private static Rep rep(SqlType kind) {
        return switch (kind) {
            case BOOLEAN -> Rep.BOOLEAN;
            case TINYINT -> Rep.BYTE;
            case SMALLINT -> Rep.SHORT;
            case INTEGER, DATE, TIME -> Rep.INTEGER;
            case BIGINT, TIMESTAMP -> Rep.LONG;
            case REAL -> Rep.FLOAT;
            case DOUBLE -> Rep.DOUBLE;
            case ARRAY -> Rep.ARRAY;
            case DECIMAL, NUMERIC -> Rep.NUMBER;
            case VARBINARY -> Rep.BYTE_STRING;
            case CHAR, VARCHAR, TIMESTAMP_TZ, UUID, INTERVAL, JSON, JSONB, ENUM -> Rep.STRING;
        };
    }

    /** A result's value, in the representation that its column declares. */
    static @Nullable Object value(ColumnType type, FrameColumn column, int row, ZoneId zone) throws SQLException {
        if (column.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case ARRAY -> elements(asElement(Objects.requireNonNull(type.element())), column.getString(row), zone);
            case TINYINT -> (byte) column.getLong(row);
            case SMALLINT -> (short) column.getLong(row);
            case DATE -> (int) withinItsYears(type, column, row);
            case TIME -> (int) (column.getLong(row) / MICROS_PER_MILLI);
            case TIMESTAMP -> Math.floorDiv(withinItsYears(type, column, row), MICROS_PER_MILLI);
            case TIMESTAMP_TZ, UUID -> ValueText.of(Cells.read(type, column, row), zone);
            case NUMERIC -> finite(Cells.read(type, column, row));
            default -> Cells.read(type, column, row);
        };
    }

    private static Object finite(Object number) throws SQLException {
        if (number instanceof Double) {
            throw SqlErrors.of(
                    SqlErrors.OUT_OF_RANGE,
                    "Avatica's protocol cannot carry the NUMERIC " + number + "; cast it to DOUBLE");
        }
        return number;
    }

    private static List<@Nullable Object> elements(ColumnType type, String array, ZoneId zone) throws SQLException {
        List<@Nullable String> texts = ArrayText.parse(array);
        FrameColumn column = new ElementColumn(type, texts);
        List<@Nullable Object> values = new ArrayList<>(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            values.add(value(type, column, i, zone));
        }
        return values;
    }

    /** Avatica's driver has no infinity, and writes a year with four digits and no era. */
    private static long withinItsYears(ColumnType type, FrameColumn column, int row) throws SQLException {
        TemporalAccessor value = (TemporalAccessor) Cells.read(type, column, row);
        int year = value.get(ChronoField.YEAR);
        if (year < 1 || year > LAST_YEAR) {
            throw SqlErrors.of(
                    SqlErrors.DATETIME_OUT_OF_RANGE,
                    "Avatica's protocol cannot carry the date " + ValueText.of(value, ZoneOffset.UTC)
                            + "; cast it to VARCHAR");
        }
        return column.getLong(row);
    }

    /** Parameters as a session takes them. One that the client never set arrives as a Java null. */
    static List<@Nullable Object> parameters(@Nullable List<@Nullable TypedValue> values) throws SQLException {
        List<@Nullable Object> parameters = new ArrayList<>();
        for (TypedValue value : Objects.requireNonNullElse(values, List.<TypedValue>of())) {
            if (value == null) {
                throw SqlErrors.of(
                        SqlErrors.PARAMETER_COUNT_MISMATCH, "Parameter " + (parameters.size() + 1) + " has no value");
            }
            parameters.add(
                    value.value instanceof List<?> elements
                            ? array(value.componentType, elements)
                            : value.value == null ? null : parameter(value.type, value.value));
        }
        return parameters;
    }

    /** Protobuf gives each element its own type, and JSON gives one for all. */
    private static Object array(@Nullable Rep component, List<?> elements) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(elements.size());
        for (Object element : elements) {
            Object value = element instanceof TypedValue typed ? typed.value : element;
            Rep rep = component == null && element instanceof TypedValue typed ? typed.type : component;
            values.add(value == null ? null : parameter(Objects.requireNonNullElse(rep, Rep.OBJECT), value));
        }
        return ArrayParameters.of(values);
    }

    private static Object parameter(Rep rep, Object value) throws SQLException {
        try {
            return switch (rep) {
                case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
                case JAVA_SQL_TIME -> LocalTime.MIDNIGHT.plus(Duration.ofMillis(((Number) value).longValue()));
                case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
                    LocalDateTime.ofInstant(Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC);
                case BYTE_STRING -> Base64.getDecoder().decode((String) value);
                default -> ParameterValues.of(value);
            };
        } catch (ClassCastException | IllegalArgumentException | DateTimeException e) {
            throw SqlErrors.of(SqlErrors.INVALID_ARGUMENT, "A parameter is not a valid " + rep, e);
        }
    }
}
