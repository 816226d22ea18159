package dev.asterism.planner.limit;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches the parsing and planning of one statement: lets a cancel reach them, reserves the memory of large trees, and
 * moves a deep statement to a {@link DeepStack}. It belongs to the thread, since every rule would otherwise have to pass it
 * on. On a thread that has none, its methods do nothing.
 */
public final class Watch {
    private static final ThreadLocal<@Nullable Watch> CURRENT = new ThreadLocal<>();

    private static final int STEPS_BETWEEN_CHECKS = 64;

    /** Memory is reserved in pieces of this size, so that an ordinary statement reserves none. */
    private static final long PIECE_BYTES = 1 << 20;

    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 2;

    private final CancelFlag cancel;
    private final MemoryBudget budget;
    private @Nullable Reservation memory;
    private long unreservedBytes;
    private int steps;

    /** Unwinds a statement that is to start again on a deep stack. */
    private static final class TooDeep extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooDeep() {
            super(null, null, false, false);
        }
    }

    private Watch(CancelFlag cancel, MemoryBudget budget) {
        this.cancel = cancel;
        this.budget = budget;
    }

    /** Runs a statement. It may be unwound while it plans, and run again on another thread, so it must undo its writes when it fails. */
    public static <T> T over(CancelFlag cancel, MemoryBudget budget, Supplier<T> statement) {
        try {
            return new Watch(cancel, budget).run(statement);
        } catch (TooDeep deep) {
            return DeepStack.call(() -> new Watch(cancel, budget).run(statement));
        }
    }

    private <T> T run(Supplier<T> statement) {
        Watch outer = CURRENT.get();
        CURRENT.set(this);
        try {
            return statement.get();
        } finally {
            CURRENT.set(outer);
            if (memory != null) {
                memory.close();
            }
        }
    }

    /** Called for each small piece of work. Fails soon after the statement is cancelled. */
    public static void step() {
        Watch watch = CURRENT.get();
        if (watch != null && ++watch.steps % STEPS_BETWEEN_CHECKS == 0) {
            watch.cancel.check();
        }
    }

    /** A {@link #step} that makes a part of a tree, of about this size. */
    public static void hold(long bytes) {
        step();
        Watch watch = CURRENT.get();
        if (watch == null) {
            return;
        }
        watch.unreservedBytes += bytes;
        if (watch.unreservedBytes >= PIECE_BYTES) {
            watch.reserve();
        }
    }

    private void reserve() {
        if (memory == null) {
            memory = new Reservation(budget, "planning of the statement");
        }
        if (memory.held() >= MOST_BYTES) {
            throw new AsterismException(
                    SqlState.OUT_OF_MEMORY,
                    "out of memory: planning the statement needs more than is free; make it smaller, or raise the heap");
        }
        memory.grow(unreservedBytes);
        unreservedBytes = 0;
    }

    /** Fails at once if the statement is cancelled. */
    public static void check() {
        Watch watch = CURRENT.get();
        if (watch != null) {
            watch.cancel.check();
        }
    }

    /** Says that the statement's trees may be too deep for the caller's stack. */
    public static void needDeepStack() {
        if (!DeepStack.isCurrent() && CURRENT.get() != null) {
            throw new TooDeep();
        }
    }
}
