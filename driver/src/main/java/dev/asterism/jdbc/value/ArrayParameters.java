package dev.asterism.jdbc.value;

import dev.asterism.jdbc.backend.ArrayParameter;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.text.ArrayText;
import dev.asterism.text.ValueText;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes parameters of Java's arrays and JDBC's. */
public final class ArrayParameters {
    private static final Map<Class<?>, SqlType> ELEMENT_TYPES = Map.ofEntries(
            Map.entry(Boolean.class, SqlType.BOOLEAN),
            Map.entry(Byte.class, SqlType.TINYINT),
            Map.entry(Short.class, SqlType.SMALLINT),
            Map.entry(Integer.class, SqlType.INTEGER),
            Map.entry(Long.class, SqlType.BIGINT),
            Map.entry(Float.class, SqlType.REAL),
            Map.entry(Double.class, SqlType.DOUBLE),
            Map.entry(BigDecimal.class, SqlType.NUMERIC),
            Map.entry(BigInteger.class, SqlType.NUMERIC),
            Map.entry(String.class, SqlType.VARCHAR),
            Map.entry(byte[].class, SqlType.VARBINARY),
            Map.entry(UUID.class, SqlType.UUID),
            Map.entry(LocalDate.class, SqlType.DATE),
            Map.entry(java.sql.Date.class, SqlType.DATE),
            Map.entry(LocalTime.class, SqlType.TIME),
            Map.entry(java.sql.Time.class, SqlType.TIME),
            Map.entry(LocalDateTime.class, SqlType.TIMESTAMP),
            Map.entry(java.sql.Timestamp.class, SqlType.TIMESTAMP),
            Map.entry(OffsetDateTime.class, SqlType.TIMESTAMP_TZ),
            Map.entry(java.time.ZonedDateTime.class, SqlType.TIMESTAMP_TZ),
            Map.entry(Instant.class, SqlType.TIMESTAMP_TZ));

    /** An array of our own driver, which gives its elements without the losses of JDBC's classes. */
    public interface Exact {
        Object asParameter() throws SQLException;
    }

    private ArrayParameters() {}

    static Object of(java.sql.Array array) throws SQLException {
        return array instanceof Exact own
                ? own.asParameter()
                : of(TypeFacts.kindNamed(array.getBaseTypeName()), elements(array.getArray()));
    }

    /** A Java array, whose class gives the type of its elements. Where that is too general, the values do. */
    static Object ofJavaArray(Object array) throws SQLException {
        List<@Nullable Object> elements = elements(array);
        SqlType declared =
                ELEMENT_TYPES.get(MethodType.methodType(array.getClass().getComponentType())
                        .wrap()
                        .returnType());
        return declared != null ? of(declared, elements) : of(elements);
    }

    /** Values of one class, which gives their type. */
    public static Object of(List<? extends @Nullable Object> elements) throws SQLException {
        List<Class<?>> classes = elements.stream()
                .filter(Objects::nonNull)
                .<Class<?>>map(Object::getClass)
                .distinct()
                .toList();
        return of(classes.size() == 1 ? ELEMENT_TYPES.get(classes.get(0)) : null, elements);
    }

    /** Without a type that a parameter can have, it is the array's text, which takes the type that its place asks for. */
    public static Object of(@Nullable SqlType element, List<? extends @Nullable Object> elements) throws SQLException {
        String text = ArrayText.array(texts(element, elements));
        return element == null || element == SqlType.ENUM ? text : new ArrayParameter(element, text);
    }

    /** The text of each value, once it is converted to a type. A string is left for the database to read. */
    public static List<@Nullable String> texts(@Nullable SqlType element, List<? extends @Nullable Object> elements)
            throws SQLException {
        List<@Nullable String> texts = new ArrayList<>(elements.size());
        for (Object given : elements) {
            texts.add(given == null ? null : text(element, given));
        }
        return texts;
    }

    private static String text(@Nullable SqlType element, Object given) throws SQLException {
        if (given instanceof java.sql.Array || (given.getClass().isArray() && !(given instanceof byte[]))) {
            throw SqlErrors.unsupported("An array of several dimensions");
        }
        Object value = ParameterValues.of(given);
        if (element != null && !(value instanceof String)) {
            value = ParameterValues.convert(value, element.jdbcType());
        }
        if (value instanceof BigDecimal decimal) {
            // Plain digits would be as many as the exponent says.
            return decimal.toString();
        }
        return value instanceof Boolean truth
                ? ArrayText.truth(truth)
                : ValueText.of(
                        value instanceof ParameterValues.Moment moment ? moment.fields() : value, ZoneOffset.UTC);
    }

    private static List<@Nullable Object> elements(Object array) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < java.lang.reflect.Array.getLength(array); i++) {
            elements.add(java.lang.reflect.Array.get(array, i));
        }
        return elements;
    }
}
