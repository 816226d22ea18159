package dev.asterism.benchmarks.soak;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Counts times in buckets 2% wide, so that a run of any length takes the same memory. Threads may share it. */
final class Latencies {
    private static final double STEP = Math.log(1.02);

    private final AtomicLongArray counts = new AtomicLongArray(bucket(Long.MAX_VALUE) + 1);

    private static int bucket(long nanos) {
        return (int) Math.round(Math.log((double) Math.max(1, nanos)) / STEP);
    }

    void add(long nanos) {
        counts.incrementAndGet(bucket(nanos));
    }

    long count() {
        return IntStream.range(0, counts.length()).mapToLong(counts::get).sum();
    }

    /** The time within which this share of them ended. */
    double millis(double share) {
        long wanted = (long) Math.ceil(share * count());
        int bucket = 0;
        for (long seen = counts.get(0); seen < wanted; seen += counts.get(bucket)) {
            bucket++;
        }
        return Math.exp(bucket * STEP) / 1e6;
    }
}
