package dev.asterism.benchmarks.lookup;

import dev.asterism.benchmarks.engine.Engine;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Times every {@link Probe}. The small tables take turns, and each large one has the heap to itself. */
@Command(
        name = "lookups",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times prepared queries by key beside H2 and DuckDB, and again at ten times the rows.")
public final class LookupBenchmark implements Callable<Integer> {
    private static final int GROWTH = 10;
    private static final long MOST_ROWS = 200_000_000;
    private static final String SERIES = "generate_series(CAST(%d AS BIGINT), %d) AS numbers (n)";
    private static final String H2_SERIES = "(SELECT x AS n FROM system_range(%d, %d))";

    /** Brings every column into a database's cache. */
    private static final String READ_ALL =
            "SELECT count(*) FROM account WHERE id + branch + balance + length(status) + length(holder) > 0";

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--rows", description = "Rows of the smaller table.")
    private long rows = 6_000_000;

    @Option(names = "--small", description = "Time only the smaller table, with keys in order, and only beside H2.")
    private boolean small;

    @Option(
            names = "--seconds",
            description = "The time of a pass for each query and database. Passes repeat until three agree.")
    private double seconds = 0.3;

    @Option(names = "--load-only", description = "Make the databases that are missing, and time nothing.")
    private boolean loadOnly;

    @Option(names = "--dir", description = "Where the databases are kept. One that is there is used again.")
    private Path root = Path.of("target", "benchmark");

    private record Subject(Engine engine, Accounts accounts, String numbers) {}

    private record Cell(Subject subject, Probe probe) {}

    private final Map<Cell, Turns.Figure> figures = new HashMap<>();

    @Override
    public Integer call() throws IOException, SQLException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (rows < 1 || rows > MOST_ROWS || !(seconds > 0)) {
            throw new ParameterException(command, "--rows must be from 1 to " + MOST_ROWS + ", and --seconds positive");
        }
        Accounts accounts = new Accounts(rows, false);
        Subject ordered = asterism(accounts);
        Subject scattered = asterism(new Accounts(rows, true));
        Subject largeOrdered = asterism(new Accounts(GROWTH * rows, false));
        Subject largeScattered = asterism(new Accounts(GROWTH * rows, true));
        Subject h2 = new Subject(h2(folder("h2", accounts)), accounts, H2_SERIES);
        Subject duckDb = new Subject(Engine.duckDb(folder("duckdb", accounts), threads()), accounts, SERIES);
        List<List<Subject>> groups = small
                ? List.of(List.of(ordered, h2))
                : List.of(
                        List.of(ordered, scattered, h2),
                        List.of(duckDb),
                        List.of(largeOrdered),
                        List.of(largeScattered));
        PrintWriter out = command.getOut();
        for (Subject subject : groups.stream().flatMap(List::stream).toList()) {
            load(subject, out);
        }
        if (loadOnly) {
            return 0;
        }
        out.printf(
                "Java %d, %d MB heap%n%n",
                Runtime.version().feature(), Runtime.getRuntime().maxMemory() >> 20);
        print(out, "microseconds (? if the passes did not agree)", probe -> probe.label() + " ");
        for (List<Subject> group : groups) {
            race(group, out);
        }
        out.printf("%nratios%n");
        printRatio(out, "keys in order, over H2", ordered, h2);
        if (!small) {
            printRatio(out, "keys in order, over DuckDB", ordered, duckDb);
            printRatio(out, "keys in order, ten times the rows", largeOrdered, ordered);
            printRatio(out, "random keys, over H2", scattered, h2);
            printRatio(out, "random keys, over DuckDB", scattered, duckDb);
            printRatio(out, "random keys, ten times the rows", largeScattered, scattered);
        }
        return 0;
    }

    private void race(List<Subject> group, PrintWriter out) throws SQLException {
        List<Turns.Player> players = new ArrayList<>();
        try {
            for (Subject subject : group) {
                Connection connection = subject.engine().connect();
                players.add(new Turns.Player(connection, subject.accounts()));
                try (Statement statement = connection.createStatement()) {
                    statement.execute(READ_ALL);
                }
            }
            for (Probe probe : Probe.values()) {
                Iterator<Turns.Figure> measured =
                        new Turns(probe, players, seconds).figures().iterator();
                group.forEach(subject -> figures.put(new Cell(subject, probe), measured.next()));
            }
        } finally {
            for (Turns.Player player : players) {
                player.connection().close();
            }
        }
        for (Subject subject : group) {
            print(out, subject.engine().name() + ", " + subject.accounts(), probe -> {
                Turns.Figure figure = figure(subject, probe);
                return String.format(Locale.ROOT, "%.3f%s", figure.micros(), figure.steady() ? " " : "?");
            });
        }
    }

    private Turns.Figure figure(Subject subject, Probe probe) {
        return Objects.requireNonNull(figures.get(new Cell(subject, probe)));
    }

    private void printRatio(PrintWriter out, String label, Subject over, Subject under) {
        print(
                out,
                label,
                probe -> String.format(
                        Locale.ROOT,
                        "%.3f ",
                        figure(over, probe).micros() / figure(under, probe).micros()));
    }

    private static void print(PrintWriter out, String label, Function<Probe, String> cell) {
        out.printf("%-44s", label);
        for (Probe probe : Probe.values()) {
            out.printf("%14s", cell.apply(probe));
        }
        out.println();
        out.flush();
    }

    private Subject asterism(Accounts accounts) {
        return new Subject(Engine.asterism(folder("asterism", accounts), threads(), Map.of()), accounts, SERIES);
    }

    private static int threads() {
        return Runtime.getRuntime().availableProcessors();
    }

    private Path folder(String engine, Accounts accounts) {
        return root.toAbsolutePath().resolve("lookups").resolve(engine + "-" + accounts);
    }

    /** H2 gets half the heap for its cache, as Asterism does, where it would take a sixtieth. */
    private static Engine h2(Path folder) {
        long cacheKilobytes = Runtime.getRuntime().maxMemory() / 2 / 1024;
        return new Engine(
                "H2",
                folder,
                () -> DriverManager.getConnection(
                        "jdbc:h2:" + folder.resolve("data") + ";CACHE_SIZE=" + cacheKilobytes + ";MAX_COMPACT_TIME=0"));
    }

    private static void load(Subject subject, PrintWriter out) throws IOException, SQLException {
        Engine engine = subject.engine();
        Path loadedMark = Path.of(engine.folder() + ".loaded");
        if (Files.exists(loadedMark)) {
            return;
        }
        engine.erase();
        try (Connection connection = engine.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : subject.accounts().statements(subject.numbers())) {
                statement.execute(sql);
            }
        }
        Files.createFile(loadedMark);
        out.printf("Loaded %s, %s: %d MB%n", engine.name(), subject.accounts(), engine.storedBytes() / 1_000_000);
        out.flush();
    }
}
