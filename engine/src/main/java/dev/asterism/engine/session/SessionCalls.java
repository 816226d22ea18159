package dev.asterism.engine.session;

import dev.asterism.engine.access.Discretion;
import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.client.Failures;
import dev.asterism.engine.execution.SessionState;
import dev.asterism.engine.setting.Setting;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.planner.limit.Watch;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What surrounds each call of a session: its entry in the system tables, its timeout, and the ways to stop it. */
final class SessionCalls {
    private final SessionState state;
    private final Runnable release;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile CancelFlag running = new CancelFlag();
    private volatile boolean inCall;
    /** Why somebody else ended the session, if they did. */
    private volatile @Nullable AsterismException ending;

    /** The work of one statement. */
    interface Work<T> {
        T run(WorkClock clock, RunningQuery query);
    }

    /** {@code release} frees what the session holds, if somebody else ends it. */
    SessionCalls(SessionState state, Runnable release) {
        this.state = state;
        this.release = release;
    }

    boolean isOpen() {
        return !closed.get() && ending == null;
    }

    /** Cancels the present call and refuses later ones. Returns whether the session has still to be released. */
    boolean stop() {
        boolean first = closed.compareAndSet(false, true);
        running.cancel();
        return first;
    }

    /** Looks at a statement without running it. */
    <T> T examine(String sql, Function<WorkClock, T> work) throws SQLException {
        return call(() -> {
            WorkClock clock = startClock(ExecutionOptions.defaults());
            try {
                return watched(clock, () -> work.apply(clock));
            } catch (AsterismException failure) {
                // A refusal is listed and audited, although nothing ran. So is any failure that a client cannot go on
                // from.
                if (failure.state() == SqlState.NOT_ALLOWED || state.followsPostgresql()) {
                    begin(sql, clock).end(failure);
                }
                throw failure;
            }
        });
    }

    /** Ends the session for another one. It never waits for a call, since two sessions may end each other. */
    void end(AsterismException reason) {
        ending = reason;
        running.cancel();
        if (!inCall) {
            closeEnded();
        }
    }

    private void closeEnded() {
        if (closed.compareAndSet(false, true)) {
            release.run();
        }
    }

    private <T> T call(Supplier<T> work) throws SQLException {
        return Failures.translating(() -> {
            inCall = true;
            try {
                return work.get();
            } catch (AsterismException failure) {
                AsterismException reason = ending;
                throw reason != null && failure.state() == SqlState.QUERY_CANCELLED ? reason : failure;
            } finally {
                state.publish();
                // In this order, an end from another thread either closes the session itself or is seen here.
                inCall = false;
                if (ending != null) {
                    closeEnded();
                }
            }
        });
    }

    /** Runs a statement where the system tables see it. A result that streams ends the query itself. */
    <T> T statement(String sql, ExecutionOptions options, Work<T> work) throws SQLException {
        return call(() -> listed(sql, options, work));
    }

    <T> T listed(String sql, ExecutionOptions options, Work<T> work) {
        WorkClock clock = startClock(options);
        RunningQuery query = begin(sql, clock);
        try {
            T outcome = watched(clock, () -> work.run(clock, query));
            if (!(outcome instanceof StreamingResult)) {
                query.end(null);
            }
            return outcome;
        } catch (RuntimeException | Error failure) {
            query.end(failure);
            throw failure;
        }
    }

    private RunningQuery begin(String sql, WorkClock clock) {
        RunningQuery query = state.activity().begin(sql, clock.flag());
        query.runsAs(state.roles().currentName());
        return query;
    }

    <T> T watched(WorkClock clock, Supplier<T> work) {
        try {
            return Watch.over(clock.flag(), state.services().budgets().shared(), work);
        } catch (AsterismException failure) {
            throw Discretion.concerns(failure)
                    ? Discretion.applied(
                            failure,
                            state.roles().rights(),
                            state.transactions().catalog())
                    : failure;
        }
    }

    private WorkClock startClock(ExecutionOptions options) {
        WorkClock clock = new WorkClock(options.timeout(), state.settings().get(Setting.STATEMENT_TIMEOUT));
        // In this order, a close from another thread is either seen here or cancels this flag.
        running = clock.flag();
        requireOpen();
        options.cancellation().onCancel(clock.flag()::cancel);
        return clock;
    }

    void requireOpen() {
        AsterismException reason = ending;
        if (reason != null) {
            throw reason;
        }
        if (closed.get()) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the connection is closed");
        }
    }
}
