package dev.asterism.executor.memory;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One owner's share of a budget. Threads may share it. */
public final class Reservation implements AutoCloseable {
    private final MemoryBudget budget;
    private final String owner;
    private final AtomicLong held = new AtomicLong();
    private volatile boolean closed;
    private volatile boolean attempting;

    /** Unwinds an {@link #attempt}. */
    private static final class NoRoom extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final transient Reservation reservation;

        NoRoom(Reservation reservation) {
            super(null, null, false, false);
            this.reservation = reservation;
        }
    }

    /** Holds nothing yet. The owner, such as "hash join", is named when memory runs out. */
    public Reservation(MemoryBudget budget, String owner) {
        this.budget = budget;
        this.owner = owner;
    }

    /** A reservation that counts against nothing, for a structure whose bytes its owner has reserved ahead. */
    public static Reservation prepaid() {
        return new Reservation(new MemoryBudget(Long.MAX_VALUE), "prepaid structure");
    }

    /** The most that the whole statement may reserve. */
    public long limit() {
        return budget.limit();
    }

    /** Reserves more, or fails the query with {@code 53200}. Call it before allocating. */
    public void grow(long bytes) {
        if (tryGrow(bytes)) {
            return;
        }
        if (attempting) {
            throw new NoRoom(this);
        }
        if (!budget.tryTakeReclaimed(bytes)) {
            throw outOfMemory(bytes);
        }
        held.addAndGet(bytes);
    }

    /** The failure for so many more bytes that were refused. */
    public AsterismException outOfMemory(long bytes) {
        return new AsterismException(
                SqlState.OUT_OF_MEMORY, "out of memory: the " + owner + " " + budget.shortage(bytes));
    }

    public boolean tryGrow(long bytes) {
        if ((attempting && !hasRoom(bytes)) || !budget.tryTake(bytes)) {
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

    public long held() {
        return held.get();
    }

    /** The most that this should hold if its owner can spill instead. It leaves something for those that cannot. */
    public long room() {
        return budget.room(held.get());
    }

    /** Whether so many more bytes are within the {@link #room}. */
    public boolean hasRoom(long bytes) {
        long before = held.get();
        return bytes <= budget.room(before) - before;
    }

    /** Whether the owner should spill although it has room, so that tests reach that code with few rows. */
    public boolean forcesSpill() {
        return budget.forcesSpill();
    }

    /**
     * Does work that may hold no more than the {@link #room}, and returns null if it ran out of memory. What it reserved stays
     * reserved either way.
     */
    @SuppressWarnings("ReferenceEquality")
    public <T> @Nullable T attempt(Supplier<T> work) {
        attempting = true;
        try {
            return work.get();
        } catch (NoRoom refusal) {
            if (refusal.reservation != this) {
                throw refusal;
            }
            return null;
        } catch (AsterismException failure) {
            if (failure.state() != SqlState.OUT_OF_MEMORY) {
                throw failure;
            }
            return null;
        } finally {
            attempting = false;
        }
    }

    /** A number of bytes as a message gives it. */
    static String size(long bytes) {
        return bytes < 1 << 20 ? ((bytes + 1023) >> 10) + " KB" : (bytes >> 20) + " MB";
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
