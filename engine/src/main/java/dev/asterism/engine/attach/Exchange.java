package dev.asterism.engine.attach;

import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One use of a connection, in steps. Each step runs on another thread while the statement's own watches its cancel
 * flag, so no driver or network can hold a statement past its timeout.
 */
final class Exchange implements AutoCloseable {
    private static final int WATCH_MILLIS = 10;

    private final Pool pool;
    private final CancelFlag cancel;

    private Pool.@Nullable Loan loan;
    private @Nullable Statement statement;
    private boolean working;
    private volatile boolean closed;

    interface Step<T> {
        T run(Connection connection) throws SQLException;
    }

    Exchange(Pool pool, CancelFlag cancel) {
        this.pool = pool;
        this.cancel = cancel;
    }

    /** Runs the only step. */
    <T> T once(Step<T> step) {
        try {
            return ask(connection -> {
                T answer = step.run(connection);
                finish();
                return answer;
            });
        } finally {
            close();
        }
    }

    /** Runs a step. The first is run again if its connection turns out to be dead. After a failure, only close. */
    <T> T ask(Step<T> step) {
        CompletableFuture<T> answer = CompletableFuture.supplyAsync(() -> perform(step), pool.threads());
        while (true) {
            try {
                return answer.get(WATCH_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                checkCancelled();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                cancel.cancel();
                checkCancelled();
            } catch (ExecutionException failed) {
                if (failed.getCause() instanceof Error error) {
                    throw error;
                }
                throw (RuntimeException) Objects.requireNonNull(failed.getCause());
            }
        }
    }

    private void checkCancelled() {
        try {
            cancel.check();
        } catch (AsterismException stopped) {
            close();
            throw new AsterismException(
                    stopped.state(), stopped.getMessage() + " while waiting for " + pool.attachment());
        }
    }

    /** For a step: names the statement to cancel if the exchange is closed while it works. */
    synchronized <S extends Statement> S watch(S running) {
        statement = running;
        return running;
    }

    /** For a step: the statement that it named has ended. */
    synchronized void stopWatching() {
        statement = null;
    }

    /** For the last step: gives the connection back, which closes its statements. */
    void finish() {
        Pool.Loan held = take();
        if (held != null) {
            pool.giveBack(held);
        }
    }

    private <T> T perform(Step<T> step) {
        boolean first;
        synchronized (this) {
            working = true;
            first = loan == null;
        }
        try {
            return attempt(step, first);
        } finally {
            synchronized (this) {
                working = false;
            }
        }
    }

    private <T> T attempt(Step<T> step, boolean mayRepeat) {
        try {
            return step.run(connection());
        } catch (AsterismException ours) {
            throw ours;
        } catch (SQLException | RuntimeException problem) {
            Pool.Loan dead = Pool.isLost(problem) ? take() : null;
            if (dead != null) {
                // After a restart of the other side, the pool's other connections are dead too.
                dead.lender().softEvictConnections();
                pool.giveBack(dead);
                if (mayRepeat) {
                    return attempt(step, false);
                }
            }
            throw pool.failure(problem);
        }
    }

    private Connection connection() throws SQLException {
        synchronized (this) {
            if (loan != null) {
                return loan.connection();
            }
        }
        Pool.Loan borrowed = pool.borrow(() -> !closed);
        synchronized (this) {
            if (!closed) {
                loan = borrowed;
                return borrowed.connection();
            }
        }
        pool.giveBack(borrowed);
        throw new AsterismException(SqlState.QUERY_CANCELLED, "the statement was cancelled");
    }

    private synchronized Pool.@Nullable Loan take() {
        Pool.Loan held = loan;
        loan = null;
        statement = null;
        return held;
    }

    /** Never blocks. */
    @Override
    public synchronized void close() {
        closed = true;
        Statement running = statement;
        Pool.Loan held = take();
        if (held != null) {
            boolean busy = working || (running != null && pool.dialect().drainsResults());
            pool.threads().execute(busy ? () -> abandon(held, running) : () -> pool.giveBack(held));
        }
    }

    private void abandon(Pool.Loan held, @Nullable Statement running) {
        try {
            if (running != null) {
                running.cancel();
            }
        } catch (SQLException | RuntimeException cannotCancel) {
            // Dropping the connection is all that is left.
        } finally {
            pool.discard(held);
        }
    }
}
