package dev.asterism.executor.memory;

import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.cache.MemoryPool;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that may be reserved, and the disk to use when they run short. A statement's budget draws on its database's,
 * and that on a pool. Threads may share it.
 */
public final class MemoryBudget {
    /** A state that could spill leaves this share of a limit free, and where less is free takes this share of it. */
    private static final int SHARE = 4;

    /** A state this small is not worth spilling while there is memory for it. */
    private static final long SMALL_BYTES = 1 << 20;

    private final MemoryPool pool;
    private final @Nullable MemoryBudget parent;
    private final long limit;
    private final @Nullable TempSpace temp;
    private final boolean forcesSpill;
    private final AtomicLong used = new AtomicLong();

    /** A budget that stands alone and has no disk, so that what exceeds it fails. */
    public MemoryBudget(long limit) {
        this(new BlockCache(limit).pool(), limit);
    }

    /** A budget in a pool. Its limit may exceed the pool's, which then leaves nothing to the cache. */
    public MemoryBudget(MemoryPool pool, long limit) {
        this(pool, null, limit, null, false);
    }

    private MemoryBudget(
            MemoryPool pool, @Nullable MemoryBudget parent, long limit, @Nullable TempSpace temp, boolean forcesSpill) {
        this.pool = pool;
        this.parent = parent;
        this.limit = limit;
        this.temp = temp;
        this.forcesSpill = forcesSpill;
    }

    /**
     * A budget with a limit of its own, whose reservations also count against this one.
     *
     * @param forceSpill whether operators go to disk even though they have memory
     */
    public MemoryBudget child(long childLimit, TempSpace childTemp, boolean forceSpill) {
        return new MemoryBudget(pool, this, childLimit, childTemp, forceSpill);
    }

    /**
     * A budget for a statement's batches on their way, whose size is not its operators' to choose. It is half of the
     * pool, unless the statement's own limit is more.
     */
    public MemoryBudget forBatches() {
        return parent == null
                ? this
                : new MemoryBudget(pool, parent, Math.max(limit(), pool.capacity() / 2), null, false);
    }

    /** The most that could be reserved if nobody else held any. */
    public long limit() {
        return parent == null ? limit : Math.min(limit, parent.limit());
    }

    public long used() {
        return used.get();
    }

    public boolean forcesSpill() {
        return forcesSpill;
    }

    /** A temporary file, which takes no room until it is written. The caller closes it. */
    public TempFile newTempFile() {
        return new TempFile(temp);
    }

    /** The most that an owner that holds so much should hold, if it could spill instead. */
    long room(long held) {
        long poolLimit = pool.reservable(poolBudget());
        long room = share(poolLimit, poolLimit - pool.reserved() + held);
        for (MemoryBudget level = this; level != null; level = level.parent) {
            room = Math.min(room, share(level.limit, level.limit - level.used() + held));
        }
        return room;
    }

    private static long share(long limit, long available) {
        return Math.max(Math.min(SMALL_BYTES, available / 2), Math.max(available - limit / SHARE, available / SHARE));
    }

    private long poolBudget() {
        return Math.max(pool.capacity(), limit());
    }

    boolean tryTake(long bytes) {
        return tryTake(bytes, poolBudget());
    }

    private boolean tryTake(long bytes, long poolBudget) {
        long before;
        do {
            before = used.get();
            if (bytes > limit - before) {
                return false;
            }
        } while (!used.compareAndSet(before, before + bytes));
        if (parent == null ? pool.tryTake(bytes, poolBudget) : parent.tryTake(bytes, poolBudget)) {
            return true;
        }
        used.addAndGet(-bytes);
        return false;
    }

    void giveBack(long bytes) {
        used.addAndGet(-bytes);
        if (parent == null) {
            pool.giveBack(bytes);
        } else {
            parent.giveBack(bytes);
        }
    }
}
