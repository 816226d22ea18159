package dev.asterism.storage.commit;

import dev.asterism.storage.table.DatabaseState;
import java.util.concurrent.atomic.AtomicInteger;

/** A committed state with its place in the order of commits. Its files stay while it is pinned. */
public final class Version {
    private final long number;
    private final DatabaseState state;
    private final Relocations relocations;
    /** Being the current version counts as a pin, so a count that reaches zero stays there. */
    private final AtomicInteger pins = new AtomicInteger(1);

    Version(long number, DatabaseState state, Relocations relocations) {
        this.number = number;
        this.state = state;
        this.relocations = relocations;
    }

    public DatabaseState state() {
        return state;
    }

    long number() {
        return number;
    }

    Relocations relocations() {
        return relocations;
    }

    boolean tryPin() {
        return pins.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    /** Returns whether that was the last pin. */
    boolean unpin() {
        return pins.decrementAndGet() == 0;
    }
}
