package dev.asterism.jdbc.value;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.text.Infinity;
import dev.asterism.text.ValueText;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.jspecify.annotations.Nullable;

/** The classes that {@code getObject} can be asked for. */
public final class ClassConversions {
    private interface Conversion {
        Object apply(Object value, ZoneId zone) throws SQLException;
    }

    private static final Map<Class<?>, Conversion> CONVERSIONS = Map.ofEntries(
            to(String.class, ValueText::of),
            to(Boolean.class, (value, zone) -> Conversions.toBoolean(value)),
            to(Byte.class, (value, zone) -> (byte) Conversions.toInteger(value, Byte.MAX_VALUE, "TINYINT")),
            to(Short.class, (value, zone) -> (short) Conversions.toInteger(value, Short.MAX_VALUE, "SMALLINT")),
            to(Integer.class, (value, zone) -> (int) Conversions.toInteger(value, Integer.MAX_VALUE, "INTEGER")),
            to(Long.class, (value, zone) -> Conversions.toInteger(value, Long.MAX_VALUE, "BIGINT")),
            to(Float.class, (value, zone) -> Conversions.toFloat(value)),
            to(Double.class, (value, zone) -> Conversions.toDouble(value)),
            to(BigDecimal.class, (value, zone) -> Conversions.toDecimal(value)),
            to(BigInteger.class, (value, zone) -> Conversions.toDecimal(value).toBigInteger()),
            to(byte[].class, (value, zone) -> Conversions.toBytes(value)),
            to(UUID.class, (value, zone) -> Conversions.toUuid(value)),
            to(LocalDate.class, Conversions::toDate),
            to(LocalTime.class, Conversions::toTime),
            to(LocalDateTime.class, Conversions::toDateTime),
            to(OffsetDateTime.class, (value, zone) -> toZoned(value)),
            to(OffsetTime.class, (value, zone) -> toZoned(value).toOffsetTime()),
            to(ZonedDateTime.class, (value, zone) -> toZoned(value).atZoneSameInstant(zone)),
            to(
                    Instant.class,
                    (value, zone) -> Infinity.signOf(value) != 0
                            ? Infinity.instant(Infinity.signOf(value))
                            : toZoned(value).toInstant()),
            to(Date.class, (value, zone) -> CalendarValues.toDate(value, null)),
            to(Time.class, (value, zone) -> CalendarValues.toTime(value, null)),
            to(Timestamp.class, (value, zone) -> CalendarValues.toTimestamp(value, null)),
            to(java.util.Date.class, (value, zone) -> CalendarValues.toTimestamp(value, null)),
            to(Array.class, (value, zone) -> {
                throw Conversions.cannotConvert(value, "ARRAY");
            }),
            to(Calendar.class, (value, zone) -> toCalendar(value)),
            to(Blob.class, (value, zone) -> new SerialBlob(Conversions.toBytes(value))),
            to(
                    Clob.class,
                    (value, zone) -> new SerialClob(ValueText.of(value, zone).toCharArray())));

    private ClassConversions() {}

    /** Converts what {@link Cells#read} gave. The zone is the session's. */
    public static <T> T convert(Object value, Class<T> target, ZoneId zone) throws SQLException {
        if (target.isInstance(value)) {
            return target.cast(value);
        }
        if (value instanceof Array array && target.isArray() && target != byte[].class) {
            return elements(array, target);
        }
        Conversion conversion = CONVERSIONS.get(target);
        if (conversion == null) {
            throw SqlErrors.unsupported("Conversion to " + target.getName());
        }
        return target.cast(conversion.apply(value, zone));
    }

    /** Each element converts as a column's value would. A primitive one cannot be NULL. */
    private static <T> T elements(Array array, Class<T> target) throws SQLException {
        Class<?> component = target.getComponentType();
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            while (rows.next()) {
                values.add(rows.getObject(
                        2, MethodType.methodType(component).wrap().returnType()));
            }
        }
        if (component.isPrimitive() && values.contains(null)) {
            throw Conversions.cannotConvert(array, target.getSimpleName());
        }
        Object elements = java.lang.reflect.Array.newInstance(component, values.size());
        for (int i = 0; i < values.size(); i++) {
            java.lang.reflect.Array.set(elements, i, values.get(i));
        }
        return target.cast(elements);
    }

    private static Calendar toCalendar(Object value) throws SQLException {
        Calendar calendar = new GregorianCalendar();
        calendar.setTime(CalendarValues.toTimestamp(value, null));
        return calendar;
    }

    /** A value without a zone is taken to be in UTC, as by PostgreSQL's driver. */
    private static OffsetDateTime toZoned(Object value) throws SQLException {
        return Conversions.toZoned(value, ZoneOffset.UTC);
    }

    private static Map.Entry<Class<?>, Conversion> to(Class<?> target, Conversion conversion) {
        return Map.entry(target, conversion);
    }
}
