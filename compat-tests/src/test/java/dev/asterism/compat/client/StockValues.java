package dev.asterism.compat.client;

import dev.asterism.jdbc.value.ArrayParameters;
import dev.asterism.jdbc.value.CalendarValues;
import dev.asterism.jdbc.value.ClassConversions;
import dev.asterism.jdbc.value.Conversions;
import dev.asterism.text.ArrayText;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.TimeZone;

/** Gives a connection of Avatica's driver the {@code java.time} getters that the script runner reads with, and our text for arrays. */
final class StockValues {
    private StockValues() {}

    static Connection of(Connection stock) {
        return (Connection) wrap(Connection.class, stock);
    }

    private static Object wrap(Class<?> type, Object target) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
            if (method.getName().equals("getObject") && arguments.length == 2) {
                return time((ResultSet) target, (Integer) arguments[0], (Class<?>) arguments[1]);
            }
            if (method.getName().equals("getColumnType")
                    && ((ResultSetMetaData) target)
                            .getColumnTypeName((Integer) arguments[0])
                            .endsWith("TIME ZONE")) {
                return Types.TIMESTAMP_WITH_TIMEZONE;
            }
            if (method.getName().equals("getString")
                    && ((ResultSet) target).getObject((Integer) arguments[0]) instanceof Array array) {
                return ArrayText.array(ArrayParameters.texts(null, Arrays.asList((Object[]) array.getArray())));
            }
            Object result = invoke(target, method, arguments);
            boolean leadsToValues = List.of(Statement.class, ResultSet.class, ResultSetMetaData.class)
                    .contains(method.getReturnType());
            return leadsToValues && result != null ? wrap(method.getReturnType(), result) : result;
        });
    }

    private static Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @SuppressWarnings("JavaUtilDate") // The only classes that Avatica gives.
    private static Object time(ResultSet row, int column, Class<?> wanted) throws SQLException {
        if (wanted == OffsetDateTime.class) {
            return Conversions.toZoned(row.getString(column), ZoneOffset.UTC);
        }
        if (wanted == LocalDate.class) {
            // A java.sql.Date lacks the days that the Gregorian calendar skipped.
            return LocalDate.parse(row.getString(column));
        }
        Calendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        Date value = wanted == LocalTime.class ? row.getTime(column, utc) : row.getTimestamp(column, utc);
        return ClassConversions.convert(CalendarValues.fields(value, utc), wanted, ZoneOffset.UTC);
    }
}
