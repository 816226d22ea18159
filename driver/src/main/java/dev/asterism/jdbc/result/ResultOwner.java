package dev.asterism.jdbc.result;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** What made a result set: a statement, or the database's metadata. */
public interface ResultOwner {
    @Nullable
    Statement statement();

    boolean isClosed() throws SQLException;

    default int holdability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    /** The most characters of text, or bytes of binary, that a value gives; 0 for all. */
    default int maxFieldSize() {
        return 0;
    }

    /** Hears that a result set of its own was closed. */
    default void resultClosed() throws SQLException {}
}
