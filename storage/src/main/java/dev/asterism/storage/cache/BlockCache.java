package dev.asterism.storage.cache;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the heap that decoded blocks take. Threads may share it, and so may stores.
 *
 * <p>A block lives in a {@link Slot} that its immutable extent owns, so a hit is one field read: no key, hash or lock.
 * When the cache is full, a clock sweep empties the slots that were not read since it last passed them.
 */
public final class BlockCache {
    /**
     * G1 gives an array of half a region or more whole regions of its own, and does not move it. What it wastes, and the
     * gaps that it leaves, may be as much again, so such a value counts twice. There are about 2,048 regions.
     */
    private static final long UNMOVABLE_BYTES =
            Math.max(512 << 10, Runtime.getRuntime().maxMemory() / 4096);

    private final MemoryPool pool;
    private final Set<Slot<?>> clock = new LinkedHashSet<>();
    private volatile long bytes;

    /** A cache in a new pool of this size. */
    public BlockCache(long capacity) {
        pool = new MemoryPool(capacity, this::trim);
    }

    /** The budget that this cache shares with everything that is reserved. */
    public MemoryPool pool() {
        return pool;
    }

    /** The place of one value, which may be emptied at any time. */
    public static final class Slot<T> {
        private volatile @Nullable T value;
        // Written without a lock: a lost update only makes the sweep a little less fair.
        private boolean used;
        private long bytes;

        public @Nullable T get() {
            T held = value;
            if (held != null && !used) {
                used = true;
            }
            return held;
        }
    }

    /** Fills a slot and returns its value, which is another thread's if that came first. */
    public synchronized <T> T put(Slot<T> slot, T value, long valueBytes) {
        T held = slot.value;
        if (held != null) {
            return held;
        }
        long charge = valueBytes < UNMOVABLE_BYTES ? valueBytes : 2 * valueBytes;
        if (charge <= pool.leftForCache()) {
            makeRoom(charge);
            slot.value = value;
            slot.used = false;
            slot.bytes = charge;
            setBytes(bytes + charge);
            clock.add(slot);
        }
        return value;
    }

    public synchronized void evict(Slot<?> slot) {
        if (clock.remove(slot)) {
            slot.value = null;
            setBytes(bytes - slot.bytes);
        }
    }

    /** Whether a value of this size would displace no other. */
    public boolean hasRoomFor(long valueBytes) {
        return bytes + valueBytes <= pool.leftForCache();
    }

    public long bytes() {
        return bytes;
    }

    private void setBytes(long total) {
        bytes = total;
    }

    private void trim() {
        if (bytes > pool.leftForCache()) {
            makeRoom(0);
        }
    }

    private synchronized void makeRoom(long needed) {
        int secondChances = clock.size();
        while (bytes + needed > pool.leftForCache() && !clock.isEmpty()) {
            Slot<?> oldest = clock.iterator().next();
            if (oldest.used && secondChances-- > 0) {
                oldest.used = false;
                clock.remove(oldest);
                clock.add(oldest);
            } else {
                evict(oldest);
            }
        }
    }
}
