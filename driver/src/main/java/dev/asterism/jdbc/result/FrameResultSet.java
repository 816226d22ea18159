package dev.asterism.jdbc.result;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.value.CalendarValues;
import dev.asterism.jdbc.value.Cells;
import dev.asterism.jdbc.value.ClassConversions;
import dev.asterism.jdbc.value.Conversions;
import dev.asterism.jdbc.value.TypeFacts;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result set that reads its values straight out of frames. */
public final class FrameResultSet extends PositionedResultSet {
    private final List<ResultColumn> columns;
    private final ColumnType[] types;
    private final ZoneId zone;
    private final int maxFieldSize;
    private final Map<String, Integer> numbersByLabel = new HashMap<>();
    private boolean wasNull;

    public FrameResultSet(ResultOwner owner, Result result, boolean scrollable) throws SQLException {
        super(owner, result, scrollable);
        columns = result.columns();
        types = new ColumnType[columns.size()];
        Arrays.setAll(types, index -> columns.get(index).type());
        zone = result.timeZone();
        maxFieldSize = owner.maxFieldSize();
    }

    /** The column that holds a value of the current row, or null where the value is NULL. */
    private @Nullable FrameColumn cell(int column) throws SQLException {
        checkOpen();
        int index = SqlErrors.checkIndex("column", column, types.length);
        if (!cursor.isOnRow()) {
            throw SqlErrors.of(
                    SqlErrors.INVALID_CURSOR_STATE,
                    "The result set is not on a row; call next() and check what it returns");
        }
        FrameColumn values = cursor.column(index);
        wasNull = values.isNull(cursor.row());
        return wasNull ? null : values;
    }

    private Object read(int column, FrameColumn values) {
        ColumnType element = types[column - 1].element();
        if (element != null) {
            return ValueArray.read(element, values.getString(cursor.row()), zone);
        }
        Object value = Cells.read(types[column - 1], values, cursor.row());
        return maxFieldSize == 0 ? value : shorten(value, types[column - 1].kind());
    }

    private Object shorten(Object value, SqlType kind) {
        if (value instanceof byte[] bytes && bytes.length > maxFieldSize) {
            return Arrays.copyOf(bytes, maxFieldSize);
        }
        if (TypeFacts.isText(kind)
                && value instanceof String text
                && text.codePointCount(0, text.length()) > maxFieldSize) {
            return text.substring(0, text.offsetByCodePoints(0, maxFieldSize));
        }
        return value;
    }

    private @Nullable Object value(int column) throws SQLException {
        FrameColumn values = cell(column);
        return values == null ? null : read(column, values);
    }

    private long integer(int column, long max, String type) throws SQLException {
        FrameColumn values = cell(column);
        if (values == null) {
            return 0;
        }
        return switch (types[column - 1].kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT ->
                Conversions.checkRange(values.getLong(cursor.row()), max, type);
            default -> Conversions.toInteger(read(column, values), max, type);
        };
    }

    @Override
    public int findColumn(String label) throws SQLException {
        checkOpen();
        Integer known = numbersByLabel.get(label);
        if (known != null) {
            return known;
        }
        for (int index = 0; index < types.length; index++) {
            if (columns.get(index).label().equalsIgnoreCase(label)) {
                numbersByLabel.put(label, index + 1);
                return index + 1;
            }
        }
        throw SqlErrors.of(SqlErrors.UNDEFINED_COLUMN, "The result has no column \"" + label + "\"");
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return new ColumnsMetaData(columns);
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        Object value = value(column);
        return value != null && Conversions.toBoolean(value);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) integer(column, Byte.MAX_VALUE, "TINYINT");
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) integer(column, Short.MAX_VALUE, "SMALLINT");
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) integer(column, Integer.MAX_VALUE, "INTEGER");
    }

    @Override
    public long getLong(int column) throws SQLException {
        return integer(column, Long.MAX_VALUE, "BIGINT");
    }

    @Override
    public float getFloat(int column) throws SQLException {
        Object value = value(column);
        return value == null ? 0 : Conversions.toFloat(value);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        FrameColumn values = cell(column);
        if (values == null) {
            return 0;
        }
        return types[column - 1].kind() == SqlType.DOUBLE
                ? values.getDouble(cursor.row())
                : Conversions.toDouble(read(column, values));
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    @Deprecated
    @Override
    public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
        BigDecimal value = getBigDecimal(column);
        return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return getObject(column, String.class);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        FrameColumn values = cell(column);
        if (values == null) {
            return null;
        }
        return types[column - 1].kind() == SqlType.DATE
                ? CalendarValues.dateOfDay(values.getLong(cursor.row()), calendar)
                : CalendarValues.toDate(read(column, values), calendar);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        Object value = value(column);
        return value == null ? null : CalendarValues.toTime(value, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        FrameColumn values = cell(column);
        if (values == null) {
            return null;
        }
        return types[column - 1].kind() == SqlType.TIMESTAMP
                ? CalendarValues.timestampOfMicros(values.getLong(cursor.row()), calendar)
                : CalendarValues.toTimestamp(read(column, values), calendar);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        FrameColumn values = cell(column);
        if (values == null) {
            return null;
        }
        return switch (types[column - 1].kind()) {
            case DATE -> getDate(column);
            case TIME -> getTime(column);
            case TIMESTAMP -> getTimestamp(column);
            default -> read(column, values);
        };
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == null) {
            throw SqlErrors.invalidArgument("The class to convert to is null");
        }
        Object value = type == Object.class ? getObject(column) : value(column);
        return value == null ? null : ClassConversions.convert(value, type, zone);
    }

    @Override
    public @Nullable Object getObject(int column, @Nullable Map<String, Class<?>> typeMap) throws SQLException {
        if (typeMap != null && !typeMap.isEmpty()) {
            throw SqlErrors.unsupported("A type map");
        }
        return getObject(column);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable Blob getBlob(int column) throws SQLException {
        return getObject(column, Blob.class);
    }

    @Override
    public @Nullable Clob getClob(int column) throws SQLException {
        return getObject(column, Clob.class);
    }
}
