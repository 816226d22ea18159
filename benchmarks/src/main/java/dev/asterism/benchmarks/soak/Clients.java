package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Runs actors, each on a thread of its own, until it is closed; and times them by their kind. */
final class Clients implements AutoCloseable {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(90);

    /** Makes the actors of one kind, which are numbered from 0. */
    interface Maker {
        Actor make(int number) throws IOException, SQLException;
    }

    private final Faults faults;
    private final Map<String, Latencies> byKind = new LinkedHashMap<>();
    private final List<Thread> threads = new ArrayList<>();
    private final long began = System.nanoTime();
    private double seconds;
    private volatile boolean stopping;

    Clients(Faults faults) {
        this.faults = faults;
    }

    /** Each actor rests between its turns, on average for the pause. */
    void start(String kind, int count, Duration pause, Maker maker) throws IOException, SQLException {
        Latencies latencies = byKind.computeIfAbsent(kind, first -> new Latencies());
        for (int number = 0; number < count; number++) {
            Actor actor = maker.make(number);
            SplittableRandom random = new SplittableRandom(threads.size());
            Thread thread = new Thread(() -> run(kind, actor, pause, random, latencies), kind);
            thread.setDaemon(true);
            threads.add(thread);
            thread.start();
        }
    }

    private void run(String kind, Actor actor, Duration pause, SplittableRandom random, Latencies latencies) {
        try (actor) {
            while (!stopping) {
                long start = System.nanoTime();
                try {
                    actor.act(random);
                    latencies.add(System.nanoTime() - start);
                } catch (SQLException | RuntimeException e) {
                    report(kind, e);
                }
                Thread.sleep(random.nextLong(2 * pause.toMillis() + 1));
            }
        } catch (SQLException | IOException | InterruptedException | RuntimeException e) {
            report(kind, e);
        }
    }

    private void report(String kind, Exception failure) {
        faults.add(kind + ": " + (failure instanceof SQLException sql ? sql.getSQLState() + " " : "") + failure);
    }

    void print(String title, PrintWriter out) {
        out.printf("%n%-24s %10s %10s %10s %10s %10s%n", title, "count", "a second", "median ms", "99% ms", "worst ms");
        byKind.forEach((kind, times) -> out.printf(
                Locale.ROOT,
                "  %-22s %,10d %,10.1f %10.2f %10.2f %10.2f%n",
                kind,
                times.count(),
                times.count() / seconds,
                times.millis(0.5),
                times.millis(0.99),
                times.millis(1)));
        out.println();
    }

    @Override
    public void close() {
        stopping = true;
        seconds = (System.nanoTime() - began) / 1e9;
        long deadline = System.nanoTime() + LONGEST_STOP.toNanos();
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.stream().filter(Thread::isAlive).forEach(thread -> faults.add(thread.getName() + ": a client hangs"));
    }
}
