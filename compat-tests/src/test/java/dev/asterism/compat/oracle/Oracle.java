package dev.asterism.compat.oracle;

import dev.asterism.benchmarks.engine.DuckDb;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** The databases whose answers Asterism's are compared with. */
public enum Oracle {
    H2,
    DUCKDB,
    /** A server that the person running the tests provides. */
    POSTGRESQL;

    /** The JDBC URL of a PostgreSQL database with UTF-8 text and the C collation. */
    static final String POSTGRESQL_URL = System.getProperty("postgresql.url", "");

    /** In order of authority. */
    public static List<Oracle> available() {
        return POSTGRESQL_URL.isEmpty() ? List.of(H2, DUCKDB) : List.of(POSTGRESQL, H2, DUCKDB);
    }

    /** An empty database in the time zone UTC, which ends with the connection. */
    public Connection open() throws SQLException {
        return switch (this) {
            case H2 ->
                DriverManager.getConnection(
                        "jdbc:h2:mem:;DEFAULT_NULL_ORDERING=HIGH;TIME ZONE=UTC;NON_KEYWORDS=VALUE,USER");
            case DUCKDB -> DuckDb.inMemory();
            case POSTGRESQL -> openPostgresql();
        };
    }

    /** PostgreSQL has no TINYINT and other names for two types, and H2's plain TIME has no fraction. */
    public String inDialect(String statement) {
        return switch (this) {
            case POSTGRESQL ->
                statement
                        .replace("TINYINT", "SMALLINT")
                        .replaceAll("\\bDOUBLE\\b(?! PRECISION)", "DOUBLE PRECISION")
                        .replaceAll("\\bVARBINARY\\b", "BYTEA");
            case H2 -> statement.replaceAll(" TIME(?=[,)])", " TIME(6)");
            case DUCKDB -> statement;
        };
    }

    /** Whatever is created goes to the session's temporary schema, so the server's own tables are never touched. */
    private static Connection openPostgresql() throws SQLException {
        Connection connection = DriverManager.getConnection(POSTGRESQL_URL);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET search_path = pg_temp; SET TIME ZONE 'UTC'; SET jit = off");
        }
        return connection;
    }
}
