package dev.asterism.server.avatica;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.Delivery;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps one connection's writes from running twice. Avatica's driver sends a request again when its reply is lost, and
 * nothing in the request tells that from a deliberate repeat. The socket does: a write is a copy if it equals the
 * connection's last request, and that is still running or its socket has just broken. Threads may share it.
 */
final class ResendGuard {
    /** A test that is asked only of a request that came twice. */
    interface WriteTest {
        boolean isWrite() throws SQLException;
    }

    interface Action<T> {
        T run() throws SQLException;
    }

    /** How a request ended, in words for the client, and at which {@link System#nanoTime}. */
    private record Outcome(String text, long time) {}

    private record Attempt(Delivery delivery, CompletableFuture<Outcome> outcome) {}

    /** By the request's digest: those that were running when the last request arrived, and that one. */
    private final Map<String, Attempt> attempts = new HashMap<>();

    /** Notes a request that changes nothing. Whoever sends it has had the replies before. */
    synchronized void moveOn() {
        attempts.values().removeIf(attempt -> attempt.outcome().isDone());
    }

    /** Runs a request, or fails with {@code 08007} if it is the copy of a write. */
    <T> T run(byte[] request, Delivery delivery, WriteTest test, Action<T> action) throws SQLException {
        String digest = digest(request);
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        Attempt first;
        boolean overlaps;
        synchronized (this) {
            first = attempts.get(digest);
            overlaps = first != null && !first.outcome().isDone();
            moveOn();
            attempts.put(digest, new Attempt(delivery, outcome));
        }
        String text = "it may or may not have taken effect";
        try {
            if (first != null
                    && test.isWrite()
                    && (overlaps
                            || first.delivery().justBroke(first.outcome().join().time()))) {
                // The refusal stands for the first attempt, in case it is lost too.
                text = first.outcome().join().text();
                throw SqlErrors.of(
                        SqlErrors.OUTCOME_UNKNOWN,
                        "This write came again after its socket broke, and was not run a second time; as for the first time, "
                                + text);
            }
            try {
                T result = action.run();
                text = "it succeeded";
                return result;
            } catch (SQLException failure) {
                text = "it failed with " + failure.getSQLState() + ": " + failure.getMessage();
                throw failure;
            }
        } finally {
            outcome.complete(new Outcome(text, System.nanoTime()));
        }
    }

    private static String digest(byte[] request) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(request));
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError("every JVM has SHA-256", impossible);
        }
    }
}
