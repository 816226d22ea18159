package dev.asterism.compat.setup;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Closes the database and opens it again between statements, unless a transaction or temporary table would be lost. */
final class ReopeningTarget implements Target {
    private final String url;
    private final SessionState session = new SessionState();
    private Connection connection;

    ReopeningTarget(String url) throws SQLException {
        this.url = url;
        connection = DriverManager.getConnection(url);
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public void executed(String sql) throws SQLException {
        session.record(sql);
        if (!session.isReplaceable()) {
            return;
        }
        connection.close();
        connection = DriverManager.getConnection(url);
        try (Statement statement = connection.createStatement()) {
            for (String setting : session.settings()) {
                statement.execute(setting);
            }
        }
    }
}
