package dev.asterism.executor.memory;

import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.cache.MemoryPool;
import java.util.StringJoiner;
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
    private final Reclaimer reclaimer;
    private final Scope scope;
    private final @Nullable MemoryBudget parent;
    private final long limit;
    private final @Nullable TempSpace temp;
    private final boolean forcesSpill;
    private final AtomicLong used = new AtomicLong();

    /** Whose limit a budget has. */
    private enum Scope {
        SHARED,
        STATEMENT,
        BATCHES
    }

    /** A budget that stands alone and has no disk, so that what exceeds it fails. */
    public MemoryBudget(long limit) {
        this(new BlockCache(limit).pool(), limit);
    }

    /** A budget in a pool. Its limit may exceed the pool's, which then leaves nothing to the cache. */
    public MemoryBudget(MemoryPool pool, long limit) {
        this(pool, limit, Reclaimer.NONE);
    }

    public MemoryBudget(MemoryPool pool, long limit, Reclaimer reclaimer) {
        this(pool, reclaimer, Scope.SHARED, null, limit, null, false);
    }

    private MemoryBudget(
            MemoryPool pool,
            Reclaimer reclaimer,
            Scope scope,
            @Nullable MemoryBudget parent,
            long limit,
            @Nullable TempSpace temp,
            boolean forcesSpill) {
        this.pool = pool;
        this.reclaimer = reclaimer;
        this.scope = scope;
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
        Scope childScope = childLimit >= limit || childLimit == pool.capacity() ? Scope.SHARED : Scope.STATEMENT;
        return new MemoryBudget(pool, reclaimer, childScope, this, childLimit, childTemp, forceSpill);
    }

    /**
     * A budget for a statement's batches on their way, whose size is not its operators' to choose. It is half of the
     * pool, unless the statement's own limit is more.
     */
    public MemoryBudget forBatches() {
        long half = pool.capacity() / 2;
        return parent == null
                ? this
                : new MemoryBudget(
                        pool,
                        reclaimer,
                        limit() >= half ? scope : Scope.BATCHES,
                        parent,
                        Math.max(limit(), half),
                        null,
                        false);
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
        return tryTake(bytes, poolBudget(), 0);
    }

    /** For bytes that were just refused: takes them, if waiting results can give them up. */
    boolean tryTakeReclaimed(long bytes) {
        if (exceedsOwnLimit(bytes) || bytes > poolBudget() - used()) {
            return false;
        }
        long overdraft = reclaimer.overdraft();
        if (overdraft > 0) {
            return tryTake(bytes, poolBudget(), overdraft);
        }
        long since = System.nanoTime();
        while (reclaimer.reclaim(since)) {
            if (tryTake(bytes)) {
                return true;
            }
        }
        return tryTake(bytes);
    }

    private boolean tryTake(long bytes, long poolBudget, long overdraft) {
        long before;
        do {
            before = used.get();
            if (bytes - overdraft > limit - before) {
                return false;
            }
        } while (!used.compareAndSet(before, before + bytes));
        if (parent == null
                ? pool.tryTake(bytes, poolBudget + overdraft)
                : parent.tryTake(bytes, poolBudget, overdraft)) {
            return true;
        }
        used.addAndGet(-bytes);
        return false;
    }

    private boolean exceedsOwnLimit(long bytes) {
        return scope != Scope.SHARED && bytes > limit - used();
    }

    /** Which limit refused so many bytes, and what would help. It follows the name of who needs them. */
    String shortage(long bytes) {
        if (!exceedsOwnLimit(bytes)) {
            return sharedShortage(bytes);
        }
        return scope == Scope.STATEMENT
                ? "needs more than the statement's memory_limit of %s; raise memory_limit"
                        .formatted(Reservation.size(limit))
                : "needs more than the %s that a statement's rows on their way may take; select fewer or shorter columns, or raise memory_limit above that"
                        .formatted(Reservation.size(limit));
    }

    private String sharedShortage(long bytes) {
        long whole = poolBudget();
        String raise = "raise the heap (-Xmx), and a server's --memory if it has one";
        if (bytes > whole - used()) {
            return "needs more than the whole shared budget of %s; %s".formatted(Reservation.size(whole), raise);
        }
        long idle = reclaimer.idleBytes();
        long writers = pool.buffered();
        long stored = whole - pool.reservable(whole);
        long others = Math.max(0, pool.reserved() - used() - idle - writers);
        StringJoiner holders = new StringJoiner(", ");
        addHolder(holders, "this statement", used());
        addHolder(holders, "other statements and open transactions", others);
        addHolder(holders, "unread results", idle);
        addHolder(holders, "rows being stored", writers);
        addHolder(holders, "recent commits and mem: databases", stored);
        long most = Math.max(Math.max(idle, stored), Math.max(others, writers));
        String advice = most == idle
                ? "close unread results"
                : most == stored ? "run CHECKPOINT, drop mem: tables" : "try again when the others have ended";
        return "needs %s more of the shared budget of %s, which is held by %s; %s, or %s"
                .formatted(Reservation.size(bytes), Reservation.size(whole), holders, advice, raise);
    }

    private static void addHolder(StringJoiner holders, String name, long bytes) {
        if (bytes > 0) {
            holders.add(name + " (" + Reservation.size(bytes) + ")");
        }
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
