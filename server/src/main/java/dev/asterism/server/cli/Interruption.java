package dev.asterism.server.cli;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Runs work that Ctrl-C cancels. The process then waits a moment for the work to clear up, here and on a server. */
final class Interruption {
    private static final long GRACE_SECONDS = 5;

    interface Work<T> {
        T run() throws SQLException, IOException;
    }

    interface Cancel {
        void run() throws SQLException;
    }

    private Interruption() {}

    static <T> T guard(Cancel cancel, Work<T> work) throws SQLException, IOException {
        CountDownLatch over = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            try {
                cancel.run();
                over.await(GRACE_SECONDS, TimeUnit.SECONDS);
            } catch (SQLException | InterruptedException e) {
                // The process is ending either way.
            }
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            return work.run();
        } finally {
            over.countDown();
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException e) {
                // It is running.
            }
        }
    }
}
