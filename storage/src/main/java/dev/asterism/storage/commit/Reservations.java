package dev.asterism.storage.commit;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;

/**
 * The tables that are held for a transaction which kept losing to others. Without this, a long statement would never
 * commit beside a stream of short ones. Guarded by the commit lock, which a wait lets go of.
 */
final class Reservations {
    private static final long CANCEL_CHECK_MILLIS = 10;

    private final Object order;
    private final Set<Long> held = new HashSet<>();

    Reservations(Object order) {
        this.order = order;
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** Returns once none of the tables is held. An interrupt is kept for later. */
    void awaitFree(Set<Long> tableIds, Runnable checkCancelled) {
        boolean interrupted = false;
        try {
            while (!Collections.disjoint(held, tableIds)) {
                checkCancelled.run();
                try {
                    order.wait(CANCEL_CHECK_MILLIS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void hold(Set<Long> tableIds) {
        held.addAll(tableIds);
    }

    void release(Set<Long> tableIds) {
        held.removeAll(tableIds);
        order.notifyAll();
    }
}
