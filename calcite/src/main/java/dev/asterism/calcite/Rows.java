package dev.asterism.calcite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** One run of a pushed query. It holds a connection from its first row until its last, a failure or its close. */
final class Rows implements Enumerator<@Nullable Object> {
    /** Calcite cancels by setting a flag, which has to be looked at. */
    private static final Executor AFTER_A_MOMENT =
            CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, ForkJoinPool.commonPool());

    private final PushedQuery query;
    private final DataContext context;
    private @Nullable Connection connection;
    private volatile @Nullable PreparedStatement statement;
    private @Nullable ResultSet rows;
    private @Nullable Object current;
    private boolean ended;

    Rows(PushedQuery query, DataContext context) {
        this.query = query;
        this.context = context;
    }

    @Override
    public @Nullable Object current() {
        return current;
    }

    @Override
    public boolean moveNext() {
        if (ended) {
            return false;
        }
        boolean more = false;
        try {
            if (rows == null) {
                rows = execute();
            }
            if (rows.next()) {
                current = query.read(rows);
                more = true;
            }
            return more;
        } catch (SQLException e) {
            throw Database.failure(e);
        } finally {
            if (!more) {
                close();
            }
        }
    }

    @Override
    public void reset() {
        close();
        ended = false;
    }

    @Override
    public void close() {
        Connection borrowed = connection;
        PreparedStatement open = statement;
        ended = true;
        connection = null;
        statement = null;
        rows = null;
        try {
            if (open != null) {
                open.close();
            }
            if (borrowed != null) {
                query.database().giveBack(borrowed);
            }
        } catch (SQLException e) {
            throw Database.failure(e);
        }
    }

    private ResultSet execute() throws SQLException {
        connection = query.database().borrow();
        PreparedStatement prepared = connection.prepareStatement(query.sql().text());
        statement = prepared;
        query.bindParameters(prepared, parameter -> context.get(parameter.getName()));
        if (context.get(DataContext.Variable.TIMEOUT.camelName) instanceof Long millis) {
            prepared.setQueryTimeout(Math.toIntExact(TimeUnit.MILLISECONDS.toSeconds(millis)));
        }
        if (context.get(DataContext.Variable.CANCEL_FLAG.camelName) instanceof AtomicBoolean cancelled) {
            watch(prepared, cancelled);
        }
        return prepared.executeQuery();
    }

    @SuppressWarnings("ReferenceEquality")
    private void watch(PreparedStatement running, AtomicBoolean cancelled) {
        AFTER_A_MOMENT.execute(() -> {
            if (statement != running) {
                return;
            }
            try {
                if (cancelled.get()) {
                    running.cancel();
                }
                watch(running, cancelled);
            } catch (SQLException closedMeanwhile) {
                // Then nothing is left to cancel.
            }
        });
    }
}
