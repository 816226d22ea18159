package dev.asterism.server.session;

import dev.asterism.engine.Database;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.security.AuditLog;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds clients by their ids, and closes those that have gone silent. */
public final class SessionRegistry implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SessionRegistry.class);
    private static final Duration LONGEST_PING_INTERVAL = Duration.ofSeconds(4);
    private static final int PINGS_BEFORE_EXPIRY = 4;
    private static final int SWEEPS_PER_PING = 2;

    /** Work on a value that may fail as SQL does. */
    public interface Work<A, T> {
        T apply(A argument) throws SQLException;
    }

    /** Each user and each protocol has its own ids, so one cannot name another's sessions. */
    private record Key(String user, Class<? extends Client> protocol, String id) {}

    private static final class Entry {
        private final Client client;
        private long lastHeard = System.nanoTime();
        private int requests;
        /** The socket of the last request, once that has ended. Nobody watches a socket while its request runs. */
        private @Nullable Delivery delivery;

        Entry(Client client, Caller caller) {
            this.client = client;
            this.delivery = caller.delivery();
        }
    }

    private final Database database;
    private final Duration idleTimeout;
    private final Map<Key, Entry> entries = new HashMap<>();
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "asterism-session-expiry");
        thread.setDaemon(true);
        return thread;
    });
    private final Future<?> sweeps;
    private boolean stopping;

    public SessionRegistry(Database database, Duration idleTimeout) {
        this.database = database;
        this.idleTimeout = idleTimeout;
        long period = Math.max(1, pingInterval().toMillis() / SWEEPS_PER_PING);
        this.sweeps = sweeper.scheduleWithFixedDelay(this::expire, period, period, TimeUnit.MILLISECONDS);
    }

    /** How often a client that pings must do so. */
    public Duration pingInterval() {
        return Collections.min(List.of(LONGEST_PING_INTERVAL, idleTimeout.dividedBy(PINGS_BEFORE_EXPIRY)));
    }

    /** Opens a session, and registers the client that is made for it. */
    public void open(
            Caller caller, Login login, String id, Map<String, String> settings, Work<EngineSession, Client> makeClient)
            throws SQLException {
        EngineSession session = openUnlisted(login, caller.address(), settings);
        try {
            register(caller, id, makeClient.apply(session));
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Opens a session for a caller that watches its client and closes it by itself. */
    public EngineSession openUnlisted(Login login, String address, Map<String, String> settings) throws SQLException {
        checkRunning();
        try {
            EngineSession session = database.openSession(settings, login, address);
            AuditLog.loggedIn(login.user(), address, session.id());
            return session;
        } catch (SQLException refusal) {
            AuditLog.refusedLogin(login.user(), address, refusal.getSQLState());
            throw refusal;
        }
    }

    private synchronized void register(Caller caller, String id, Client client) throws SQLException {
        checkRunning();
        if (entries.putIfAbsent(new Key(caller.userOf(id), client.getClass(), id), new Entry(client, caller)) != null) {
            throw SqlErrors.of(SqlErrors.CONNECTION_REJECTED, "A connection with this id is already open");
        }
    }

    /** Serves one request of a client. */
    public <C extends Client, T> T serve(Caller caller, Class<C> protocol, String id, Work<C, T> work)
            throws SQLException {
        Entry entry = enter(new Key(caller.userOf(id), protocol, id));
        try {
            return work.apply(protocol.cast(entry.client));
        } finally {
            leave(entry, caller);
        }
    }

    private synchronized Entry enter(Key key) throws SQLException {
        checkRunning();
        Entry entry = entries.get(key);
        if (entry == null) {
            throw SqlErrors.of(
                    SqlErrors.CONNECTION_CLOSED,
                    "The server no longer has this connection: it was closed or left idle, or the server restarted");
        }
        entry.requests++;
        entry.delivery = null;
        entry.lastHeard = System.nanoTime();
        return entry;
    }

    private synchronized void leave(Entry entry, Caller caller) {
        entry.delivery = caller.delivery();
        entry.requests--;
        entry.lastHeard = System.nanoTime();
    }

    private synchronized void checkRunning() throws SQLException {
        if (stopping) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The server is stopping");
        }
    }

    /** Closes a client, if it is still there. */
    public void close(Caller caller, Class<? extends Client> protocol, String id) throws SQLException {
        Entry entry;
        synchronized (this) {
            entry = entries.remove(new Key(caller.userOf(id), protocol, id));
        }
        if (entry != null) {
            entry.client.close();
        }
    }

    /** Fails every request from now on, and lets those that have begun go on. */
    public synchronized void refuseRequests() {
        stopping = true;
    }

    private void expire() {
        long now = System.nanoTime();
        closeAll(entry -> isGone(entry, Duration.ofNanos(now - entry.lastHeard)));
    }

    /** A silent client whose socket is open may only be paused, as in a debugger, and so has the whole idle timeout. */
    private boolean isGone(Entry entry, Duration silence) {
        if (!entry.client.pings()) {
            return entry.requests == 0 && silence.compareTo(idleTimeout) > 0;
        }
        boolean connected = entry.delivery != null && entry.delivery.isSocketOpen();
        return silence.compareTo(connected ? idleTimeout : pingInterval().multipliedBy(PINGS_BEFORE_EXPIRY)) > 0;
    }

    private void closeAll(Predicate<Entry> chosen) {
        List<Entry> removed;
        synchronized (this) {
            removed = entries.values().stream().filter(chosen).toList();
            entries.values().removeIf(chosen);
        }
        for (Entry entry : removed) {
            try {
                entry.client.close();
            } catch (SQLException | RuntimeException e) {
                LOG.error("Could not close a session: {}", Failures.forClient(e).getMessage());
            }
        }
    }

    @Override
    public void close() {
        refuseRequests();
        sweeps.cancel(false);
        sweeper.shutdown();
        closeAll(entry -> true);
    }
}
