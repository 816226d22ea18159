package dev.asterism.compat.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Runs statements whose rows do not matter. */
final class Queries {
    private Queries() {}

    /** Runs a statement to its end, and returns how many rows it gave or changed. */
    static long count(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return statement.getLargeUpdateCount();
            }
            long rows = 0;
            for (ResultSet result = statement.getResultSet(); result.next(); ) {
                rows++;
            }
            return rows;
        }
    }

    static void assertFails(String sqlState, ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState())
                                .as("%s", failure)
                                .isEqualTo(sqlState));
    }
}
