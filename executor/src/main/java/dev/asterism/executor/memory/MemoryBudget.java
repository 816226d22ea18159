package dev.asterism.executor.memory;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Bytes that may be reserved. A query's budget draws on its database's. Threads may share it. */
public final class MemoryBudget {
    private final @Nullable MemoryBudget parent;
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long limit) {
        this(null, limit);
    }

    private MemoryBudget(@Nullable MemoryBudget parent, long limit) {
        this.parent = parent;
        this.limit = limit;
    }

    /** A budget with a limit of its own, whose reservations also count against this one. */
    public MemoryBudget child(long childLimit) {
        return new MemoryBudget(this, childLimit);
    }

    /** The most that could be reserved if nobody else held any. */
    public long limit() {
        return parent == null ? limit : Math.min(limit, parent.limit());
    }

    public long used() {
        return used.get();
    }

    boolean tryTake(long bytes) {
        long before;
        do {
            before = used.get();
            if (bytes > limit - before) {
                return false;
            }
        } while (!used.compareAndSet(before, before + bytes));
        if (parent != null && !parent.tryTake(bytes)) {
            used.addAndGet(-bytes);
            return false;
        }
        return true;
    }

    void giveBack(long bytes) {
        used.addAndGet(-bytes);
        if (parent != null) {
            parent.giveBack(bytes);
        }
    }
}
