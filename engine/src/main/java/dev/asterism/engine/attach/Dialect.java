package dev.asterism.engine.attach;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.*;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is known of a kind of database. Of any but the first two, little is assumed. */
enum Dialect {
    POSTGRESQL(1000, 20_000) {
        /** A statement prepared on the server fails once its table has changed. */
        @Override
        String configure(String url, Properties properties) {
            properties.setProperty("prepareThreshold", "0");
            properties.setProperty("tcpKeepAlive", "true");
            properties.setProperty("loginTimeout", String.valueOf(Connector.CONNECT_SECONDS));
            properties.setProperty("ApplicationName", "Asterism");
            // The driver logs its URL, and as a warning one that it cannot parse.
            if (!POSTGRESQL_URL.matcher(url).matches()) {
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

        @Override
        boolean takesAnyText(Connection connection) throws SQLException {
            return "UTF8".equals(firstValue(connection, "SHOW server_encoding", List.of()));
        }

        /** Its planner also has a figure for views, and for tables that were never analyzed. */
        @Override
        @Nullable
        String rowEstimate(Connection connection, TableName table) throws SQLException {
            Matcher rows = PLANNED_ROWS.matcher(
                    String.valueOf(firstValue(connection, "EXPLAIN SELECT 1 FROM " + table.sql(), List.of())));
            return rows.find() ? rows.group(1) : null;
        }
    },
    H2(1000, 20_000) {
        @Override
        @Nullable
        String rowEstimate(Connection connection, TableName table) throws SQLException {
            return firstValue(
                    connection,
                    "SELECT ROW_COUNT_ESTIMATE FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                    List.of(String.valueOf(table.schema()), table.name()));
        }
    },
    /** Stays below the smallest limits in common use: 999 parameters, and 1,000 items in a list. */
    OTHER(500, 490);

    private static final String HOST = "(?:\\[[\\w:.%]++]|[^:/@?;&,]*+)(?::\\d{1,5})?";
    private static final Pattern POSTGRESQL_URL = Pattern.compile(
            "jdbc:postgresql:(?://(?:" + HOST + "(?:," + HOST + ")*+/[^/?;&]*+)?|(?!/)[^?;&]*+)(?:\\?.*+)?");
    private static final Pattern PASSWORD_OPTION = Pattern.compile("(?i)(?<=[?&])(\\w*password)=([^&]*)&?");
    private static final Pattern PLANNED_ROWS = Pattern.compile("\\.\\.[0-9.]+ rows=([0-9]+)");

    private final int keyValues;
    private final int filterValues;

    Dialect(int keyValues, int filterValues) {
        this.keyValues = keyValues;
        this.filterValues = filterValues;
    }

    static Dialect of(String url) {
        return url.startsWith("jdbc:postgresql:") ? POSTGRESQL : url.startsWith("jdbc:h2:") ? H2 : OTHER;
    }

    /** The most parameters that one statement spends on keys. */
    int keyValues() {
        return keyValues;
    }

    /** The most that it spends on a filter. */
    int filterValues() {
        return filterValues;
    }

    /** Adds to the properties of a connection, and returns the URL to connect to. */
    String configure(String url, Properties properties) {
        return url;
    }

    /** Whether any Unicode text can be a parameter without an error. */
    boolean takesAnyText(Connection connection) throws SQLException {
        return true;
    }

    /** The digits of a table's number of rows, if the database tells without counting them. */
    @Nullable
    String rowEstimate(Connection connection, TableName table) throws SQLException {
        return null;
    }

    private static @Nullable String firstValue(Connection connection, String sql, List<String> values)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setString(i + 1, values.get(i));
            }
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next() ? rows.getString(1) : null;
            }
        }
    }
}
