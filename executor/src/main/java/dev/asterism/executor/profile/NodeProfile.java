package dev.asterism.executor.profile;

import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;

/** What one plan node did, summed over threads and over the rounds of a recursion. */
public final class NodeProfile {
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder blocksRead = new LongAdder();
    private final LongAdder blocksSkipped = new LongAdder();

    /** Counts a scan's block, which is skipped when its bounds alone rule it out. */
    public void countBlock(boolean skipped) {
        (skipped ? blocksSkipped : blocksRead).increment();
    }

    void addRows(int count) {
        rows.add(count);
    }

    void addNanos(long elapsed) {
        nanos.add(elapsed);
    }

    String describe(boolean scan) {
        String blocks = scan ? ", blocks read=" + blocksRead + " skipped=" + blocksSkipped : "";
        return String.format(Locale.ROOT, "rows=%s, time=%.2f ms%s", rows, nanos.sum() / 1e6, blocks);
    }
}
