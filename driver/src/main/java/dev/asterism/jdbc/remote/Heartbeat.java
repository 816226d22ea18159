package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.Session;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Pings for a session while its program can still reach it, so that the server expires only the sessions of clients
 * that are gone. Its daemon threads serve all sessions, and end when there are none.
 */
final class Heartbeat {
    private static final Duration PING_TIMEOUT = Duration.ofSeconds(5);
    private static final ThreadFactory THREADS = task -> {
        Thread thread = new Thread(task, "asterism-heartbeat");
        thread.setDaemon(true);
        return thread;
    };
    private static final ScheduledThreadPoolExecutor TIMER = timer();
    /** Apart from the timer, so that a server that does not answer delays no ping to another. */
    private static final Executor SENDERS = Executors.newCachedThreadPool(THREADS);

    private final WeakReference<Session> session;
    private final AtomicBoolean waiting = new AtomicBoolean();
    private final Future<?> beats;

    Heartbeat(Session session, Duration period) {
        this.session = new WeakReference<>(session);
        this.beats =
                TIMER.scheduleWithFixedDelay(this::beat, period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, THREADS);
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(10, TimeUnit.SECONDS);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }

    private void beat() {
        Session alive = session.get();
        if (alive == null) {
            stop();
        } else if (waiting.compareAndSet(false, true)) {
            SENDERS.execute(() -> {
                try {
                    alive.isValid(PING_TIMEOUT);
                } finally {
                    waiting.set(false);
                }
            });
        }
    }

    void stop() {
        beats.cancel(false);
    }
}
