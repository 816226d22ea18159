package dev.asterism.benchmarks.soak;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs point queries alone, then 64 clients of every kind, and judges what the server did. */
@Command(
        name = "soak",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Holds a server process under 64 connections of mixed work, and checks answers and resources.")
public final class SoakBenchmark implements Callable<Integer> {
    private static final int LOOKUP_CLIENTS = 24;
    private static final int SHORTEST_SECONDS = 20;
    private static final int FEWEST_ROWS = 200_000;
    private static final Duration LONGEST_ALONE = Duration.ofSeconds(30);
    private static final Duration LONGEST_CLEANUP = Duration.ofSeconds(60);

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--seconds", description = "The length of the mixed load.")
    private int seconds = 1200;

    @Option(names = "--rows", description = "Rows of the fact table.")
    private int rows = 3_000_000;

    @Option(names = "--heap", description = "The server's heap.")
    private String heap = "512m";

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        CommandSpec command = Objects.requireNonNull(spec);
        if (seconds < SHORTEST_SECONDS || rows < FEWEST_ROWS) {
            throw new ParameterException(
                    command.commandLine(),
                    "--seconds must be at least " + SHORTEST_SECONDS + ", and --rows " + FEWEST_ROWS);
        }
        PrintWriter out = command.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "soak of %d s, %,d facts, %s heap, %d cores, Java %d%n",
                seconds,
                rows,
                heap,
                Runtime.getRuntime().availableProcessors(),
                Runtime.version().feature());
        Faults faults = new Faults();
        Shop shop = new Shop(rows);
        try (SoakedServer server = new SoakedServer(heap)) {
            try (Connection connection = server.connect()) {
                shop.load(connection);
            }
            Duration length = Duration.ofSeconds(seconds);
            Duration alone = Collections.min(List.of(LONGEST_ALONE, length.dividedBy(5)));
            lookUpAlone(server, shop, faults, alone);
            lookUpAlone(server, shop, faults, alone).print("Point queries alone", out);
            Samples samples = new Samples(server, out);
            Clients mixed = new Clients(faults);
            try (mixed) {
                startMix(mixed, server, shop);
                samples.collect(length);
            }
            mixed.print("All 64 connections", out);
            samples.judge(faults);
            checkAftermath(server, shop, faults);
        }
        return faults.print(out) ? 0 : 1;
    }

    private static Clients lookUpAlone(SoakedServer server, Shop shop, Faults faults, Duration length)
            throws IOException, SQLException, InterruptedException {
        try (Clients clients = new Clients(faults)) {
            startLookups(clients, server, shop);
            Thread.sleep(length.toMillis());
            return clients;
        }
    }

    private static void startLookups(Clients clients, SoakedServer server, Shop shop) throws IOException, SQLException {
        clients.start(
                "point query",
                LOOKUP_CLIENTS,
                Duration.ofMillis(20),
                number -> Readers.ofPoints(server.connect(), shop));
    }

    private static void startMix(Clients clients, SoakedServer server, Shop shop) throws IOException, SQLException {
        startLookups(clients, server, shop);
        clients.start("star query", 14, Duration.ZERO, number -> Readers.ofStars(server.connect(), shop));
        clients.start(
                "star query, Avatica", 2, Duration.ZERO, number -> Readers.ofStars(server.connectByAvatica(), shop));
        clients.start("slow fetch", 4, Duration.ofMillis(500), number -> Readers.ofRanges(server.connect(), shop));
        clients.start("transaction", 12, Duration.ofMillis(50), number -> new Writer(server, shop, number));
        clients.start("cancelled query", 4, Duration.ofSeconds(1), number -> new Canceller(server.connect(), shop));
        clients.start("vanishing client", 4, Duration.ofSeconds(2), number -> new Vanisher(server, shop, number));
    }

    /** Vanished clients take a while to be noticed. Then nothing may be held, and the files must be sound. */
    private static void checkAftermath(SoakedServer server, Shop shop, Faults faults)
            throws IOException, SQLException, InterruptedException {
        long deadline = System.nanoTime() + LONGEST_CLEANUP.toNanos();
        while (!held(server).isEmpty() && System.nanoTime() - deadline < 0) {
            Thread.sleep(500);
        }
        held(server).forEach(what -> faults.add("still held at the end: " + what));
        try (Connection connection = server.connect()) {
            shop.checkWhole(connection);
        } catch (WrongAnswer wrong) {
            faults.add("at the end: " + wrong.getMessage());
        }
        server.stopAndCheck().forEach(faults::add);
    }

    private static List<String> held(SoakedServer server) throws IOException, InterruptedException {
        return server.metrics().entrySet().stream()
                .filter(metric -> metric.getValue() != 0
                        && metric.getKey().matches("asterism_(sessions|queries|memory_reserved|pinned|temporary).*"))
                .map(Object::toString)
                .toList();
    }
}
