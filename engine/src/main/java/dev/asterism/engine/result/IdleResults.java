package dev.asterism.engine.result;

import dev.asterism.engine.result.WaitingRows.Relief;
import dev.asterism.executor.memory.Reclaimer;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.cache.MemoryPool;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * The open results that hold memory of one pool, from which running statements get it back. The result that has lain
 * unread the longest goes to disk first. Threads may share it.
 */
public final class IdleResults implements Reclaimer {
    /** Waiting results may keep this share of the budget. */
    private static final int SHARE = 4;

    /** Finishing a result that holds less is worth it only as the alternative to closing it. */
    private static final long WORTH_FINISHING_BYTES = 1 << 20;

    /** A result that was read more recently than this is in use, and is never closed. */
    private static final Duration ABANDONED_AFTER = Duration.ofSeconds(2);

    /** A statement waits at most this long for results that are too fresh to close, or that others are relieving. */
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    private static final Duration POLL = Duration.ofMillis(10);
    private static final long OVERDRAFT_BYTES = 8 << 20;

    private final MemoryPool pool;
    private final Set<WaitingRows> results = ConcurrentHashMap.newKeySet();
    private final Set<Thread> relieving = ConcurrentHashMap.newKeySet();

    private record Idle(WaitingRows rows, long since, long bytes) {}

    public IdleResults(MemoryPool pool) {
        this.pool = pool;
    }

    void add(WaitingRows rows) {
        results.add(rows);
    }

    void remove(WaitingRows rows) {
        results.remove(rows);
    }

    /** Whether waiting results hold more than their share. */
    public boolean holdTooMuch() {
        return pool.reserved() > share() && idleBytes() > share();
    }

    /** Moves results to disk until they keep to their share, as far as that loses none. */
    public void makeRoom(CancelFlag cancel) {
        for (Relief relief : List.of(Relief.PARK, Relief.FINISH)) {
            List<Idle> idle = oldestFirst();
            long excess = idle.stream().mapToLong(Idle::bytes).sum() - share();
            for (Idle each : idle) {
                if (excess > 0 && isWorthwhile(relief, each) && relieve(each, relief)) {
                    excess -= each.bytes() - each.rows().heldBytes();
                    cancel.check();
                }
            }
        }
    }

    @Override
    public boolean reclaim(long since) {
        List<Idle> idle = oldestFirst();
        for (Relief relief : List.of(Relief.PARK, Relief.FINISH)) {
            for (Idle each : idle) {
                if (isWorthwhile(relief, each) && relieve(each, relief)) {
                    return true;
                }
            }
        }
        if (idleBytes() <= share()) {
            return false;
        }
        for (Idle each : largestBeyondShare()) {
            if (System.nanoTime() - each.since() > ABANDONED_AFTER.toNanos()
                    && (relieve(each, Relief.FINISH) || relieve(each, Relief.EVICT))) {
                return true;
            }
        }
        LockSupport.parkNanos(POLL.toNanos());
        return System.nanoTime() - since < PATIENCE.toNanos();
    }

    @Override
    public long idleBytes() {
        return results.stream()
                .filter(rows -> !rows.isBeingRead())
                .mapToLong(WaitingRows::heldBytes)
                .sum();
    }

    @Override
    public long overdraft() {
        return relieving.contains(Thread.currentThread()) ? OVERDRAFT_BYTES : 0;
    }

    private static boolean isWorthwhile(Relief relief, Idle result) {
        return result.bytes() >= (relief == Relief.PARK ? 1 : WORTH_FINISHING_BYTES);
    }

    private boolean relieve(Idle result, Relief relief) {
        relieving.add(Thread.currentThread());
        try {
            return result.rows().relieve(relief);
        } finally {
            relieving.remove(Thread.currentThread());
        }
    }

    /** The fewest results without which the others would keep to their share. Only these may be closed. */
    private List<Idle> largestBeyondShare() {
        List<Idle> bySize = oldestFirst().stream()
                .sorted(Comparator.comparingLong(Idle::bytes).reversed())
                .toList();
        long excess = bySize.stream().mapToLong(Idle::bytes).sum() - share();
        int count = 0;
        while (excess > 0) {
            excess -= bySize.get(count++).bytes();
        }
        return bySize.subList(0, count);
    }

    private List<Idle> oldestFirst() {
        return results.stream()
                .filter(rows -> !rows.isBeingRead())
                .map(rows -> new Idle(rows, rows.lastRead(), rows.heldBytes()))
                .sorted(Comparator.comparingLong(Idle::since))
                .toList();
    }

    private long share() {
        return pool.reservable(pool.capacity()) / SHARE;
    }
}
