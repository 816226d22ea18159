package dev.asterism.storage.cache;

/**
 * Bounds the heap that decoded blocks take, and the directories that say where blocks are. Threads may share it, and so
 * may stores.
 *
 * <p>A value lives in a {@link Slot} that its immutable extent owns, so a hit is one field read: no key, hash or lock.
 */
public final class BlockCache {
    /**
     * G1 gives an array of half a region or more whole regions of its own, and does not move it. What it wastes, and the
     * gaps that it leaves, may be as much again, so such a value counts twice. There are about 2,048 regions.
     */
    private static final long UNMOVABLE_BYTES =
            Math.max(512 << 10, Runtime.getRuntime().maxMemory() / 4096);

    /** Directories have a share of their own, since reading a block needs one however short memory is. */
    private static final int DIRECTORY_SHARE = 8;

    private static final long LEAST_DIRECTORY_BYTES = 4 << 20;

    private final MemoryPool pool;
    private final Clock blocks = new Clock(this::roomForBlocks);
    private final Clock directories = new Clock(this::roomForDirectories);

    /** A cache in a new pool of this size. */
    public BlockCache(long capacity) {
        pool = new MemoryPool(capacity, blocks::trim);
    }

    /** The budget that this cache shares with everything that is reserved. */
    public MemoryPool pool() {
        return pool;
    }

    /** Fills a slot and returns its value, which is another thread's if that came first. */
    public <T> T put(Slot<T> slot, T value, long valueBytes) {
        return blocks.put(slot, value, valueBytes < UNMOVABLE_BYTES ? valueBytes : 2 * valueBytes);
    }

    public void evict(Slot<?> slot) {
        blocks.evict(slot);
    }

    public <T> T putDirectory(Slot<T> slot, T value, long valueBytes) {
        return directories.put(slot, value, valueBytes);
    }

    public void evictDirectory(Slot<?> slot) {
        directories.evict(slot);
    }

    /** Whether a block of this size would displace no other. */
    public boolean hasRoomFor(long valueBytes) {
        return blocks.hasRoomFor(valueBytes);
    }

    /** What the blocks take. */
    public long bytes() {
        return blocks.bytes();
    }

    public long directoryBytes() {
        return directories.bytes();
    }

    private long roomForBlocks() {
        return Math.max(0, pool.leftForCache() - Math.min(directories.bytes(), pool.capacity() / DIRECTORY_SHARE));
    }

    private long roomForDirectories() {
        return Math.max(LEAST_DIRECTORY_BYTES, pool.capacity() / DIRECTORY_SHARE);
    }
}
