package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.Cancellation;
import org.jspecify.annotations.Nullable;

/** Takes a cancel from another thread to the statement that runs, or to the next of those that were sent with it. */
final class Canceller {
    private boolean atWork;
    private boolean requested;
    private @Nullable Cancellation running;

    /** A cancel that comes while the connection waits for its client is too late, and does nothing. */
    synchronized void setAtWork(boolean now) {
        atWork = now;
        if (!now) {
            requested = false;
            running = null;
        }
    }

    synchronized boolean isAtWork() {
        return atWork;
    }

    synchronized void watch(Cancellation statement) {
        running = statement;
        if (requested) {
            statement.cancel();
        }
    }

    synchronized void cancel() {
        requested = atWork;
        if (running != null) {
            running.cancel();
        }
    }
}
