package dev.asterism.engine.activity;

import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets large statements start in the order of their arrival, up to the limit of running ones. How those share the cores is
 * left to the {@link dev.asterism.executor.schedule.Scheduler}.
 */
final class Admission {
    /** How often a waiting statement looks at its cancel flag and its timeout. */
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** One statement's place. */
    static final class Ticket {
        private final Thread waiter = Thread.currentThread();
        private volatile boolean admitted;
    }

    private final LoadLimits limits;
    private final ArrayDeque<Ticket> queue = new ArrayDeque<>();
    private final Set<Ticket> running = new HashSet<>();

    Admission(LoadLimits limits) {
        this.limits = limits;
    }

    boolean isLimited() {
        return limits.runningQueries() != Integer.MAX_VALUE;
    }

    /** Waits for a place. Throws {@code 53000} if the queue is full, and {@code 57014} if the statement must stop. */
    Ticket enter(CancelFlag cancel) {
        Ticket ticket = enqueue();
        try {
            while (!ticket.admitted) {
                cancel.check();
                LockSupport.parkNanos(POLL_NANOS);
            }
            return ticket;
        } catch (RuntimeException | Error stopped) {
            abandon(ticket);
            throw stopped;
        }
    }

    /** Goes on after a wait for the client. It never queues: finishing is how a statement frees what it holds. */
    synchronized void reenter(Ticket ticket) {
        running.add(ticket);
    }

    synchronized void leave(Ticket ticket) {
        running.remove(ticket);
        admitWaiting();
    }

    private synchronized void abandon(Ticket ticket) {
        queue.remove(ticket);
        leave(ticket);
    }

    private synchronized Ticket enqueue() {
        Ticket ticket = new Ticket();
        queue.add(ticket);
        admitWaiting();
        if (!ticket.admitted && queue.size() > limits.queuedQueries()) {
            queue.removeLast();
            throw new AsterismException(
                    SqlState.SERVER_BUSY,
                    "the server is busy: %d queries are running and its queue of %d is full; try again later"
                            .formatted(running.size(), limits.queuedQueries()));
        }
        return ticket;
    }

    private synchronized void admitWaiting() {
        while (!queue.isEmpty() && running.size() < limits.runningQueries()) {
            Ticket next = queue.remove();
            next.admitted = true;
            running.add(next);
            if (!next.waiter.equals(Thread.currentThread())) {
                LockSupport.unpark(next.waiter);
            }
        }
    }
}
