package dev.asterism.engine.activity;

import dev.asterism.engine.client.Failures;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.storage.error.SqlState;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A statement, from its arrival until its last row is read. One thread works on it at a time; any may look at it. */
public final class RunningQuery {
    /** What a statement is doing. */
    public enum State {
        QUEUED,
        RUNNING,
        /** It waits for its client to ask for more rows. */
        SENDING;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Activity activity;
    private final Admission admission;
    private final SessionActivity session;
    private final long id;
    private final String sql;
    private final CancelFlag cancel;
    private final boolean listed;
    private final long startMillis = System.currentTimeMillis();
    private volatile State state = State.RUNNING;
    private volatile long resumedAt = System.nanoTime();
    private volatile long busyNanos;
    private volatile long queuedNanos;
    private volatile long rows;
    private volatile Runnable discardResult = () -> {};
    private Admission.@Nullable Ticket ticket;
    private volatile boolean ended;
    private String role;
    private volatile boolean audited;

    RunningQuery(Activity activity, SessionActivity session, String sql, CancelFlag cancel, boolean listed) {
        this.activity = activity;
        this.admission = activity.admission();
        this.session = session;
        this.id = activity.nextQueryId();
        this.sql = sql;
        this.cancel = cancel;
        this.listed = listed;
        this.role = session.login().user();
    }

    public void runsAs(String currentRole) {
        role = currentRole;
    }

    /** Comes once the statement is parsed. */
    public void identify(StatementKind kind, boolean inBlock) {
        audited = session.audits(kind, inBlock);
    }

    /** For a query that does what an audited statement would. */
    public void audit() {
        audited = true;
    }

    /** Comes before a plan runs. Unless the plan is small, waits for the statement's turn. */
    public void admit(BooleanSupplier isSmall) {
        if (ticket != null) {
            admission.reenter(ticket);
        } else if (admission.isLimited() && !isSmall.getAsBoolean()) {
            long arrived = System.nanoTime();
            state = State.QUEUED;
            try {
                ticket = admission.enter(cancel);
            } finally {
                queuedNanos = System.nanoTime() - arrived;
                state = State.RUNNING;
            }
        }
    }

    /** Gives the statement's turn to the next. A write does so before it commits, which may wait for other writes. */
    public void yieldTurn() {
        if (ticket != null) {
            admission.leave(ticket);
        }
    }

    /** Begins a wait for the client, during which the statement holds up no other. */
    public void pause() {
        if (state == State.RUNNING) {
            yieldTurn();
            long now = System.nanoTime();
            session.workedAt(now);
            long busy = busyNanos + now - resumedAt;
            state = State.SENDING;
            busyNanos = busy;
        }
    }

    public void resume() {
        if (state == State.SENDING && !ended) {
            resumedAt = System.nanoTime();
            state = State.RUNNING;
            if (ticket != null) {
                admission.reenter(ticket);
            }
        }
    }

    /** Counts rows that were returned or changed. */
    public void addRows(long count) {
        long total = rows + count;
        rows = total;
    }

    /** Registers what frees the statement's result if it is killed while nobody reads. */
    public void discardsBy(Runnable action) {
        discardResult = action;
    }

    /** Moves the statement to the recent ones. Only the first call counts. */
    public void end(@Nullable Throwable failure) {
        if (ended) {
            return;
        }
        ended = true;
        pause();
        session.forget(this);
        SQLException error = failure == null ? null : Failures.translate(failure);
        boolean refused = error != null && SqlState.NOT_ALLOWED.code().equals(error.getSQLState());
        StatementText text = audited || refused ? StatementText.audited(sql) : text();
        activity.record(
                new EndedQuery(
                        id,
                        session.id(),
                        session.login(),
                        role,
                        audited,
                        text,
                        startMillis,
                        busyNanos,
                        queuedNanos,
                        rows,
                        error == null ? null : error.getSQLState(),
                        error == null || text.mayHoldSecrets() ? null : error.getMessage()),
                listed);
    }

    public boolean hasEnded() {
        return ended;
    }

    void kill() {
        cancel.cancel();
        discardResult.run();
    }

    public long id() {
        return id;
    }

    public SessionActivity session() {
        return session;
    }

    public StatementText text() {
        return StatementText.of(sql);
    }

    public State state() {
        return state;
    }

    public Instant startedAt() {
        return Instant.ofEpochMilli(startMillis);
    }

    /** The time so far, without that spent waiting for the client. */
    public long busyNanos() {
        return state == State.SENDING ? busyNanos : busyNanos + System.nanoTime() - resumedAt;
    }

    public long rows() {
        return rows;
    }

    public OptionalDouble progress() {
        return cancel.progress().share();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RunningQuery query && query.id == id;
    }

    /** The identity hash of a new object would take a call into the virtual machine. */
    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }
}
