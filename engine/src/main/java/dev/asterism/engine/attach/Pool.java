package dev.asterism.engine.attach;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.pool.HikariPool;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The connections to one attached database. They are made when needed, and closed after a minute of rest. */
final class Pool {
    private static final int BUSY_SECONDS = 30;

    /** How often a borrower looks up from waiting. */
    private static final int WAIT_MILLIS = 50;

    private static final int CLOSE_SECONDS = 2;

    private final AttachmentDefinition attachment;
    private final Dialect dialect;
    private final Connector connector;
    private final Executor threads;

    /** Null until the first borrower comes, and again when the last has left a retired pool. */
    private @Nullable HikariPool connections;

    private int borrowers;
    private boolean retired;
    private final CountDownLatch closed = new CountDownLatch(1);

    /** A connection that must be given back or discarded, once. */
    record Loan(Connection connection, HikariPool lender) {}

    Pool(AttachmentDefinition attachment, Executor threads) {
        this.attachment = attachment;
        this.dialect = Dialect.of(attachment.url());
        this.connector = new Connector(attachment, threads);
        this.threads = threads;
    }

    AttachmentDefinition attachment() {
        return attachment;
    }

    Dialect dialect() {
        return dialect;
    }

    /** Where calls that may block are made. */
    Executor threads() {
        return threads;
    }

    /** Waits for a connection while it is wanted. Fails as soon as an attempt to make one does. */
    Loan borrow(BooleanSupplier wanted) throws SQLException {
        long start = System.nanoTime();
        HikariPool lender = enter();
        Loan loan = null;
        try {
            while (loan == null) {
                try {
                    loan = new Loan(lender.getConnection(WAIT_MILLIS), lender);
                } catch (SQLTransientConnectionException noneYet) {
                    requireHope(lender, start);
                    if (!wanted.getAsBoolean()) {
                        throw noneYet;
                    }
                }
            }
            return loan;
        } finally {
            if (loan == null) {
                leave();
            }
        }
    }

    /** A database that allows no more connections still serves those that it has. */
    private void requireHope(HikariPool lender, long start) {
        String reason = connector.failureSince(start);
        boolean late = System.nanoTime() - start > TimeUnit.SECONDS.toNanos(BUSY_SECONDS);
        if (reason != null && (late || lender.getTotalConnections() == 0)) {
            throw new AsterismException(
                    SqlState.CANNOT_CONNECT, "cannot connect to %s: %s".formatted(attachment, reason));
        }
        if (late) {
            throw new AsterismException(
                    SqlState.TOO_MANY_CONNECTIONS,
                    "the %d connections to %s were busy for %d seconds; close results sooner, or raise its POOL_SIZE"
                            .formatted(attachment.poolSize(), attachment, BUSY_SECONDS));
        }
    }

    /** Ends the connection's transaction, so it may block. */
    void giveBack(Loan loan) {
        try {
            loan.connection().close();
        } catch (SQLException broken) {
            loan.lender().softEvictConnections();
        } finally {
            leave();
        }
    }

    /** Gives up a connection that is broken or still at work. It may block. */
    void discard(Loan loan) {
        try {
            loan.connection().abort(threads);
        } catch (SQLException | RuntimeException cannotAbort) {
            // Eviction closes it in the ordinary way.
        } finally {
            loan.lender().evictConnection(loan.connection());
            leave();
        }
    }

    /** A failure of the driver as one of ours, without its cause, which may hold a password. */
    AsterismException failure(Exception problem) {
        String reason = connector.reason(problem);
        if (isLost(problem)) {
            return new AsterismException(
                    SqlState.CONNECTION_FAILURE, "lost the connection to %s: %s".formatted(attachment, reason));
        }
        boolean denied = problem instanceof SQLException sql && dialect.isDenial(sql);
        return new AsterismException(
                denied ? SqlState.NOT_ALLOWED : SqlState.ATTACHED_DATABASE_ERROR,
                "%s failed: %s".formatted(attachment, reason));
    }

    /** Class 57P is PostgreSQL's for a server that shuts down. */
    static boolean isLost(Exception problem) {
        return problem instanceof SQLNonTransientConnectionException
                || problem instanceof SQLRecoverableException
                || (problem instanceof SQLException sql
                        && String.valueOf(sql.getSQLState()).matches("(08|57P).*"));
    }

    /** Closes the connections as soon as none is borrowed. Statements that hold the pool can still finish. */
    void retire() {
        synchronized (this) {
            retired = true;
            borrowers++;
        }
        leave();
    }

    /** Waits a moment for a retired pool's connections to close, so that the other side finds its files and locks free. */
    void awaitClosed() {
        try {
            closed.await(CLOSE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized HikariPool enter() {
        if (connections == null) {
            HikariConfig config = new HikariConfig();
            config.setDataSource(connector);
            config.setPoolName("asterism-attached");
            config.setMaximumPoolSize(attachment.poolSize());
            config.setMinimumIdle(0);
            config.setIdleTimeout(TimeUnit.MINUTES.toMillis(1));
            config.setInitializationFailTimeout(-1);
            dialect.configure(config);
            config.validate();
            connections = new HikariPool(config);
        }
        borrowers++;
        return connections;
    }

    private synchronized void leave() {
        HikariPool unused = connections;
        if (--borrowers == 0 && retired) {
            connections = null;
            threads.execute(() -> {
                try {
                    if (unused != null) {
                        unused.shutdown();
                    }
                    closed.countDown();
                } catch (InterruptedException stopped) {
                    Thread.currentThread().interrupt();
                }
            });
        }
    }
}
