package dev.asterism.engine.attach;

import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.AttachedRead.Agreement;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * MySQL and MariaDB, through the driver of either. The drivers change many values on their way, as the URL's options
 * say. So types come from {@code information_schema}, and the server is asked for plain numbers and text.
 */
final class MysqlDialect implements Dialect {
    private static final String AS_TEXT = "CAST(%s AS CHAR)";
    private static final String AS_NUMBER = "CAST(%s AS UNSIGNED)";
    private static final DataType UNSIGNED_BIGINT = DataType.decimal(20, 0);

    /** The error codes for a denied database, table and column. Their SQLSTATE is that of a syntax error. */
    private static final Set<Integer> DENIALS = Set.of(1044, 1142, 1143);

    /** Character sets with one spelling for each character, so that text which is sent finds every row that shows it. */
    private static final Pattern UNAMBIGUOUS = Pattern.compile("utf\\w+|ucs2|ascii|latin\\d|cp125\\d");

    /** A row of {@code information_schema.COLUMNS}; the scale is -1 where none was declared. */
    private record Described(
            String table,
            boolean inView,
            String name,
            String type,
            boolean unsigned,
            int length,
            int precision,
            int scale,
            @Nullable String characterSet,
            @Nullable String collation) {}

    @Override
    public String configure(String url, Properties properties) {
        properties.setProperty("tinyInt1isBit", "false");
        // MariaDB's driver would otherwise let the server ask for local files.
        properties.setProperty("allowLocalInfile", "false");
        return url;
    }

    @Override
    public List<RemoteColumn> describe(Questions questions, TableName table) throws SQLException {
        List<String> names = List.of(String.valueOf(table.schema()), table.name());
        return table.requireColumns(
                columns(questions, "TABLE_SCHEMA = ? AND TABLE_NAME = ?", names).getOrDefault(table.name(), List.of()));
    }

    @Override
    public Map<String, List<RemoteColumn>> describeAll(Questions questions, @Nullable String schema)
            throws SQLException {
        return columns(questions, "TABLE_SCHEMA = ?", List.of(String.valueOf(schema)));
    }

    private static Map<String, List<RemoteColumn>> columns(Questions questions, String test, List<String> names)
            throws SQLException {
        List<Described> found = questions.rows(
                "SELECT TABLE_NAME, COLUMN_NAME, DATA_TYPE, COLUMN_TYPE, LEAST(CHARACTER_MAXIMUM_LENGTH, 65535),"
                        + " NUMERIC_PRECISION, COALESCE(NUMERIC_SCALE, -1), CHARACTER_SET_NAME, COLLATION_NAME,"
                        + " TABLE_NAME IN (SELECT TABLE_NAME FROM information_schema.TABLES WHERE " + test
                        + " AND TABLE_TYPE = 'VIEW')"
                        + " FROM information_schema.COLUMNS WHERE " + test
                        + " AND COALESCE(EXTRA, '') NOT LIKE '%INVISIBLE%' ORDER BY ORDINAL_POSITION",
                Stream.concat(names.stream(), names.stream()).toList(),
                row -> new Described(
                        row.getString(1),
                        row.getBoolean(10),
                        row.getString(2),
                        row.getString(3).toLowerCase(Locale.ROOT),
                        row.getString(4).contains("unsigned"),
                        row.getInt(5),
                        row.getInt(6),
                        row.getInt(7),
                        row.getString(8),
                        row.getString(9)));
        Map<String, List<RemoteColumn>> tables = new HashMap<>();
        for (Described column : found) {
            tables.computeIfAbsent(column.table(), first -> new ArrayList<>()).add(column(column));
        }
        return tables;
    }

    private static RemoteColumn column(Described column) {
        String name = column.name();
        return switch (column.type()) {
            case "tinyint" -> integer(column, DataType.TINYINT, DataType.SMALLINT);
            case "smallint" -> integer(column, DataType.SMALLINT, DataType.INTEGER);
            case "mediumint" -> integer(column, DataType.INTEGER, DataType.INTEGER);
            case "int" -> integer(column, DataType.INTEGER, DataType.BIGINT);
            case "bigint" -> integer(column, DataType.BIGINT, UNSIGNED_BIGINT);
            // A view compares a quotient with more places than it shows.
            case "decimal" ->
                new RemoteColumn(
                        name,
                        ColumnTypes.decimal(column.precision(), column.scale()),
                        column.inView() ? Agreement.NONE : Agreement.ORDER);
            // The server prints a FLOAT with six digits. With a declared scale, it compares only that many places.
            case "float" -> new RemoteColumn(name, DataType.REAL, Agreement.NONE).fetchedAs("%s * 1e0");
            case "double" ->
                new RemoteColumn(name, DataType.DOUBLE, column.scale() < 0 ? Agreement.ORDER : Agreement.NONE);
            case "bit" -> new RemoteColumn(name, bits(column.precision()), Agreement.NONE).fetchedAs(AS_NUMBER);
            // Beside a YEAR, the server takes 24 for 2024.
            case "year" -> new RemoteColumn(name, DataType.SMALLINT, Agreement.NONE).fetchedAs(AS_NUMBER);
            case "date" -> dateOrTime(name, DataType.DATE, "DATE");
            case "time" -> dateOrTime(name, DataType.TIME, "TIME(6)");
            case "datetime" -> dateOrTime(name, DataType.TIMESTAMP, "DATETIME(6)");
            // Its text is in the session's zone, where an hour may repeat. The zero date is no instant, and gives -1.
            case "timestamp" ->
                new RemoteColumn(name, DataType.TIMESTAMP_TZ, Agreement.NONE)
                        .fetchedAs("IF(%1$s + 0 = 0, -1, UNIX_TIMESTAMP(%1$s))");
            case "char" -> text(column, column.length() > 0 ? DataType.character(column.length()) : DataType.VARCHAR);
            case "varchar" -> text(column, DataType.varchar(column.length()));
            case "tinytext", "text", "mediumtext", "longtext" -> text(column, DataType.VARCHAR);
            case "json" -> new RemoteColumn(name, DataType.VARCHAR, Agreement.NONE);
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                new RemoteColumn(name, DataType.VARBINARY, Agreement.EQUALITY);
            case "uuid" -> new RemoteColumn(name, DataType.UUID, Agreement.NONE).fetchedAs(AS_TEXT);
            case "enum", "set", "inet4", "inet6" ->
                new RemoteColumn(name, DataType.VARCHAR, Agreement.NONE).fetchedAs(AS_TEXT);
            default ->
                new RemoteColumn(
                        name, column.characterSet() == null ? DataType.VARBINARY : DataType.VARCHAR, Agreement.NONE);
        };
    }

    private static RemoteColumn integer(Described column, DataType signed, DataType unsigned) {
        return new RemoteColumn(column.name(), column.unsigned() ? unsigned : signed, Agreement.ORDER);
    }

    private static DataType bits(int count) {
        return count == 1 ? DataType.BOOLEAN : count < Long.SIZE ? DataType.BIGINT : UNSIGNED_BIGINT;
    }

    private static RemoteColumn dateOrTime(String name, DataType type, String typeThere) {
        return new RemoteColumn(name, type, Agreement.ORDER)
                .fetchedAs(AS_TEXT)
                .comparedWith("CAST(? AS " + typeThere + ")");
    }

    /**
     * The server refuses to compare a column with text that its character set lacks. CONVERT puts a question mark for
     * each such character; a row that matches only for that reason is dropped here.
     */
    private static RemoteColumn text(Described column, DataType type) {
        String characterSet = String.valueOf(column.characterSet());
        String collation = String.valueOf(column.collation());
        if (!UNAMBIGUOUS.matcher(characterSet).matches() || !collation.matches("\\w+")) {
            return new RemoteColumn(column.name(), type, Agreement.NONE);
        }
        return new RemoteColumn(column.name(), type, Agreement.EQUALITY)
                .comparedWith("CONVERT(? USING " + characterSet + ") COLLATE " + collation);
    }

    @Override
    public @Nullable String rowEstimate(Questions questions, TableName table) throws SQLException {
        return questions.firstValue(
                "SELECT TABLE_ROWS FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                List.of(String.valueOf(table.schema()), table.name()));
    }

    /** MariaDB uses no index for a list of rows whose values have other types than the columns. */
    @Override
    public boolean takesRowLists() {
        return false;
    }

    /** Dates and times go as text, which no driver moves to another zone or cuts to seconds. */
    @Override
    public @Nullable Object parameter(Object value) {
        if (value instanceof LocalDate date) {
            return hasYear(date.getYear()) ? date.toString() : null;
        } else if (value instanceof LocalDateTime time) {
            return hasYear(time.getYear()) ? time.toString().replace('T', ' ') : null;
        } else if (value instanceof LocalTime time) {
            return time.toString();
        }
        return value instanceof Double number && !Double.isFinite(number) ? null : value;
    }

    private static boolean hasYear(int year) {
        return year >= 1 && year <= 9999;
    }

    /** The server sends rows unasked, so one at a time costs no round trips. MySQL's driver has its own sign for that. */
    @Override
    public int fetchSize(Connection connection) throws SQLException {
        return connection.getMetaData().getDriverName().startsWith("MySQL") ? Integer.MIN_VALUE : 1;
    }

    @Override
    public boolean drainsResults() {
        return true;
    }

    @Override
    public @Nullable Object fetch(ResultSet rows, int position, AttachedRead.Column column) throws SQLException {
        return switch (column.type().kind()) {
            case BOOLEAN, DATE, TIME, TIMESTAMP -> rows.getString(position);
            case REAL -> rows.getObject(position);
            case TIMESTAMP_TZ -> {
                BigDecimal seconds = rows.getBigDecimal(position);
                if (seconds != null && seconds.signum() < 0) {
                    throw JdbcValues.misfit("0000-00-00 00:00:00", column);
                }
                yield seconds == null
                        ? null
                        : Values.instant(seconds.multiply(BigDecimal.valueOf(TimeValues.MICROS_PER_SECOND))
                                .longValueExact());
            }
            default -> JdbcValues.typed(rows, position, column.type());
        };
    }

    @Override
    public boolean isDenial(SQLException failure) {
        return DENIALS.contains(failure.getErrorCode());
    }
}
