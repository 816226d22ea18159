package dev.asterism.server.http;

import dev.asterism.engine.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;

/** Serves a folder on a free port of this machine, with no logins. A benchmark uses it to measure a server in a JVM that is warm. */
public final class LoopbackServer implements AutoCloseable {
    private final Database database;
    private final DatabaseServer server;

    /** The options are those of a URL that opens the database. */
    public LoopbackServer(Path folder, Map<String, String> options) throws IOException, SQLException {
        database = Database.open(folder, options);
        try {
            server = DatabaseServer.start(database, ServerOptions.loopback(0));
        } catch (IOException | RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    public String url() {
        return server.url();
    }

    @Override
    public void close() throws SQLException {
        try (database) {
            server.close();
        }
    }
}
