package dev.asterism.benchmarks.command;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;

/** Sets the speed of scans beside the speed at which this machine's memory can be read at all. */
final class Bandwidth {
    /** Several times a processor's last cache. */
    private static final int ARRAY_LONGS = 16 << 20;

    /** The columns of SSB that these read take four bytes a row in the block cache. */
    private static final List<String> SCANS = List.of(
            "SELECT count(*) FROM lineorder WHERE lo_revenue BETWEEN 3000000 AND 3010000",
            "SELECT sum(lo_revenue) FROM lineorder");

    private Bandwidth() {}

    static void run(Connection asterism, int threads, int runs, PrintWriter out) throws SQLException {
        double memory = readingSpeed(threads, runs);
        out.printf(Locale.ROOT, "%6.1f GB/s       summing arrays on %d threads%n", memory, threads);
        double bytes;
        try (Statement statement = asterism.createStatement();
                ResultSet count = statement.executeQuery("SELECT count(*) FROM lineorder")) {
            count.next();
            bytes = (double) Integer.BYTES * count.getLong(1);
        }
        for (String sql : SCANS) {
            List<Double> millis = new ArrayList<>();
            for (int run = 0; run <= runs; run++) {
                millis.add(Reading.of(asterism, sql).millis());
            }
            double speed = bytes / 1e6 / Lane.warm(millis);
            out.printf(Locale.ROOT, "%6.1f GB/s %4.0f%% %s%n", speed, 100 * speed / memory, sql);
        }
    }

    /** Gigabytes a second, in the best run. */
    private static double readingSpeed(int threads, int runs) {
        List<long[]> arrays = Stream.generate(
                        () -> new Random(1).longs(ARRAY_LONGS, 1, 9).toArray())
                .limit(threads)
                .toList();
        long best = Long.MAX_VALUE;
        for (int run = 0; run <= runs; run++) {
            long start = System.nanoTime();
            long total = arrays.parallelStream().mapToLong(Bandwidth::sum).sum();
            best = Math.min(best, System.nanoTime() - start);
            if (total < (long) threads * ARRAY_LONGS) {
                throw new IllegalStateException("the arrays were not read");
            }
        }
        return (double) Long.BYTES * ARRAY_LONGS * threads / best;
    }

    private static long sum(long[] values) {
        long sum = 0;
        for (long value : values) {
            sum += value;
        }
        return sum;
    }
}
