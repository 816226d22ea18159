package dev.asterism.server.metrics;

import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/** Counts durations in buckets. Threads may share it. */
final class Histogram {
    private static final double[] SECONDS = {0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30, 300};

    /** One more than there are bounds, for all that is longer. */
    private final List<LongAdder> counts =
            Stream.generate(LongAdder::new).limit(SECONDS.length + 1L).toList();

    private final DoubleAdder total = new DoubleAdder();

    void add(long nanos) {
        double seconds = nanos / 1e9;
        int bucket = 0;
        while (bucket < SECONDS.length && seconds > SECONDS[bucket]) {
            bucket++;
        }
        counts.get(bucket).increment();
        total.add(seconds);
    }

    void write(Exposition page, String name, String help) {
        page.family(name, "histogram", help);
        long count = 0;
        for (int bucket = 0; bucket < counts.size(); bucket++) {
            count += counts.get(bucket).sum();
            page.sample(name + "_bucket", "le", bucket < SECONDS.length ? SECONDS[bucket] : "+Inf", count);
        }
        page.sample(name + "_sum", total.sum());
        page.sample(name + "_count", count);
    }
}
