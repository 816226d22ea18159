package dev.asterism.engine.activity;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.UserRole;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sessions of one database, their running statements, and the statements that ended last. Threads may share it. */
public final class Activity {
    private static final int RECENT_QUERIES = 1000;
    /** Admins may pass the limit of sessions by this many, so that a full server can still be looked into. */
    private static final int SESSIONS_KEPT_FOR_ADMINS = 3;

    private final Map<Long, SessionActivity> sessions = new ConcurrentHashMap<>();
    private final ArrayDeque<EndedQuery> recent = new ArrayDeque<>();
    private final AtomicLong lastQueryId = new AtomicLong();
    private long lastSessionId;
    private volatile LoadLimits limits = LoadLimits.NONE;
    private volatile Admission admission = new Admission(LoadLimits.NONE);
    private volatile Consumer<EndedQuery> listener = query -> {};

    /** Applies the limits from now on. The listener hears of each statement that ends, on that statement's thread. */
    public void supervise(LoadLimits newLimits, Consumer<EndedQuery> newListener) {
        limits = newLimits;
        admission = new Admission(newLimits);
        listener = newListener;
    }

    /** Registers a session, or throws {@code 53300}. The client is its network address, or empty, and a negative limit for the user is none. */
    public synchronized SessionActivity open(Login login, String client, int limitOfUser) {
        if (limitOfUser >= 0 && sessionsOf(Set.of(login.user())).count() >= limitOfUser) {
            throw new AsterismException(
                    SqlState.TOO_MANY_CONNECTIONS,
                    "role \"%s\" has reached its limit of %d connections".formatted(login.user(), limitOfUser));
        }
        long allowed = (long) limits.sessions() + (login.role() == UserRole.ADMIN ? SESSIONS_KEPT_FOR_ADMINS : 0);
        if (sessions.size() >= allowed) {
            throw new AsterismException(
                    SqlState.TOO_MANY_CONNECTIONS,
                    "the server has reached its limit of %d connections".formatted(limits.sessions()));
        }
        SessionActivity session = new SessionActivity(this, ++lastSessionId, login, client);
        sessions.put(session.id(), session);
        return session;
    }

    /** Oldest first. */
    public Stream<SessionActivity> sessions() {
        return sessions.values().stream().sorted(Comparator.comparingLong(SessionActivity::id));
    }

    /** Oldest first. */
    public Stream<RunningQuery> runningQueries() {
        return sessions.values().stream()
                .flatMap(SessionActivity::queries)
                .sorted(Comparator.comparingLong(RunningQuery::id));
    }

    /** The id of the statement that began last. */
    public long lastQueryId() {
        return lastQueryId.get();
    }

    /** In the order in which they ended. */
    public List<EndedQuery> recentQueries() {
        synchronized (recent) {
            return List.copyOf(recent);
        }
    }

    /** Cancels a statement. Its session goes on. */
    public void killQuery(long id, Login killer) {
        RunningQuery query = runningQueries()
                .filter(running -> running.id() == id)
                .findFirst()
                .orElseThrow(() -> new AsterismException(SqlState.UNDEFINED_OBJECT, "query " + id + " is not running"));
        requireOversight(killer, query.session());
        query.kill();
    }

    /** Ends a session, and rolls its transaction back. */
    public void killSession(long id, Login killer) {
        SessionActivity session = sessions.get(id);
        if (session == null) {
            throw new AsterismException(SqlState.UNDEFINED_OBJECT, "there is no session " + id);
        }
        requireOversight(killer, session);
        session.end(SqlState.ADMIN_SHUTDOWN, "the connection was ended by KILL");
    }

    /** Ends the sessions that have held a transaction or an unread result for this long, without a call. */
    public List<SessionActivity> endIdleTransactions(Duration limit) {
        List<SessionActivity> idle =
                sessions().filter(session -> session.hasHeldIdleFor(limit)).toList();
        for (SessionActivity session : idle) {
            session.end(
                    SqlState.IDLE_TRANSACTION_TIMEOUT,
                    "the connection was ended: it left a transaction or a result open and idle for more than %d s"
                            .formatted(limit.toSeconds()));
        }
        return idle;
    }

    /** Ends the sessions of users who may no longer have them as they are, except the one that made the change. */
    public void endSessionsOf(Set<String> users, @Nullable SessionActivity spared) {
        sessionsOf(users)
                .filter(session -> !session.equals(spared))
                .forEach(session -> session.end(
                        SqlState.ADMIN_SHUTDOWN, "the connection was ended because its user was changed or removed"));
    }

    private Stream<SessionActivity> sessionsOf(Set<String> users) {
        return sessions()
                .filter(session -> session.login().checked()
                        && users.contains(session.login().user()));
    }

    private static void requireOversight(Login killer, SessionActivity session) {
        if (!killer.oversees(session.login())) {
            killer.require(UserRole.ADMIN, "KILL of another user's work");
        }
    }

    LoadLimits limits() {
        return limits;
    }

    Admission admission() {
        return admission;
    }

    long nextQueryId() {
        return lastQueryId.incrementAndGet();
    }

    void record(EndedQuery query, boolean listed) {
        if (listed) {
            synchronized (recent) {
                if (recent.size() == RECENT_QUERIES) {
                    recent.remove();
                }
                recent.add(query);
            }
        }
        listener.accept(query);
    }

    void forget(SessionActivity session) {
        sessions.remove(session.id());
    }
}
