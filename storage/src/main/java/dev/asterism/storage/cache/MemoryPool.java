package dev.asterism.storage.cache;

import java.util.concurrent.atomic.AtomicLong;

/**
 * One budget of heap, for cached blocks and for everything that is reserved. The cache has whatever is not reserved, and
 * gives way at once. Threads may share it.
 */
public final class MemoryPool {
    /** Files on the heap and committed rows never squeeze running statements below this share of the budget. */
    private static final int GUARANTEED_SHARE = 4;

    private final long capacity;
    private final Runnable trimCache;
    private final AtomicLong reserved = new AtomicLong();
    private final AtomicLong buffered = new AtomicLong();
    private final AtomicLong stored = new AtomicLong();
    private final AtomicLong committed = new AtomicLong();

    MemoryPool(long capacity, Runnable trimCache) {
        this.capacity = capacity;
        this.trimCache = trimCache;
    }

    public long capacity() {
        return capacity;
    }

    public long reserved() {
        return reserved.get();
    }

    /** The most that may be reserved by those who take the budget to be of the given size. */
    public long reservable(long budget) {
        return Math.max(budget - stored.get() - committed.get(), budget / GUARANTEED_SHARE);
    }

    /** Reserves bytes, unless the total would exceed what is {@link #reservable}. */
    public boolean tryTake(long bytes, long budget) {
        long ceiling = reservable(budget);
        long before;
        do {
            before = reserved.get();
            if (bytes > ceiling - before) {
                return false;
            }
        } while (!reserved.compareAndSet(before, before + bytes));
        trimCache.run();
        return true;
    }

    /** Reserves more or less for writers' bounded buffers, whose work must go on. Statements spill sooner for it. */
    public void changeBuffers(long bytes) {
        buffered.addAndGet(bytes);
        reserved.addAndGet(bytes);
        trimCache.run();
    }

    /** The part of what is reserved that is writers' buffers. */
    public long buffered() {
        return buffered.get();
    }

    /** Whether so much is reserved that whoever can do with less should. */
    public boolean isShort() {
        long limit = reservable(capacity);
        return reserved.get() > limit - limit / GUARANTEED_SHARE;
    }

    public void giveBack(long bytes) {
        reserved.addAndGet(-bytes);
    }

    /** Counts more bytes of files that live on the heap, unless they would exceed a limit together. */
    public boolean tryStore(long bytes, long limit) {
        if (stored.addAndGet(bytes) > limit) {
            stored.addAndGet(-bytes);
            return false;
        }
        trimCache.run();
        return true;
    }

    public void unstore(long bytes) {
        stored.addAndGet(-bytes);
    }

    public long stored() {
        return stored.get();
    }

    /** Counts more or less of what commits leave on the heap: tails, delete markers and position maps. */
    public void changeCommitted(long bytes) {
        committed.addAndGet(bytes);
        trimCache.run();
    }

    public long committed() {
        return committed.get();
    }

    long leftForCache() {
        return Math.max(0, capacity - reserved.get() - stored.get() - committed.get());
    }
}
