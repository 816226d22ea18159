package dev.asterism.server.postgres;

import dev.asterism.engine.session.PostgresqlSession;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.RequestRoom;
import java.io.IOException;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One logged-in connection: takes its messages in turn, and after an error passes over those that were sent with it. */
final class Conversation {
    private static final Logger LOG = LoggerFactory.getLogger(Conversation.class);
    private static final SecureRandom RANDOM = new SecureRandom();

    private final ClientSocket socket;
    private final MessageReader in;
    private final MessageWriter out;
    private final Replies replies;
    private final PostgresqlSession session;
    private final PostgresService service;
    private final Transaction transaction;
    private final Queries queries;
    private final Canceller canceller = new Canceller();
    private final int cancelKey = RANDOM.nextInt();
    private Map<String, String> reported = Map.of();
    private boolean skipsToSync;

    /** The bytes that the message at hand holds of the room for large ones. */
    private int held;

    Conversation(
            ClientSocket socket,
            MessageReader in,
            MessageWriter out,
            PostgresqlSession session,
            PostgresService service) {
        this.socket = socket;
        this.in = in;
        this.out = out;
        this.replies = new Replies(out);
        this.session = session;
        this.service = service;
        this.transaction = new Transaction(session.engine(), replies);
        this.queries = new Queries(
                session, transaction, canceller, in, replies, service.room().maxBytes());
    }

    /** Returns when the client says goodbye. */
    void run() throws IOException, SQLException {
        socket.waitWith(this::checkPatience);
        out.begin('K').int32(processId()).int32(cancelKey).end();
        ready();
        for (char type = in.next(); type != 'X'; type = in.next()) {
            if (!skipsToSync || type == 'S') {
                answer(type);
            }
        }
    }

    private void answer(char type) throws IOException, SQLException {
        if (!canceller.isAtWork()) {
            requireAlive();
        }
        canceller.setAtWork(true);
        boolean endsRound = type == 'Q' || type == 'S' || type == 'F';
        try {
            dispatch(type);
            if (endsRound) {
                queries.endRound();
            }
        } catch (SQLException | RuntimeException | VirtualMachineError failure) {
            fail(Failures.forClient(failure));
            skipsToSync = true;
        } finally {
            if (held > 0) {
                service.room().giveBack(held);
                held = 0;
            }
        }
        if (endsRound) {
            ready();
        }
    }

    private void dispatch(char type) throws IOException, SQLException {
        queries.forgetSource();
        switch (type) {
            case 'Q' -> queries.simple(body());
            case 'P' -> queries.parse(body());
            case 'B' -> queries.bind(body());
            case 'D' -> queries.describe(body());
            case 'E' -> queries.execute(body());
            case 'C' -> queries.close(body());
            case 'S' -> body().end();
            case 'H' -> out.flush();
            case 'F' -> throw SqlErrors.unsupported("a call of a function by its id, as for large objects,");
            // These belong to a COPY that has failed.
            case 'd', 'c', 'f' -> canceller.setAtWork(false);
            default -> throw new Hangup(States.violation("there is no message of type " + (int) type));
        }
    }

    private Message body() throws IOException, SQLException {
        RequestRoom room = service.room();
        in.requireAtMost(room.maxBytes());
        if (in.unread() > RequestRoom.SMALL_BYTES) {
            if (!room.take(in.unread())) {
                throw SqlErrors.of(SqlErrors.LIMIT_EXCEEDED, RequestRoom.BUSY);
            }
            held = in.unread();
        }
        return in.body(room.maxBytes());
    }

    private void fail(SQLException failure) throws IOException, SQLException {
        if (!session.engine().isValid(Duration.ZERO)) {
            requireAlive();
        }
        replies.error(failure, queries.source().positionOf(failure));
        out.flush();
        transaction.fail();
        queries.endRound();
    }

    private void ready() throws IOException {
        skipsToSync = false;
        Map<String, String> settings = session.reportedSettings();
        if (!settings.equals(reported)) {
            for (Map.Entry<String, String> setting : settings.entrySet()) {
                if (!setting.getValue().equals(reported.get(setting.getKey()))) {
                    out.begin('S')
                            .string(setting.getKey())
                            .string(setting.getValue())
                            .end();
                }
            }
            reported = settings;
        }
        out.begin('Z').int8(transaction.status()).end();
        canceller.setAtWork(false);
        out.flush();
        service.requireRunning();
    }

    private void checkPatience(Duration waited) throws Hangup {
        if (!canceller.isAtWork() || !session.engine().isValid(Duration.ZERO)) {
            requireAlive();
        }
        if (waited.compareTo(held > 0 && in.unread() > 0 ? RequestRoom.PATIENCE : service.idleTimeout()) >= 0) {
            throw new Hangup(
                    States.IDLE_SESSION,
                    "the connection was ended: it was silent for %d s".formatted(waited.toSeconds()));
        }
    }

    private void requireAlive() throws Hangup {
        service.requireRunning();
        try {
            session.requireOpen();
        } catch (SQLException ended) {
            throw new Hangup(ended);
        }
    }

    // Other threads call the rest.

    int processId() {
        return (int) session.engine().id();
    }

    void cancel(int key) {
        if (key == cancelKey) {
            canceller.cancel();
        }
    }

    boolean isAtWork() {
        return canceller.isAtWork();
    }

    boolean hasVanished() {
        return isAtWork() && socket.hasVanished();
    }

    void abort() {
        try {
            session.engine().close();
        } catch (SQLException e) {
            LOG.error("Could not close a session: {}", e.getMessage());
        }
    }
}
