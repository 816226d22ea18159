package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Starts a query that would take hours, and stops it by a cancel or by a timeout. Its connection must work afterwards. */
final class Canceller implements Actor {
    private static final String CANCELLED = "57014";
    private static final String HOPELESS = "SELECT max(amount * region % 7) FROM sale CROSS JOIN customer";
    private static final int LONGEST_MILLIS = 400;

    private final Connection connection;
    private final Actor points;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    Canceller(Connection connection, Shop shop) throws SQLException {
        this.connection = connection;
        this.points = Readers.ofPoints(connection, shop);
    }

    @Override
    public void act(SplittableRandom random) throws SQLException, InterruptedException {
        int millis = 1 + random.nextInt(LONGEST_MILLIS);
        try (Statement statement = connection.createStatement()) {
            if (random.nextBoolean()) {
                statement.execute("SET statement_timeout = " + millis);
                try {
                    expectCancel(statement);
                } finally {
                    statement.execute("RESET statement_timeout");
                }
            } else {
                // Again and again, since a cancel that comes before the statement has begun does nothing.
                Future<?> cancels = timer.scheduleWithFixedDelay(
                        () -> cancel(statement), millis, LONGEST_MILLIS, TimeUnit.MILLISECONDS);
                try {
                    expectCancel(statement);
                } finally {
                    cancels.cancel(false);
                }
            }
        }
        points.act(random);
    }

    private static void expectCancel(Statement statement) throws SQLException {
        try {
            statement.execute(HOPELESS);
        } catch (SQLException e) {
            if (CANCELLED.equals(e.getSQLState())) {
                return;
            }
            throw e;
        }
        throw new WrongAnswer("a query that should have been stopped gave an answer");
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException closedMeanwhile) {
            // The query has ended. One that a cancel fails to end shows as a client that hangs.
        }
    }

    @Override
    public void close() throws SQLException, IOException {
        timer.shutdownNow();
        points.close();
    }
}
