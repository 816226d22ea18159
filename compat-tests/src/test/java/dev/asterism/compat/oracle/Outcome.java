package dev.asterism.compat.oracle;

import dev.asterism.benchmarks.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What came of a statement: rows, an error, or neither. */
public record Outcome(@Nullable Answer answer, @Nullable SQLException error) {
    private static final int TIMEOUT_SECONDS = 300;

    public static Outcome of(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            return new Outcome(statement.execute(sql) ? Answer.read(statement.getResultSet()) : null, null);
        } catch (SQLException e) {
            return new Outcome(null, e);
        }
    }

    public boolean failed() {
        return error != null;
    }

    /** Empty unless the statement failed with one. */
    public String sqlState() {
        return error == null ? "" : Objects.toString(error.getSQLState(), "");
    }

    /** Whether the engine met a fault of its own, or failed without an SQLSTATE. */
    public boolean isInternalError() {
        return failed() && (sqlState().isEmpty() || sqlState().equals("XX000"));
    }

    @Override
    public String toString() {
        if (error != null) {
            return sqlState() + " "
                    + String.valueOf(error.getMessage()).lines().findFirst().orElse("");
        }
        return Objects.toString(answer, "no rows and no error");
    }
}
