package dev.asterism.compat.setup;

import java.sql.Connection;
import java.sql.SQLException;

/** A database that a script runs on. */
public interface Target extends AutoCloseable {

    /** The connection for the next statement. */
    Connection connection();

    /** Called after each statement that succeeded and was not a query. */
    default void executed(String sql) throws SQLException {}

    @Override
    default void close() throws SQLException {
        connection().close();
    }

    static Target of(Connection connection) {
        return () -> connection;
    }
}
