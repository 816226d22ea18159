package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.engine.Engine;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Times queries sent by many clients at once. The engines take turns, each with the whole machine. */
final class Crowd {
    private record Request(Lane lane, String text) {}

    private final Engine asterism;
    private final Engine other;
    private final int clients;

    Crowd(Engine asterism, Engine other, int clients) {
        this.asterism = asterism;
        this.other = other;
        this.clients = clients;
    }

    /** Replaces the lanes' warm times. In a round, each client sends each query once, in an order of its own. */
    void run(List<Lane> lanes, int rounds, PrintWriter out) throws SQLException, InterruptedException {
        for (Lane lane : lanes) {
            lane.ours().subList(1, lane.ours().size()).clear();
            lane.theirs().subList(1, lane.theirs().size()).clear();
        }
        Random random = new Random(1);
        double ourMillis = 0;
        double theirMillis = 0;
        for (int round = 0; round < rounds; round++) {
            List<List<Request>> scripts = new ArrayList<>();
            for (int client = 0; client < clients; client++) {
                List<Request> script = new ArrayList<>();
                lanes.forEach(lane -> script.add(new Request(lane, lane.nextText())));
                Collections.shuffle(script, random);
                scripts.add(script);
            }
            ourMillis += play(asterism, scripts, Lane::ours);
            theirMillis += play(other, scripts, Lane::theirs);
        }
        double sent = 1000.0 * rounds * clients * lanes.size();
        out.printf(
                Locale.ROOT,
                "%d clients: %.1f queries a second, against %.1f; the time for all is %.2f of %s's%n",
                clients,
                sent / ourMillis,
                sent / theirMillis,
                ourMillis / theirMillis,
                other.name());
    }

    /** The milliseconds until the last client is done. */
    private double play(Engine engine, List<List<Request>> scripts, Function<Lane, List<Double>> times)
            throws SQLException, InterruptedException {
        List<Callable<Void>> jobs = new ArrayList<>();
        for (List<Request> script : scripts) {
            jobs.add(() -> {
                try (Connection connection = engine.connect()) {
                    for (Request request : script) {
                        double millis = Reading.of(connection, request.text()).millis();
                        synchronized (this) {
                            times.apply(request.lane()).add(millis);
                        }
                    }
                }
                return null;
            });
        }
        ExecutorService pool = Executors.newFixedThreadPool(clients);
        try {
            long start = System.nanoTime();
            for (Future<Void> job : pool.invokeAll(jobs)) {
                job.get();
            }
            return (System.nanoTime() - start) / 1e6;
        } catch (ExecutionException e) {
            throw new SQLException("a client of " + engine.name() + " failed: " + e.getCause(), e);
        } finally {
            pool.shutdownNow();
        }
    }
}
