package dev.asterism.benchmarks.engine;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Opens DuckDB with PostgreSQL's meaning of integer division and of the order of NULLs, which is also Asterism's. */
public final class DuckDb {
    private DuckDb() {}

    public static Connection inMemory() throws SQLException {
        return connect("", 1);
    }

    public static Connection inFile(Path file, int threads) throws SQLException {
        return connect(file.toString(), threads);
    }

    private static Connection connect(String location, int threads) throws SQLException {
        Properties options = new Properties();
        options.setProperty("threads", Integer.toString(threads));
        options.setProperty("autoinstall_known_extensions", "false");
        Connection connection = DriverManager.getConnection("jdbc:duckdb:" + location, options);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET integer_division = true");
            statement.execute("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
            statement.execute("SET TimeZone = 'UTC'");
        }
        return connection;
    }
}
