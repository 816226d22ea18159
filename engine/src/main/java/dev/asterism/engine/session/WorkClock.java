package dev.asterism.engine.session;

import dev.asterism.executor.pipeline.CancelFlag;
import java.time.Duration;

/** A statement's cancel flag, with a timeout that runs only while the statement works. */
final class WorkClock {
    /** Longer than any process lives, and short enough to count in nanoseconds. */
    private static final Duration FOR_EVER = Duration.ofDays(100 * 365);

    private final CancelFlag flag = new CancelFlag();
    private Duration remaining;
    private long resumedAt;

    /** The shorter timeout counts, and zero is none. The clock starts at once. */
    WorkClock(Duration... timeouts) {
        remaining = FOR_EVER;
        for (Duration timeout : timeouts) {
            if (!timeout.isZero() && timeout.compareTo(remaining) < 0) {
                remaining = timeout;
            }
        }
        resume();
    }

    CancelFlag flag() {
        return flag;
    }

    void resume() {
        // Without a deadline, the many checks of the flag need not read the clock.
        if (remaining.equals(FOR_EVER)) {
            return;
        }
        resumedAt = System.nanoTime();
        flag.expireAfter(remaining);
    }

    void pause() {
        if (remaining.equals(FOR_EVER)) {
            return;
        }
        flag.clearDeadline();
        remaining = remaining.minusNanos(System.nanoTime() - resumedAt);
    }
}
