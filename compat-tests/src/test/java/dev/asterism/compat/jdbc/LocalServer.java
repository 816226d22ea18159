package dev.asterism.compat.jdbc;

import dev.asterism.engine.Database;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** A server in this JVM, on a free loopback port, over an empty database in memory. */
public record LocalServer(Database database, DatabaseServer server) implements AutoCloseable {
    public static LocalServer start() throws SQLException, IOException {
        return start(ServerOptions.loopback(0));
    }

    public static LocalServer start(ServerOptions options) throws SQLException, IOException {
        Database database = Database.inMemory(Map.of());
        return new LocalServer(database, DatabaseServer.start(database, options));
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(server.url());
    }

    @Override
    public void close() throws SQLException {
        server.close();
        database.close();
    }
}
