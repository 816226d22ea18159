package dev.asterism.compat.oracle;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A new database on the PostgreSQL server, for statements that need real schemas. Closing it drops it. */
public final class ScratchDatabase implements AutoCloseable {
    private final String name = "scratch_" + UUID.randomUUID().toString().replace("-", "");
    private final Connection connection;

    public ScratchDatabase() throws SQLException {
        onServer("CREATE DATABASE " + name);
        // Without the details, an error message is one line.
        String url = Oracle.POSTGRESQL_URL + (Oracle.POSTGRESQL_URL.contains("?") ? "&" : "?");
        connection = DriverManager.getConnection(url + "logServerErrorDetail=false&dbname=" + name);
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'; SET jit = off");
        }
    }

    public Connection connection() {
        return connection;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        onServer("DROP DATABASE " + name + " WITH (FORCE)");
    }

    private static void onServer(String sql) throws SQLException {
        try (Connection server = DriverManager.getConnection(Oracle.POSTGRESQL_URL);
                Statement statement = server.createStatement()) {
            statement.execute(sql);
        }
    }
}
