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
        connection = connect();
    }

    /** A further connection, which the caller closes. */
    public Connection connect() throws SQLException {
        // Without the details, an error message is one line.
        String url = Oracle.POSTGRESQL_URL + (Oracle.POSTGRESQL_URL.contains("?") ? "&" : "?");
        Connection opened = DriverManager.getConnection(url + "logServerErrorDetail=false&dbname=" + name);
        try (Statement statement = opened.createStatement()) {
            statement.execute("SET TIME ZONE 'UTC'; SET jit = off");
        }
        return opened;
    }

    /** Its address as PostgreSQL's own programs take it. */
    public String uri() {
        return Oracle.POSTGRESQL_URL.substring("jdbc:".length()) + (Oracle.POSTGRESQL_URL.contains("?") ? "&" : "?")
                + "dbname=" + name;
    }

    public Connection connection() {
        return connection;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
        onServer("DROP DATABASE " + name + " WITH (FORCE)");
    }

    public static void onServer(String sql) throws SQLException {
        try (Connection server = DriverManager.getConnection(Oracle.POSTGRESQL_URL);
                Statement statement = server.createStatement()) {
            statement.execute(sql);
        }
    }
}
