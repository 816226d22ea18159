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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Opens one database at a time, so that each has the whole heap, and times every {@link Probe} on it. */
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

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--rows", description = "Rows of the smaller table.")
    private long rows = 6_000_000;

    @Option(names = "--seconds", description = "The time for each query on each database, after its warm-up.")
    private double seconds = 1;

    @Option(names = "--load-only", description = "Make the databases that are missing, and time nothing.")
    private boolean loadOnly;

    @Option(names = "--dir", description = "Where the databases are kept. One that is there is used again.")
    private Path root = Path.of("target", "benchmark");

    private record Subject(Engine engine, Accounts accounts, String numbers) {}

    @Override
    public Integer call() throws IOException, SQLException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (rows < 1 || rows > MOST_ROWS || !(seconds > 0)) {
            throw new ParameterException(command, "--rows must be from 1 to " + MOST_ROWS + ", and --seconds positive");
        }
        Accounts ordered = new Accounts(rows, false);
        int threads = Runtime.getRuntime().availableProcessors();
        List<Subject> subjects = new ArrayList<>();
        for (Accounts accounts : List.of(
                ordered,
                new Accounts(rows, true),
                new Accounts(GROWTH * rows, false),
                new Accounts(GROWTH * rows, true))) {
            subjects.add(
                    new Subject(Engine.asterism(folder("asterism", accounts), threads, Map.of()), accounts, SERIES));
        }
        subjects.add(new Subject(h2(folder("h2", ordered)), ordered, H2_SERIES));
        subjects.add(new Subject(Engine.duckDb(folder("duckdb", ordered), threads), ordered, SERIES));
        PrintWriter out = command.getOut();
        for (Subject subject : subjects) {
            load(subject, out);
        }
        if (!loadOnly) {
            race(subjects, out);
        }
        return 0;
    }

    private void race(List<Subject> subjects, PrintWriter out) throws SQLException {
        out.printf(
                "Java %d, %d MB heap%n",
                Runtime.version().feature(), Runtime.getRuntime().maxMemory() >> 20);
        out.printf("%n%-44s %10s %14s %14s%n", "microseconds", "by key", "with its text", "join of 100");
        List<double[]> times = new ArrayList<>();

        for (Subject subject : subjects) {
            double[] micros = new double[Probe.values().length];
            try (Connection connection = subject.engine().connect()) {
                int place = 0;
                for (Probe probe : Probe.values()) {
                    micros[place++] = probe.micros(connection, subject.accounts(), seconds);
                }
            }
            times.add(micros);
            print(out, subject.engine().name() + ", " + subject.accounts(), probe -> micros[probe]);
        }
        out.printf("%nratios%n");
        for (int keys = 0; keys < 2; keys++) {
            String order = keys == 0 ? "keys in order" : "random keys";
            double[] small = times.get(keys);
            double[] large = times.get(2 + keys);
            print(out, order + ", over H2", probe -> small[probe] / times.get(4)[probe]);
            print(out, order + ", over DuckDB", probe -> small[probe] / times.get(5)[probe]);
            print(out, order + ", ten times the rows", probe -> large[probe] / small[probe]);
        }
    }

    private static void print(PrintWriter out, String label, IntToDoubleFunction figure) {
        out.printf(
                Locale.ROOT,
                "%-44s %10.3f %14.3f %14.3f%n",
                label,
                figure.applyAsDouble(0),
                figure.applyAsDouble(1),
                figure.applyAsDouble(2));
        out.flush();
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
