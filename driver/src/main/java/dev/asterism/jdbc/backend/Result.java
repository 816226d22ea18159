package dev.asterism.jdbc.backend;

import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement gave: rows, which stream in frames, or an update count. */
public interface Result extends AutoCloseable {
    StatementKind kind();

    /** The columns; empty when the statement returns no rows. */
    List<ResultColumn> columns();

    /** Rows that the statement changed: 0 for DDL and settings, -1 for a query. */
    long updateCount();

    /** The session's time zone when the statement ran, in which zoned timestamps are shown as text. */
    ZoneId timeZone();

    /** Lines for a person about what the statement did, which are not errors. */
    default List<String> notices() {
        return List.of();
    }

    /** The next rows, never empty; or null at the end, by which time the result has released all that it held. */
    @Nullable
    Frame next() throws SQLException;

    /**
     * Offers back so many rows from the end of the last frame, for a reader that pauses. If this returns true, {@link
     * #next} gives them again, and the reader need not keep the frame.
     */
    default boolean unread(int rows) {
        return false;
    }

    /** True when it is known, without further work, that {@link #next} would return null. */
    boolean isExhausted();

    /** Changes {@link ExecutionOptions#fetchSize} for the rows that are still to come. */
    default void setFetchSize(int rows) {}

    @Override
    void close() throws SQLException;
}
