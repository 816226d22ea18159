package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.wire.ParameterCodec;
import dev.asterism.jdbc.wire.Wire;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends a batch that is too large for one request in several, which still take effect together or not at all. */
final class BatchParts {
    /** Far below the most that a server takes, since a row may be as small as a byte. */
    private static final int MOST_ROWS = 1 << 20;

    private static final String SAVEPOINT = "SAVEPOINT jdbc_batch";

    /** Sends one part. */
    interface Sender {
        void send(Wire.Execution part) throws SQLException;
    }

    private final RemoteSession session;
    private final String sql;
    private final ExecutionOptions options;
    private final Sender sender;
    private final long start = System.nanoTime();

    BatchParts(RemoteSession session, String sql, ExecutionOptions options, Sender sender) {
        this.session = session;
        this.sql = sql;
        this.options = options;
        this.sender = sender;
    }

    void send(List<List<@Nullable Object>> rows) throws SQLException {
        long bytes = rows.stream().mapToLong(ParameterCodec::mostBytes).sum();
        if (rows.size() <= 1 || (bytes <= room() && rows.size() <= MOST_ROWS)) {
            sender.send(RemoteSession.execution(sql, rows, options));
            return;
        }
        boolean ownTransaction = options.autoCommit() && !session.inTransaction();
        control(ownTransaction ? "BEGIN" : SAVEPOINT);
        try {
            sendInParts(rows);
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            try {
                control(ownTransaction ? "ROLLBACK" : "ROLLBACK TO " + SAVEPOINT);
                if (!ownTransaction) {
                    control("RELEASE " + SAVEPOINT);
                }
            } catch (SQLException alsoFailed) {
                // Half a batch must never be committed, and a session that ends rolls back.
                session.close();
                e.addSuppressed(alsoFailed);
            }
            throw e;
        }
        control(ownTransaction ? "COMMIT" : "RELEASE " + SAVEPOINT);
    }

    private void sendInParts(List<List<@Nullable Object>> rows) throws SQLException {
        long room = room();
        int from = 0;
        while (from < rows.size()) {
            int to = from + 1;
            long bytes = ParameterCodec.mostBytes(rows.get(from));
            while (to < rows.size() && to - from < MOST_ROWS) {
                bytes += ParameterCodec.mostBytes(rows.get(to));
                if (bytes > room) {
                    break;
                }
                to++;
            }
            sender.send(RemoteSession.execution(sql, rows.subList(from, to), options).toBuilder()
                    .setTimeoutMillis(millisLeft())
                    .build());
            from = to;
        }
    }

    /** The bytes that parameters may take, beside the text and the message's own. */
    private long room() {
        return session.maxRequestBytes() * 3L / 4 - ParameterCodec.mostBytes(List.of(sql));
    }

    private long millisLeft() {
        Duration left = options.timeout().minusNanos(System.nanoTime() - start);
        return options.timeout().isZero() ? 0 : Math.max(1, left.toMillis());
    }

    private void control(String statement) throws SQLException {
        session.execute(
                        statement,
                        List.of(),
                        new ExecutionOptions(
                                options.autoCommit(), options.readOnly(), 0, Duration.ZERO, new Cancellation()))
                .close();
    }
}
