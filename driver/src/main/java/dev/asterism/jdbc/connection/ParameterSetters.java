package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.value.Conversions;
import dev.asterism.jdbc.value.ParameterValues;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The part of a prepared statement that takes values, through each of JDBC's setters. */
public abstract class ParameterSetters extends SessionStatement implements PreparedStatement {
    ParameterSetters(SessionConnection connection, ResultKind kind) {
        super(connection, kind);
    }

    /** Keeps what {@link ParameterValues} gave. */
    abstract void set(int parameter, @Nullable Object value) throws SQLException;

    private void setLegacy(int parameter, java.util.@Nullable Date value, @Nullable Calendar calendar)
            throws SQLException {
        set(parameter, value == null ? null : ParameterValues.of(value, calendar));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.of(value));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int type) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.convert(ParameterValues.of(value), type));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int type, int scaleOrLength) throws SQLException {
        if (value instanceof InputStream stream) {
            setObject(parameter, ParameterValues.bytes(stream, scaleOrLength), type);
        } else if (value instanceof Reader reader) {
            setObject(parameter, ParameterValues.text(reader, scaleOrLength), type);
        } else if (value != null && (type == Types.DECIMAL || type == Types.NUMERIC)) {
            set(
                    parameter,
                    Conversions.toDecimal(ParameterValues.of(value)).setScale(scaleOrLength, RoundingMode.HALF_UP));
        } else {
            setObject(parameter, value, type);
        }
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber());
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type, int scaleOrLength) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber(), scaleOrLength);
    }

    @Override
    public void setNull(int parameter, int type) throws SQLException {
        set(parameter, null);
    }

    @Override
    public void setBoolean(int parameter, boolean value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setByte(int parameter, byte value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setShort(int parameter, short value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setInt(int parameter, int value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setLong(int parameter, long value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setFloat(int parameter, float value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setDouble(int parameter, double value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setBigDecimal(int parameter, @Nullable BigDecimal value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setString(int parameter, @Nullable String value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setBytes(int parameter, byte @Nullable [] value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setDate(int parameter, @Nullable Date value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setTime(int parameter, @Nullable Time value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setTimestamp(int parameter, @Nullable Timestamp value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setAsciiStream(int parameter, @Nullable InputStream value, int length) throws SQLException {
        setCharacterStream(
                parameter, value == null ? null : new InputStreamReader(value, StandardCharsets.US_ASCII), length);
    }

    @Deprecated
    @Override
    public void setUnicodeStream(int parameter, @Nullable InputStream value, int length) throws SQLException {
        throw SqlErrors.unsupported("setUnicodeStream");
    }

    @Override
    public void setBinaryStream(int parameter, @Nullable InputStream value, int length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.bytes(value, length));
    }

    @Override
    public void setCharacterStream(int parameter, @Nullable Reader value, int length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.text(value, length));
    }

    @Override
    public void setRef(int parameter, @Nullable Ref value) throws SQLException {
        throw SqlErrors.unsupported("The type REF");
    }

    @Override
    public void setBlob(int parameter, @Nullable Blob value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setClob(int parameter, @Nullable Clob value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setArray(int parameter, @Nullable Array value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setDate(int parameter, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setLegacy(parameter, value, calendar);
    }

    @Override
    public void setTime(int parameter, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setLegacy(parameter, value, calendar);
    }

    @Override
    public void setTimestamp(int parameter, @Nullable Timestamp value, @Nullable Calendar calendar)
            throws SQLException {
        setLegacy(parameter, value, calendar);
    }

    @Override
    public void setNull(int parameter, int type, String typeName) throws SQLException {
        set(parameter, null);
    }

    @Override
    public void setURL(int parameter, @Nullable URL value) throws SQLException {
        throw SqlErrors.unsupported("The type DATALINK");
    }

    @Override
    public void setRowId(int parameter, @Nullable RowId value) throws SQLException {
        throw SqlErrors.unsupported("The type ROWID");
    }

    @Override
    public void setNString(int parameter, @Nullable String value) throws SQLException {
        set(parameter, value);
    }

    @Override
    public void setNCharacterStream(int parameter, @Nullable Reader value, long length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.text(value, length));
    }

    @Override
    public void setNClob(int parameter, @Nullable NClob value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setClob(int parameter, @Nullable Reader value, long length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.text(value, length));
    }

    @Override
    public void setBlob(int parameter, @Nullable InputStream value, long length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.bytes(value, length));
    }

    @Override
    public void setNClob(int parameter, @Nullable Reader value, long length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.text(value, length));
    }

    @Override
    public void setSQLXML(int parameter, @Nullable SQLXML value) throws SQLException {
        throw SqlErrors.unsupported("The type XML");
    }

    @Override
    public void setAsciiStream(int parameter, @Nullable InputStream value, long length) throws SQLException {
        setCharacterStream(
                parameter, value == null ? null : new InputStreamReader(value, StandardCharsets.US_ASCII), length);
    }

    @Override
    public void setBinaryStream(int parameter, @Nullable InputStream value, long length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.bytes(value, length));
    }

    @Override
    public void setCharacterStream(int parameter, @Nullable Reader value, long length) throws SQLException {
        set(parameter, value == null ? null : ParameterValues.text(value, length));
    }

    @Override
    public void setAsciiStream(int parameter, @Nullable InputStream value) throws SQLException {
        setCharacterStream(parameter, value == null ? null : new InputStreamReader(value, StandardCharsets.US_ASCII));
    }

    @Override
    public void setBinaryStream(int parameter, @Nullable InputStream value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setCharacterStream(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setNCharacterStream(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setClob(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setBlob(int parameter, @Nullable InputStream value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setNClob(int parameter, @Nullable Reader value) throws SQLException {
        setObject(parameter, value);
    }
}
