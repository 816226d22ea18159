package dev.asterism.engine.activity;

import dev.asterism.engine.access.Login;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One session as other threads see it. */
public final class SessionActivity {
    /** Every other kind of statement is audited. */
    private static final Set<StatementKind> ROUTINE = EnumSet.of(
            StatementKind.SELECT,
            StatementKind.INSERT,
            StatementKind.UPDATE,
            StatementKind.DELETE,
            StatementKind.MERGE,
            StatementKind.COPY_FROM,
            StatementKind.EXPLAIN,
            StatementKind.SHOW,
            StatementKind.SHOW_CREATE,
            StatementKind.DESCRIBE,
            StatementKind.SET,
            StatementKind.SET_TRANSACTION,
            StatementKind.BEGIN,
            StatementKind.SAVEPOINT,
            StatementKind.RELEASE_SAVEPOINT,
            StatementKind.CHECKPOINT,
            StatementKind.VACUUM,
            StatementKind.ANALYZE,
            StatementKind.CLUSTER,
            StatementKind.LOCK_TABLE,
            StatementKind.REINDEX,
            StatementKind.SET_CONSTRAINTS,
            StatementKind.PREPARE,
            StatementKind.EXECUTE,
            StatementKind.DEALLOCATE,
            StatementKind.DEALLOCATE_ALL,
            StatementKind.DECLARE_CURSOR,
            StatementKind.FETCH,
            StatementKind.MOVE,
            StatementKind.CLOSE_CURSOR,
            StatementKind.DISCARD,
            StatementKind.DISCARD_ALL);

    private final Activity activity;
    private final long id;
    private final Login login;
    private final String client;
    private final Instant connectedAt = Instant.now();
    private final Set<RunningQuery> queries = ConcurrentHashMap.newKeySet();
    private volatile @Nullable RunningQuery latest;
    private volatile Consumer<AsterismException> ender = reason -> {};
    private volatile String applicationName = "";
    private volatile @Nullable Instant transactionStart;
    private volatile long lastActive = System.nanoTime();
    private boolean blockIsAudited;
    private boolean listed = true;

    SessionActivity(Activity activity, long id, Login login, String client) {
        this.activity = activity;
        this.id = id;
        this.login = login;
        this.client = client;
    }

    /** Registers what ends the session, from another thread, with the failure that its client is to get. */
    public void endsBy(Consumer<AsterismException> action) {
        ender = action;
    }

    /** Registers a statement, which is at work until it is paused or ended. */
    public RunningQuery begin(String sql, CancelFlag cancel) {
        RunningQuery query = new RunningQuery(activity, this, sql, cancel, listed);
        queries.add(query);
        latest = query;
        return query;
    }

    /** Whether the statements that begin from now on go to the recent queries. The log and the metrics hear of all. */
    public void setListed(boolean newListed) {
        listed = newListed;
    }

    /** Throws {@code 54000} if the session may not open another result beside so many. */
    public void requireRoomForResult(int openResults) {
        if (openResults >= activity.limits().openResults()) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "the connection has %d unread results; close some".formatted(openResults));
        }
    }

    /** Publishes what the last call left in the session. */
    public void update(String newApplicationName, @Nullable Instant newTransactionStart) {
        applicationName = newApplicationName;
        transactionStart = newTransactionStart;
    }

    /** Takes the session off the list. */
    public void close() {
        activity.forget(this);
    }

    /** The statement that began last, unless it has ended. */
    public @Nullable RunningQuery latestQuery() {
        return latest;
    }

    /** How much of its input the statement that began last has read, from 0 to 1; empty if that is not known. */
    public OptionalDouble progress() {
        RunningQuery query = latest;
        return query == null ? OptionalDouble.empty() : query.progress();
    }

    public long id() {
        return id;
    }

    public Login login() {
        return login;
    }

    public String client() {
        return client;
    }

    public String applicationName() {
        return applicationName;
    }

    public Instant connectedAt() {
        return connectedAt;
    }

    public @Nullable Instant transactionStart() {
        return transactionStart;
    }

    public String state() {
        if (isActive()) {
            return "active";
        }
        return transactionStart == null ? "idle" : "idle in transaction";
    }

    private boolean isActive() {
        return queries().anyMatch(query -> query.state() != RunningQuery.State.SENDING);
    }

    /** How long ago a statement last worked. */
    public Duration idleTime() {
        return isActive() ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - lastActive);
    }

    public Stream<RunningQuery> queries() {
        return queries.stream();
    }

    boolean hasHeldIdleFor(Duration limit) {
        return (transactionStart != null || !queries.isEmpty()) && idleTime().compareTo(limit) > 0;
    }

    void end(SqlState state, String reason) {
        ender.accept(new AsterismException(state, reason));
    }

    /** The end of a block is audited if a statement in it was, since it decides whether that took effect. */
    boolean audits(StatementKind kind, boolean inBlock) {
        boolean ends = kind == StatementKind.COMMIT || kind == StatementKind.ROLLBACK;
        boolean audited =
                (ends || kind == StatementKind.ROLLBACK_TO_SAVEPOINT) ? blockIsAudited : !ROUTINE.contains(kind);
        blockIsAudited = inBlock && !ends && (audited || blockIsAudited);
        return audited;
    }

    void workedAt(long nanoTime) {
        lastActive = nanoTime;
    }

    void forget(RunningQuery query) {
        queries.remove(query);
        if (query.equals(latest)) {
            latest = null;
        }
    }
}
