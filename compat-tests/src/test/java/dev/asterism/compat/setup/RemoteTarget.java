package dev.asterism.compat.setup;

import dev.asterism.engine.Database;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** An empty database behind a server of its own on a free loopback port, reached through our driver. */
final class RemoteTarget implements Target {
    private final Database database;
    private final DatabaseServer server;
    private final Connection connection;

    RemoteTarget(String options) throws SQLException, IOException {
        database = Database.inMemory(Map.of());
        server = DatabaseServer.start(database, ServerOptions.loopback(0));
        connection = DriverManager.getConnection(server.url() + "?" + options);
    }

    @Override
    public Connection connection() {
        return connection;
    }

    @Override
    public void close() throws SQLException {
        try (database;
                server) {
            connection.close();
        }
    }
}
