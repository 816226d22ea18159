package dev.asterism.jdbc.result;

import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What made a result set: a statement, or the database's metadata. */
public interface ResultOwner {
    @Nullable
    Statement statement();

    boolean isClosed() throws SQLException;

    /** Hears that a result set of its own was closed. */
    default void resultClosed() throws SQLException {}
}
