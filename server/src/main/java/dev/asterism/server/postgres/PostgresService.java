package dev.asterism.server.postgres;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.engine.session.PostgresqlSession;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.security.Users;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.RequestRoom;
import dev.asterism.server.session.SessionRegistry;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this protocol's connections share: the users, the limits, and the list in which a cancel finds its session. */
public final class PostgresService implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresService.class);
    private static final Duration LOGIN_TIME = Duration.ofSeconds(60);

    private final SessionRegistry sessions;
    private final @Nullable Users users;
    private final RequestRoom room;
    private final Duration idleTimeout;

    /** By the number of their sessions, which is the process id that a client is told. */
    private final Map<Integer, Conversation> conversations = new ConcurrentHashMap<>();

    private volatile boolean stopping;

    public PostgresService(SessionRegistry sessions, @Nullable Users users, RequestRoom room, Duration idleTimeout) {
        this.sessions = sessions;
        this.users = users;
        this.room = room;
        this.idleTimeout = idleTimeout;
    }

    /** Serves a socket until it is done. Returns true if it is to start again inside TLS. */
    boolean serve(ClientSocket socket, boolean needsTls) {
        MessageReader in = new MessageReader(socket);
        MessageWriter out = new MessageWriter(socket);
        try {
            try {
                return serve(socket, in, out, needsTls);
            } catch (Hangup hangup) {
                new Replies(out).fatal(hangup.reason());
            } catch (SQLException | RuntimeException | VirtualMachineError failure) {
                new Replies(out).fatal(Failures.forClient(failure));
            }
        } catch (IOException gone) {
            LOG.debug("Lost a client", gone);
        }
        return false;
    }

    private boolean serve(ClientSocket socket, MessageReader in, MessageWriter out, boolean needsTls)
            throws IOException, SQLException {
        long deadline = System.nanoTime() + LOGIN_TIME.toNanos();
        socket.waitWith(waited -> {
            if (System.nanoTime() - deadline > 0) {
                throw new Hangup(SqlErrors.CANCELLED, "the login took too long");
            }
        });
        Handshake handshake = new Handshake(in, out, needsTls);
        Handshake.Request request = handshake.read();
        if (request instanceof Handshake.Cancel cancel) {
            Optional.ofNullable(conversations.get(cancel.processId())).ifPresent(found -> found.cancel(cancel.key()));
        } else if (request instanceof Handshake.Startup startup) {
            Login login = new Authentication(in, out, socket.address()).logIn(users, startup.user());
            startup.requireOurDatabase();
            try (EngineSession session =
                    sessions.openUnlisted(login, socket.address(), PostgresqlSession.asOptions(startup.settings()))) {
                converse(new Conversation(socket, in, out, new PostgresqlSession(session), this));
            }
        }
        return request instanceof Handshake.Tls;
    }

    private void converse(Conversation conversation) throws IOException, SQLException {
        conversations.put(conversation.processId(), conversation);
        try {
            conversation.run();
        } finally {
            conversations.remove(conversation.processId());
            synchronized (this) {
                notifyAll();
            }
        }
    }

    RequestRoom room() {
        return room;
    }

    Duration idleTimeout() {
        return idleTimeout;
    }

    void requireRunning() throws Hangup {
        if (stopping) {
            throw new Hangup(States.SHUTDOWN, "the server is stopping");
        }
    }

    /** Ends the statements whose clients have gone. */
    public void endVanished() {
        conversations.values().stream().filter(Conversation::hasVanished).forEach(Conversation::abort);
    }

    /** Has each connection end once it has answered what it began. */
    public void refuseRequests() {
        stopping = true;
    }

    /** Waits until no connection is at work, or until a {@link System#nanoTime}. */
    public synchronized void awaitAnswers(long deadline) throws InterruptedException {
        long left = deadline - System.nanoTime();
        while (left > 0 && conversations.values().stream().anyMatch(Conversation::isAtWork)) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
            left = deadline - System.nanoTime();
        }
    }

    /** Cancels what still runs, and rolls back. */
    @Override
    public void close() {
        refuseRequests();
        conversations.values().forEach(Conversation::abort);
    }
}
