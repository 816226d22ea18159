package dev.asterism.executor.pipeline;

import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** How much of its input a statement has read: blocks of its scans, or bytes of a file. Threads may share it. */
public final class Progress {
    private final AtomicLong done = new AtomicLong();
    private volatile LongSupplier total = () -> 0;

    /** Starts again from nothing. The total is worked out only if somebody asks. */
    public void expect(LongSupplier newTotal) {
        done.set(0);
        total = newTotal;
    }

    public void advance(long amount) {
        done.addAndGet(amount);
    }

    /** From 0 to 1; empty when the input has no known size. */
    public OptionalDouble share() {
        long expected = total.getAsLong();
        return expected <= 0 ? OptionalDouble.empty() : OptionalDouble.of(Math.min(1, (double) done.get() / expected));
    }
}
