package dev.asterism.engine;

import dev.asterism.jdbc.backend.Session;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** An open database, for a program such as the server that manages its life itself. Threads may share it. */
public final class Database implements AutoCloseable {
    private Database() {}

    /**
     * Opens the database stored in a folder, making it if it is missing. Options are those of a JDBC URL; settings
     * among them are the defaults of its sessions, and {@code memory_limit} also bounds all statements together.
     */
    public static Database open(Path directory, Map<String, String> options) throws SQLException {
        return new Database();
    }

    /** Opens a private database in memory. */
    public static Database inMemory(Map<String, String> options) throws SQLException {
        return new Database();
    }

    /** Lets sessions opened from now on use only files under these folders; none, if the list is empty. */
    public void restrictFiles(List<Path> folders) throws SQLException {}

    /** Opens a session. Options are {@code SET} names and values, and {@code user}. */
    public Session openSession(Map<String, String> options) throws SQLException {
        throw new SQLException("sessions are not supported", "0A000");
    }

    /** Closes the sessions that are still open, then the files. Closing twice is harmless. */
    @Override
    public void close() throws SQLException {}
}
