package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.Session;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Pings for a session while its program can still reach it, so that the server expires only the sessions of clients
 * that are gone. One daemon thread serves all sessions, and ends when there are none.
 */
final class Heartbeat {
    private static final Duration PING_TIMEOUT = Duration.ofSeconds(5);
    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private final WeakReference<Session> session;
    private final Future<?> beats;

    Heartbeat(Session session, Duration period) {
        this.session = new WeakReference<>(session);
        this.beats =
                TIMER.scheduleWithFixedDelay(this::beat, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> {
            Thread thread = new Thread(task, "asterism-heartbeat");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(10, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }

    private void beat() {
        Session alive = session.get();
        if (alive == null) {
            stop();
        } else {
            alive.isValid(PING_TIMEOUT);
        }
    }

    void stop() {
        beats.cancel(false);
    }
}
