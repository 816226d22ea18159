package dev.asterism.jdbc.backend;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A handle on one statement of a session. It holds nothing in the database, which keeps plans by their text, so it needs
 * no closing and follows changes of the tables that it names.
 */
public interface Prepared {
    Preparation preparation();

    /** Validates the statement without running it. */
    Description describe() throws SQLException;

    /**
     * Runs the statement. A write has finished, and in auto-commit mode has committed, when this returns.
     *
     * @param parameters one for each {@code ?}, of the classes that {@link SqlType} lists
     */
    Result execute(List<@Nullable Object> parameters, ExecutionOptions options) throws SQLException;

    /** Runs the statement once for each row of parameters, all or nothing. Only generated keys come back as rows. */
    BatchAnswer executeBatch(List<List<@Nullable Object>> parameterRows, ExecutionOptions options) throws SQLException;
}
