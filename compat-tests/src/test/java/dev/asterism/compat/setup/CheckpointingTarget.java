package dev.asterism.compat.setup;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Moves rows into extents as soon as they are committed. */
final class CheckpointingTarget implements Target {
    private final Connection connection;
    private final SessionState session = new SessionState();

    CheckpointingTarget(Connection connection) {
        this.connection = connection;
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public void executed(String sql) throws SQLException {
        session.record(sql);
        if (!session.inTransaction()) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("CHECKPOINT");
            }
        }
    }
}
