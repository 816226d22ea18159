package dev.asterism.benchmarks.wire;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Times how long the server works on after a cancel or a timeout. The failure comes only once the work has ended. */
final class Stopping {
    private static final String ENDLESS = "SELECT sum(i % 7) FROM generate_series(1, 1000000000000000) AS g(i)";
    private static final int CANCELS = 10;
    private static final int WORKING_MILLIS = 200;
    private static final String CANCELLED = "57014";

    private Stopping() {}

    static void report(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            long longest = 0;
            for (int run = 0; run < CANCELS; run++) {
                CompletableFuture<Long> cancelled = CompletableFuture.supplyAsync(
                        () -> cancel(statement),
                        CompletableFuture.delayedExecutor(WORKING_MILLIS, TimeUnit.MILLISECONDS));
                longest = Math.max(longest, runUntilStopped(statement) - cancelled.join());
            }
            statement.setQueryTimeout(1);
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(1);
            long late = runUntilStopped(statement) - deadline;
            System.out.printf(
                    Locale.ROOT,
                    "A query stopped at most %.1f ms after each of %d cancels, and %.1f ms after its timeout%n",
                    longest / 1e6,
                    CANCELS,
                    late / 1e6);
        }
    }

    private static long cancel(Statement statement) {
        long start = System.nanoTime();
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return start;
    }

    private static long runUntilStopped(Statement statement) throws SQLException {
        try {
            statement.execute(ENDLESS);
        } catch (SQLException e) {
            if (!CANCELLED.equals(e.getSQLState())) {
                throw e;
            }
        }
        return System.nanoTime();
    }
}
