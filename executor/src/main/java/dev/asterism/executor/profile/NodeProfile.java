package dev.asterism.executor.profile;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What one plan node did, summed over threads and over the rounds of a recursion. */
public final class NodeProfile {
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder blocksRead = new LongAdder();
    private final LongAdder blocksSkipped = new LongAdder();

    private final Map<String, Long> counters = new LinkedHashMap<>();
    private @Nullable String note;

    /** The counts as they stand. The steps of a lookup join are not timed apart from it, and have no time. */
    public record Counts(
            long rows,
            long nanos,
            long blocksRead,
            long blocksSkipped,
            Map<String, Long> counters,
            @Nullable String note) {}

    /** Counts a scan's block, which is skipped when its bounds alone rule it out. */
    public void countBlock(boolean skipped) {
        (skipped ? blocksSkipped : blocksRead).increment();
    }

    /** Adds to a counter that is shown by this name. */
    public synchronized void count(String name, long more) {
        counters.merge(name, more, Long::sum);
    }

    /** Says something that the node decided as it ran. */
    public synchronized void note(String text) {
        note = text;
    }

    public void addRows(int count) {
        rows.add(count);
    }

    void addNanos(long elapsed) {
        nanos.add(elapsed);
    }

    synchronized Counts counts() {
        return new Counts(
                rows.sum(), nanos.sum(), blocksRead.sum(), blocksSkipped.sum(), new LinkedHashMap<>(counters), note);
    }
}
