package dev.asterism.engine.attach;

import com.zaxxer.hikari.HikariConfig;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, through its own driver. */
final class PostgresqlDialect implements Dialect {
    private static final ColumnTypes TYPES = new ColumnTypes(true, PostgresqlDialect::code);

    /** The share of a fetch that one row stands for. */
    private static final int ROW_BYTES = 8192;

    /** Text of this many characters or fewer is too short to be worth measuring. */
    private static final int SHORT_TEXT = 256;

    private static final String HOST = "(?:\\[[\\w:.%]++]|[^:/@?;&,]*+)(?::\\d{1,5})?";
    private static final Pattern URL = Pattern.compile(
            "jdbc:postgresql:(?://(?:" + HOST + "(?:," + HOST + ")*+/[^/?;&]*+)?|(?!/)[^?;&]*+)(?:\\?.*+)?");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i)(?<=[?&])(\\w*password)=([^&]*)&?");
    private static final Pattern PLANNED_ROWS = Pattern.compile("\\.\\.[0-9.]+ rows=([0-9]+)");

    @Override
    public String configure(String url, Properties properties) {
        // A statement prepared on the server fails once its table has changed.
        properties.setProperty("prepareThreshold", "0");
        properties.setProperty("tcpKeepAlive", "true");
        properties.setProperty("loginTimeout", String.valueOf(Connector.CONNECT_SECONDS));
        properties.setProperty("ApplicationName", "Asterism");
        // The driver logs its URL, and as a warning one that it cannot parse.
        if (!URL.matcher(url).matches()) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "a URL of PostgreSQL is jdbc:postgresql://host[:port]/database[?options]; give the login as USER and PASSWORD");
        }
        Matcher password = PASSWORD_OPTION.matcher(url);
        while (password.find()) {
            properties.putIfAbsent(password.group(1), Secrets.decode(password.group(2)));
        }
        return password.replaceAll("");
    }

    /** The driver streams rows only inside a transaction. */
    @Override
    public void configure(HikariConfig pool) {
        pool.setAutoCommit(false);
        pool.setReadOnly(true);
        // In another style the sign of an interval's days could also be that of its time.
        pool.setConnectionInitSql("SET IntervalStyle = postgres");
        pool.setIsolateInternalQueries(true);
    }

    /** The table's row type has its columns, and needs no privilege on any of them. */
    @Override
    public List<RemoteColumn> describe(Questions questions, TableName table) throws SQLException {
        return TYPES.ofQuery(questions, "SELECT (CAST(NULL AS " + table.sql() + ")).* LIMIT 0");
    }

    @Override
    public Map<String, List<RemoteColumn>> describeAll(Questions questions, @Nullable String schema)
            throws SQLException {
        return new Directory(questions.connection()).columns(schema, null, TYPES);
    }

    /** Its planner also has a figure for views, and for tables that were never analyzed. */
    @Override
    public @Nullable String rowEstimate(Questions questions, TableName table) throws SQLException {
        Matcher rows = PLANNED_ROWS.matcher(
                String.valueOf(questions.firstValue("EXPLAIN SELECT 1 FROM " + table.sql(), List.of())));
        return rows.find() ? rows.group(1) : null;
    }

    @Override
    public boolean takesAnyText(Questions questions) throws SQLException {
        return "UTF8".equals(questions.firstValue("SHOW server_encoding", List.of()));
    }

    @Override
    public @Nullable Object parameter(Object value) {
        return value instanceof String text && text.indexOf('\0') >= 0 ? null : value;
    }

    /**
     * A fetch is counted in rows, and the driver holds all of it, however large the rows turn out to be. So the server
     * is asked to follow each row with one empty filler row for every {@link #ROW_BYTES} of it. A fetch then holds about
     * 8 MB and one more row, wherever in the table the large rows are.
     */
    @Override
    public Select.Query query(
            List<AttachedRead.Column> columns, List<String> outputs, String source, List<Object> values) {
        List<String> sizes = new ArrayList<>();
        List<String> inner = new ArrayList<>();
        List<String> outer = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            DataType type = columns.get(i).type();
            boolean large = type.layout() == Layout.BYTES
                    && type.kind() != TypeKind.NUMERIC
                    && (type.precision() == 0 || type.precision() > SHORT_TEXT);
            if (large) {
                // A VARCHAR here may be of any type there, and travels as its text.
                String sent = outputs.get(i)
                        + (type.kind() == TypeKind.VARCHAR || type.kind().isJson() || type instanceof ArrayType
                                ? "::text"
                                : "");
                sizes.add("coalesce(octet_length(" + sent + "), 0)::bigint");
            }
            inner.add(outputs.get(i) + " AS c" + i);
            outer.add(large ? "CASE WHEN NOT filler THEN c" + i + " END" : "c" + i);
        }
        if (sizes.isEmpty()) {
            return Select.Query.plain(outputs, source, values);
        }
        String fillers = "least((" + String.join(" + ", sizes) + ") / " + ROW_BYTES + ", " + FETCH_ROWS + ")::integer";
        // The planner expects 1,000 rows of generate_series, and would compile even a small query for so many.
        inner.add("unnest(FALSE || array_fill(TRUE, ARRAY[" + fillers + "])) AS filler");
        return new Select.Query(
                "SELECT " + String.join(", ", outer) + ", filler FROM (SELECT " + String.join(", ", inner) + " "
                        + source + ") AS filled",
                values,
                true);
    }

    /** The driver calls an enum VARCHAR, money DOUBLE, and a zoned time TIME. */
    private static int code(ColumnTypes.Described column) {
        return switch (column.typeName()) {
            case "bool" -> Types.BOOLEAN;
            case "int2", "smallserial" -> Types.SMALLINT;
            case "int4", "serial" -> Types.INTEGER;
            case "int8", "bigserial" -> Types.BIGINT;
            case "float4" -> Types.REAL;
            case "float8" -> Types.DOUBLE;
            case "numeric" -> Types.NUMERIC;
            case "bpchar" -> Types.CHAR;
            case "varchar", "text" -> Types.VARCHAR;
            case "bytea" -> Types.VARBINARY;
            case "date" -> Types.DATE;
            case "time" -> Types.TIME;
            case "timestamp" -> Types.TIMESTAMP;
            case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
            default -> Types.OTHER;
        };
    }
}
