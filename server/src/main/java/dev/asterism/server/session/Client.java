package dev.asterism.server.session;

import java.sql.SQLException;

/** What the server holds for one client: a session, and what its protocol needs beside it. */
public interface Client extends AutoCloseable {
    /** Whether the client pings even while it waits for a reply, so that silence always means that it is gone. */
    boolean pings();

    /** Stops what is running, rolls back and releases everything. It may come from any thread. */
    @Override
    void close() throws SQLException;
}
