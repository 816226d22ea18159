package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** What the server uses over time, and whether that stays flat. */
final class Samples {
    private static final int FEWEST = 4;
    private static final int MOST = 20;
    private static final Duration SHORTEST_PERIOD = Duration.ofSeconds(8);
    private static final double ALLOWED_GROWTH = 1.1;

    /** The slack is for what comes and goes with the work in hand. */
    private record Series(String name, double slack, List<Double> values) {
        Series(String name, double slack) {
            this(name, slack, new ArrayList<>());
        }

        List<Double> quarter(int index) {
            return values.subList(values.size() * index / 4, values.size() * (index + 1) / 4).stream()
                    .sorted()
                    .toList();
        }
    }

    private final SoakedServer server;
    private final PrintWriter out;
    private final List<Series> all = List.of(
            new Series("live heap MB", 8),
            new Series("threads", 8),
            new Series("file handles", 8),
            new Series("disk MB", 8));

    Samples(SoakedServer server, PrintWriter out) {
        this.server = server;
        this.out = out;
    }

    /** Samples at even steps, and returns when the time is over. */
    void collect(Duration length) throws IOException, InterruptedException {
        long count = Math.max(FEWEST, Math.min(MOST, length.dividedBy(SHORTEST_PERIOD)));
        long began = System.nanoTime();
        out.printf("%8s", "seconds");
        all.forEach(series -> out.printf("%14s", series.name()));
        out.println();
        for (int step = 1; step <= count; step++) {
            TimeUnit.NANOSECONDS.sleep(began + length.toNanos() / count * step - System.nanoTime());
            Map<String, Double> metrics = server.metrics();
            List<Double> values = List.of(
                    server.liveHeapBytes() / 1e6,
                    Objects.requireNonNull(metrics.get("jvm_threads_current")),
                    Objects.requireNonNull(metrics.get("process_open_fds")),
                    (server.diskBytes() + Objects.requireNonNull(metrics.get("asterism_temporary_bytes"))) / 1e6);
            out.printf("%8d", TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - began));
            for (int index = 0; index < all.size(); index++) {
                all.get(index).values().add(values.get(index));
                out.printf(Locale.ROOT, "%14.0f", values.get(index));
            }
            out.println();
        }
    }

    /** The first quarter is for warming up. The median of the last may pass the peak of the second only by a little. */
    void judge(Faults faults) {
        for (Series series : all) {
            double peak = Collections.max(series.quarter(1));
            double late = series.quarter(3).get(series.quarter(3).size() / 2);
            boolean flat = late <= peak * ALLOWED_GROWTH + series.slack();
            String verdict = String.format(
                    Locale.ROOT,
                    "%s %s: at most %.0f in the second quarter, a median of %.0f in the last",
                    series.name(),
                    flat ? "flat" : "GREW",
                    peak,
                    late);
            out.println(verdict);
            if (!flat) {
                faults.add(verdict);
            }
        }
    }
}
