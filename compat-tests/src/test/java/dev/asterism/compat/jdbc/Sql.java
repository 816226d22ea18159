package dev.asterism.compat.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Short ways to run SQL in the tests of the driver and the server. */
public final class Sql {
    /** A query that runs until it is stopped. */
    public static final String ENDLESS = "SELECT sum(i % 7) FROM generate_series(1, 1000000000000000) AS g(i)";

    private Sql() {}

    /** A query of the numbers from 1, in a column named i. */
    public static String series(long count) {
        return "SELECT i FROM generate_series(1, " + count + ") AS g(i)";
    }

    public static void run(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql));
        }
    }

    /** Reads and closes a result: each row as the text of some columns, or of all, between bars. */
    public static List<String> rows(ResultSet result, String... labels) throws SQLException {
        try (result) {
            List<String> rows = new ArrayList<>();
            int width = labels.length > 0 ? labels.length : result.getMetaData().getColumnCount();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int index = 0; index < width; index++) {
                    values.add(labels.length > 0 ? result.getString(labels[index]) : result.getString(index + 1));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        }
    }

    public static String value(Connection connection, String sql) throws SQLException {
        List<String> rows = rows(connection, sql);
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    /** Asserts a failure with a SQLSTATE and a one-line message. */
    public static AbstractThrowableAssert<?, ?> assertFails(String state, ThrowingCallable action) {
        return assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState())
                                .as(failure.toString())
                                .isEqualTo(state))
                .hasMessageNotContaining("\n");
    }

    /** Runs work on a thread of its own. */
    public static <T> Future<T> inBackground(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    /** Polls a condition. The test's own timeout ends a wait that never would. */
    public static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }
}
