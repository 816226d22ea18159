package dev.asterism.engine.attach;

import com.zaxxer.hikari.HikariConfig;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.AttachedRead.Agreement;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * SQLite. Any column there may hold an integer, a double, text or bytes, whatever was declared. The declared type
 * picks the type here, and each value is taken as it is stored.
 */
final class SqliteDialect implements Dialect {
    /** SQLITE_OPEN_READONLY and SQLITE_OPEN_URI. By default a mistyped path would make an empty database. */
    private static final int OPEN_FLAGS = 0x01 | 0x40;

    private static final Pattern SIZE = Pattern.compile("\\(\\s*+(\\d{1,9})\\s*+(?:,\\s*+(-?\\d{1,9})\\s*+)?\\)");
    private static final Pattern INTEGER = Pattern.compile("\\bU?(TINY|SMALL|MEDIUM|BIG)?INT(EGER|\\d++)?\\b");

    @Override
    public String configure(String url, Properties properties) {
        properties.setProperty("open_mode", String.valueOf(OPEN_FLAGS));
        return url;
    }

    @Override
    public void configure(HikariConfig pool) {
        pool.setReadOnly(true);
    }

    /** In double quotes, a name that is no column's would be taken for a string. */
    @Override
    public String quote(Connection connection) {
        return "`";
    }

    @Override
    public List<RemoteColumn> describe(Questions questions, TableName table) throws SQLException {
        return table.requireColumns(columns(questions, table.name()));
    }

    @Override
    public Map<String, List<RemoteColumn>> describeAll(Questions questions, @Nullable String schema)
            throws SQLException {
        Map<String, List<RemoteColumn>> tables = new HashMap<>();
        for (String table : new Directory(questions.connection()).tableNames(schema)) {
            try {
                tables.put(table, columns(questions, table));
            } catch (SQLException broken) {
                // SQLite keeps a view whose table was dropped. Reading it tells so.
                tables.put(table, List.of());
            }
        }
        return tables;
    }

    /** Hidden columns of kind 1 are a virtual table's arguments; the other kinds are generated columns. */
    private static List<RemoteColumn> columns(Questions questions, String table) throws SQLException {
        return questions.rows(
                "SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid",
                List.of(table),
                row -> column(
                        row.getString(1),
                        Objects.requireNonNullElse(row.getString(2), "").toUpperCase(Locale.ROOT)));
    }

    /** The first tests are those by which SQLite picks a column's affinity, in its order. */
    private static RemoteColumn column(String name, String declared) {
        if (declared.contains("INT")) {
            // Such as POINT and INTERVAL are not meant to hold integers.
            return INTEGER.matcher(declared).find()
                    ? new RemoteColumn(name, DataType.BIGINT, Agreement.ORDER)
                    : new RemoteColumn(name, DataType.VARCHAR, Agreement.NONE);
        } else if (declared.matches("(?s).*(CHAR|CLOB|TEXT).*")) {
            return new RemoteColumn(name, DataType.VARCHAR, Agreement.EQUALITY);
        } else if (declared.contains("BLOB")) {
            return new RemoteColumn(name, DataType.VARBINARY, Agreement.NONE);
        } else if (declared.matches("(?s).*(REAL|FLOA|DOUB).*")) {
            return new RemoteColumn(name, DataType.DOUBLE, Agreement.ORDER);
        }
        Matcher size = SIZE.matcher(declared);
        boolean sized = size.find();
        int precision = sized ? Integer.parseInt(size.group(1)) : 0;
        int scale = sized && size.group(2) != null ? Integer.parseInt(size.group(2)) : 0;
        DataType type = switch (size.replaceAll("").strip().replaceAll("\\s+", " ")) {
            case "DECIMAL", "DEC", "NUMERIC", "NUM", "NUMBER" -> ColumnTypes.decimal(precision, scale);
            case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
            case "BINARY", "VARBINARY", "BYTEA" -> DataType.VARBINARY;
            case "DATE" -> DataType.DATE;
            case "TIME" -> DataType.TIME;
            case "DATETIME", "TIMESTAMP", "TIMESTAMP WITHOUT TIME ZONE" -> DataType.TIMESTAMP;
            case "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> DataType.TIMESTAMP_TZ;
            default -> DataType.VARCHAR;
        };
        return new RemoteColumn(name, type, Agreement.NONE);
    }

    /** An expression may be at most 1,000 deep, and each {@code OR} adds one. */
    @Override
    public int keyValues() {
        return 500;
    }

    @Override
    public int filterValues() {
        return 490;
    }

    @Override
    public boolean takesRowLists() {
        return false;
    }

    /** SQLite would take NaN for NULL, and round a decimal to a double. */
    @Override
    public @Nullable Object parameter(Object value) {
        if (value instanceof BigDecimal number) {
            return JdbcValues.fits(number, DataType.BIGINT) ? Long.valueOf(number.longValue()) : null;
        }
        return value instanceof Double number && number.isNaN() ? null : value;
    }

    @Override
    public @Nullable Object fetch(ResultSet rows, int position, AttachedRead.Column column) throws SQLException {
        Object stored = rows.getObject(position);
        // A view can have the text '5' in an integer column, or the reverse. SQLite would not find that by its value
        // here.
        if (stored != null
                && column.agreement() != Agreement.NONE
                && (stored instanceof String) != column.type().kind().isText()) {
            throw JdbcValues.misfit(stored, column);
        }
        // The driver replaces what is not UTF-8.
        if (stored instanceof String text && text.indexOf('\uFFFD') >= 0) {
            byte[] bytes = rows.getBytes(position);
            return Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8)) ? text : bytes;
        }
        return stored;
    }
}
