package dev.asterism.executor.memory;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.concurrent.atomic.AtomicLong;

/** One owner's share of a budget. Threads may share it. */
public final class Reservation implements AutoCloseable {
    private final MemoryBudget budget;
    private final String owner;
    private final AtomicLong held = new AtomicLong();
    private volatile boolean closed;

    /** Holds nothing yet. The owner, such as "hash join", is named when memory runs out. */
    public Reservation(MemoryBudget budget, String owner) {
        this.budget = budget;
        this.owner = owner;
    }

    /** The most that the whole statement may reserve. */
    public long limit() {
        return budget.limit();
    }

    /** Reserves more, or fails the query with {@code 53200}. Call it before allocating. */
    public void grow(long bytes) {
        if (!tryGrow(bytes)) {
            throw new AsterismException(
                    SqlState.OUT_OF_MEMORY,
                    "out of memory: the %s needs more than is free of the %d MB limit; raise memory_limit or the heap"
                            .formatted(owner, budget.limit() >> 20));
        }
    }

    public boolean tryGrow(long bytes) {
        if (!budget.tryTake(bytes)) {
            return false;
        }
        held.addAndGet(bytes);
        return true;
    }

    public void shrink(long bytes) {
        budget.giveBack(Math.min(bytes, held.getAndUpdate(before -> Math.max(0, before - bytes))));
    }

    /** Grows or shrinks to a total. Only for a reservation that one thread uses. */
    public void resize(long bytes) {
        long change = bytes - held.get();
        if (change > 0) {
            grow(change);
        } else if (change < 0) {
            shrink(-change);
        }
    }

    public boolean isClosed() {
        return closed;
    }

    /** Gives everything back. Nothing may be reserved afterwards. */
    @Override
    public void close() {
        closed = true;
        budget.giveBack(held.getAndSet(0));
    }
}
