package dev.asterism.engine.attach;

import com.zaxxer.hikari.HikariConfig;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** What is known of a kind of database: how to connect, what its columns are, and how values go to it and come back. */
interface Dialect {
    int FETCH_ROWS = 1024;

    static Dialect of(String url) {
        if (url.startsWith("jdbc:postgresql:")) {
            return new PostgresqlDialect();
        } else if (url.startsWith("jdbc:h2:")) {
            return new H2Dialect();
        } else if (url.matches("(?is)jdbc:sqlite:.*")) {
            return new SqliteDialect();
        } else if (url.matches("(?is)jdbc:(mysql|mariadb)[:+].*")) {
            return new MysqlDialect();
        }
        return new GenericDialect();
    }

    /** Adds to the properties of a connection, and returns the URL to connect to. */
    default String configure(String url, Properties properties) {
        return url;
    }

    default void configure(HikariConfig pool) {}

    /** The columns that a table has now. Fails if it is gone. */
    List<RemoteColumn> describe(Questions questions, TableName table) throws SQLException;

    /** The columns of the tables in a schema, by table. */
    Map<String, List<RemoteColumn>> describeAll(Questions questions, @Nullable String schema) throws SQLException;

    /** What goes around a name; blank if there is nothing. */
    default String quote(Connection connection) throws SQLException {
        return connection.getMetaData().getIdentifierQuoteString();
    }

    /** The digits of a table's number of rows, if the database tells without counting them. */
    default @Nullable String rowEstimate(Questions questions, TableName table) throws SQLException {
        return null;
    }

    /** Whether any Unicode text can be a parameter without an error. */
    default boolean takesAnyText(Questions questions) throws SQLException {
        return true;
    }

    /** The most parameters that one statement spends on keys. */
    default int keyValues() {
        return 1000;
    }

    /** The most that it spends on a filter. */
    default int filterValues() {
        return 20_000;
    }

    /** Whether {@code (a, b) IN ((?, ?), ...)} works, and uses an index. */
    default boolean takesRowLists() {
        return true;
    }

    /** Whether a value that a column's type here cannot hold is surely in none of its rows. */
    default boolean enforcesTypes() {
        return true;
    }

    /** A boxed value as it is sent; null for one that would be refused, or would compare differently there. */
    default @Nullable Object parameter(Object value) {
        return value;
    }

    /**
     * The query that fetches some columns.
     *
     * @param outputs an expression for each column
     * @param source the query's text from {@code FROM} on
     */
    default Select.Query query(
            List<AttachedRead.Column> columns, List<String> outputs, String source, List<Object> values) {
        return Select.Query.plain(outputs, source, values);
    }

    /** The fetch size that makes the driver stream. */
    default int fetchSize(Connection connection) throws SQLException {
        return FETCH_ROWS;
    }

    /** Whether closing an unfinished result reads all the rest of it. */
    default boolean drainsResults() {
        return false;
    }

    /** A value with nothing lost, in a form that {@link ExactValues} takes. */
    default @Nullable Object fetch(ResultSet rows, int position, AttachedRead.Column column) throws SQLException {
        return JdbcValues.typed(rows, position, column.type());
    }

    /** Whether a failure is for want of a privilege. */
    default boolean isDenial(SQLException failure) {
        return SqlState.NOT_ALLOWED.code().equals(failure.getSQLState());
    }
}
