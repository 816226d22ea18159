package dev.asterism.calcite;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Literals, parameters and results: values on their way between Calcite's forms and Asterism's. */
final class Constants {
    private static final int MOST_DIGITS = 38;
    private static final long NANOS_IN_A_MILLISECOND = 1_000_000;

    private static final Set<Object> INFINITIES = Set.of(LocalDate.MIN, LocalDate.MAX, Instant.MIN, Instant.MAX);

    private Constants() {}

    /** Asterism's name for a type whose family is not foreign. */
    static String typeName(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case DECIMAL -> "DECIMAL(" + MOST_DIGITS + ", " + type.getScale() + ")";
            case FLOAT -> "DOUBLE";
            case CHAR -> "VARCHAR";
            case BINARY -> "VARBINARY";
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "TIMESTAMPTZ";
            default -> type.getSqlTypeName().name();
        };
    }

    static Sql cast(Sql value, RelDataType type) {
        return Sql.of("CAST(%s AS " + typeName(type) + ")", value);
    }

    static Optional<Sql> literal(RexLiteral literal) {
        return literal(literal.getValueAs(Comparable.class), literal.getType());
    }

    /** A value in the form that a literal or a search argument holds. */
    static Optional<Sql> literal(@Nullable Object value, RelDataType type) {
        Family family = Family.of(type);
        if (value == null) {
            return family == Family.FOREIGN ? Optional.empty() : Optional.of(cast(Sql.of("NULL"), type));
        }
        return switch (family) {
            case BOOLEAN -> Optional.of(Sql.of(value.equals(true) ? "TRUE" : "FALSE"));
            case INTEGER, DECIMAL -> value instanceof BigDecimal number ? exact(number) : Optional.empty();
            case FLOATING -> Optional.of(cast(Sql.string(value.toString()), type));
            case TEXT ->
                Optional.of(((NlsString) value).getValue())
                        .filter(Constants::isStorable)
                        .map(Sql::string);
            case OPAQUE ->
                Optional.of(
                        value instanceof ByteString bytes
                                ? Sql.of("X%s", Sql.string(bytes.toString(16)))
                                : cast(Sql.string(value.toString()), type));
            case DATE -> Optional.of(cast(Sql.string(value.toString()), type));
            case TIME -> Optional.of(cast(Sql.string(((TimeString) value).toString(3)), type));
            case TIMESTAMP -> {
                String zone = type.getSqlTypeName() == SqlTypeName.TIMESTAMP ? "" : "+00";
                yield Optional.of(cast(Sql.string(((TimestampString) value).toString(3) + zone), type));
            }
            case FOREIGN -> Optional.empty();
        };
    }

    /** Text adapts to its place as a literal does, and a decimal keeps its own scale. */
    static Optional<Sql> parameter(RexDynamicParam parameter) {
        return switch (Family.of(parameter.getType())) {
            case FOREIGN -> Optional.empty();
            case TEXT, DECIMAL -> Optional.of(Sql.parameter(parameter));
            default -> Optional.of(cast(Sql.parameter(parameter), parameter.getType()));
        };
    }

    /** Binds a parameter's value, which Calcite holds as it does at run time: a date as days, a time as milliseconds. */
    static void bind(PreparedStatement statement, int index, RelDataType type, @Nullable Object value)
            throws SQLException {
        if (value == null) {
            statement.setNull(index, type.getSqlTypeName().getJdbcOrdinal());
        } else if (value instanceof Number number) {
            statement.setObject(
                    index,
                    switch (type.getSqlTypeName()) {
                        case DATE -> LocalDate.ofEpochDay(number.longValue());
                        case TIME -> LocalTime.ofNanoOfDay(number.longValue() * NANOS_IN_A_MILLISECOND);
                        case TIMESTAMP ->
                            LocalDateTime.ofInstant(Instant.ofEpochMilli(number.longValue()), ZoneOffset.UTC);
                        case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Instant.ofEpochMilli(number.longValue());
                        case TINYINT, SMALLINT, INTEGER, BIGINT -> number.longValue();
                        case DECIMAL -> new BigDecimal(number.toString());
                        default -> number;
                    });
        } else {
            statement.setObject(index, value instanceof ByteString bytes ? bytes.getBytes() : value);
        }
    }

    /** A value of a type, in Calcite's form, for a parameter of a statement that is only explained. */
    static Object sample(RelDataType type) {
        return switch (Family.of(type)) {
            case BOOLEAN -> false;
            case TEXT -> "";
            case OPAQUE -> type.getSqlTypeName() == SqlTypeName.UUID ? new UUID(0, 0) : ByteString.EMPTY;
            default -> 1;
        };
    }

    /** A result's value in the form that Calcite's generated code expects. */
    static @Nullable Object read(ResultSet rows, int column, RelDataType type) throws SQLException {
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> rows.getObject(column, Boolean.class);
            case TINYINT -> rows.getObject(column, Byte.class);
            case SMALLINT -> rows.getObject(column, Short.class);
            case INTEGER -> rows.getObject(column, Integer.class);
            case BIGINT -> rows.getObject(column, Long.class);
            case REAL -> rows.getObject(column, Float.class);
            case FLOAT, DOUBLE -> rows.getObject(column, Double.class);
            case UUID -> rows.getObject(column, UUID.class);
            case DECIMAL -> read(rows, column, BigDecimal.class, number -> withPlaces(number, type.getScale()));
            case BINARY, VARBINARY -> read(rows, column, byte[].class, ByteString::new);
            case DATE -> read(rows, column, LocalDate.class, date -> (int) date.toEpochDay());
            case TIME ->
                read(rows, column, LocalTime.class, time -> (int) (time.toNanoOfDay() / NANOS_IN_A_MILLISECOND));
            case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> read(rows, column, Instant.class, Instant::toEpochMilli);
            default -> rows.getString(column);
        };
    }

    private static <T> @Nullable Object read(ResultSet rows, int column, Class<T> form, Function<T, Object> convert)
            throws SQLException {
        T value = rows.getObject(column, form);
        if (value != null && INFINITIES.contains(value)) {
            throw new SQLDataException("Calcite has no infinite dates, and the result holds one", "22008");
        }
        return value == null ? null : convert.apply(value);
    }

    /** Calcite takes numbers with different places for different keys. So each gets its type's places, or as few more as it needs. */
    private static BigDecimal withPlaces(BigDecimal number, int places) {
        BigDecimal shortest = number.scale() > places ? number.stripTrailingZeros() : number;
        return shortest.setScale(Math.max(shortest.scale(), places));
    }

    /** A longer number would be read as a DOUBLE. */
    private static Optional<Sql> exact(BigDecimal number) {
        String digits = number.toPlainString();
        return digits.length() > MOST_DIGITS
                ? Optional.empty()
                : Optional.of(Sql.of(number.signum() < 0 ? "(" + digits + ")" : digits));
    }

    /** Half of a surrogate pair has no form in UTF-8. */
    private static boolean isStorable(String text) {
        return text.codePoints().noneMatch(point -> Character.getType(point) == Character.SURROGATE);
    }
}
