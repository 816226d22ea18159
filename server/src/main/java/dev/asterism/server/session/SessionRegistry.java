package dev.asterism.server.session;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds clients by their ids, limits their number, and closes those that have gone silent. */
public final class SessionRegistry implements AutoCloseable {
    public static final int MAX_SESSIONS = 1000;
    private static final Logger LOG = LoggerFactory.getLogger(SessionRegistry.class);
    private static final int SWEEPS_PER_TIMEOUT = 10;

    /** Work on a value that may fail as SQL does. */
    public interface Work<A, T> {
        T apply(A argument) throws SQLException;
    }

    /** Each protocol has its own ids, so one cannot name the other's sessions. */
    private record Key(Class<? extends Client> protocol, String id) {}

    private static final class Entry {
        private final Client client;
        private long lastHeard = System.nanoTime();
        private int requests;

        Entry(Client client) {
            this.client = client;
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
        long period = Math.max(1, idleTimeout.toMillis() / SWEEPS_PER_TIMEOUT);
        this.sweeps = sweeper.scheduleWithFixedDelay(this::expire, period, period, TimeUnit.MILLISECONDS);
    }

    public Duration idleTimeout() {
        return idleTimeout;
    }

    /** Opens a session, and registers the client that is made for it. */
    public void open(String id, Map<String, String> settings, Work<Session, Client> makeClient) throws SQLException {
        Session session = database.openSession(settings);
        try {
            register(id, makeClient.apply(session));
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private synchronized void register(String id, Client client) throws SQLException {
        checkRunning();
        if (entries.size() >= MAX_SESSIONS) {
            throw SqlErrors.of(
                    SqlErrors.TOO_MANY_CONNECTIONS, "The server already has " + MAX_SESSIONS + " connections");
        }
        if (entries.putIfAbsent(new Key(client.getClass(), id), new Entry(client)) != null) {
            throw SqlErrors.of(SqlErrors.CONNECTION_REJECTED, "A connection with this id is already open");
        }
    }

    /** Serves one request of a client. */
    public <C extends Client, T> T serve(Class<C> protocol, String id, Work<C, T> work) throws SQLException {
        Entry entry = enter(new Key(protocol, id));
        try {
            return work.apply(protocol.cast(entry.client));
        } finally {
            leave(entry);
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
        entry.lastHeard = System.nanoTime();
        return entry;
    }

    private synchronized void leave(Entry entry) {
        entry.requests--;
        entry.lastHeard = System.nanoTime();
    }

    private void checkRunning() throws SQLException {
        if (stopping) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The server is stopping");
        }
    }

    /** Closes a client, if it is still there. */
    public void close(Class<? extends Client> protocol, String id) throws SQLException {
        Entry entry;
        synchronized (this) {
            entry = entries.remove(new Key(protocol, id));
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
        closeAll(entry ->
                now - entry.lastHeard > idleTimeout.toNanos() && (entry.requests == 0 || entry.client.pings()));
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
