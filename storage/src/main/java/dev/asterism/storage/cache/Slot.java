package dev.asterism.storage.cache;

import org.jspecify.annotations.Nullable;

/** The place of one value in the {@link BlockCache}, which may empty it at any time. */
public class Slot<T> {
    volatile @Nullable T value;
    // Written without a lock: a lost update only makes the sweep a little less fair.
    boolean used;
    long bytes;

    public final @Nullable T get() {
        T held = value;
        if (held != null && !used) {
            used = true;
        }
        return held;
    }

    /** Runs when the cache has let go of the value. */
    protected void emptied() {}
}
