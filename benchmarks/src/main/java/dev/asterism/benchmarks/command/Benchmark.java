package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.answer.Cells;
import dev.asterism.benchmarks.engine.Engine;
import dev.asterism.benchmarks.lookup.LookupBenchmark;
import dev.asterism.benchmarks.soak.SoakBenchmark;
import dev.asterism.benchmarks.startup.StartupBenchmark;
import dev.asterism.benchmarks.suite.BiQueries;
import dev.asterism.benchmarks.suite.Events;
import dev.asterism.benchmarks.suite.FlatSsb;
import dev.asterism.benchmarks.suite.JsonEvents;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Ssb;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.SuiteFolder;
import dev.asterism.benchmarks.suite.Tpcds;
import dev.asterism.benchmarks.suite.Tpch;
import dev.asterism.benchmarks.suite.Variants;
import dev.asterism.benchmarks.wire.WireBenchmark;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Loads a suite into Asterism and DuckDB, times its queries on both in turns, and checks that the answers agree. */
@Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        subcommands = {
            JoinBenchmark.class,
            NumericBenchmark.class,
            StartupBenchmark.class,
            LookupBenchmark.class,
            WireBenchmark.class,
            SoakBenchmark.class,
            ArrayBenchmark.class
        },
        description = "Times Asterism beside DuckDB on the same files, and checks that their answers agree.")
public final class Benchmark implements Callable<Integer> {
    private static final Map<String, Suite> SUITES = Map.of(
            "ssb",
            new Ssb(),
            "tpch",
            new Tpch(),
            "tpcds",
            new Tpcds(),
            "bi",
            new BiQueries(),
            "events",
            new Events(),
            "json",
            new JsonEvents());

    /** The names that use the tables of another suite. */
    private static final Map<String, String> BORROWED_DATA = Map.of(
            "writes",
            "ssb",
            "rollups",
            "ssb",
            "load",
            "ssb",
            "parquet",
            "ssb",
            "bandwidth",
            "ssb",
            "fairness",
            "ssb",
            "bi",
            "tpch");

    private static final int CROWD_ROUNDS = 3;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "SUITE",
            description =
                    "ssb, tpch, tpcds, bi, events, json; or writes, load, parquet, rollups, bandwidth or fairness, on SSB.")
    private String suiteName = "ssb";

    @Parameters(index = "1", arity = "0..1", paramLabel = "SCALE", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--runs", description = "Warm runs of each query.")
    private int runs = 10;

    @Option(names = "--threads", description = "Threads of each engine.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--option", paramLabel = "NAME=VALUE", description = "An Asterism URL option, as plan_cache=off.")
    private Map<String, String> options = new LinkedHashMap<>();

    @Option(names = "--query", split = ",", paramLabel = "NAME", description = "Only these queries.")
    private List<String> queryNames = new ArrayList<>();

    @Option(
            names = "--part",
            split = ",",
            paramLabel = "NAME",
            description = "Only these parts of rollups: advice, covered, changes, stale or writes.")
    private Set<RollupRace.Part> parts = EnumSet.allOf(RollupRace.Part.class);

    @Option(names = "--keys", description = "Declare SSB's keys in Asterism. DuckDB never gets any.")
    private boolean keys;

    @Option(
            names = "--against",
            description = "What to compare with: duckdb, rule_off (Asterism without the star rule),"
                    + " fact_table (SSB's flat star beside its fact table), or filter (SSB under a row policy beside"
                    + " that filter written out). The last two need --keys.")
    private Peer peer = Peer.DUCKDB;

    @Option(names = "--clients", description = "Clients that send queries at once, in three further rounds.")
    private int clients = 1;

    @Option(names = "--changed", description = "First delete a tenth of SSB's facts, and update a hundredth.")
    private boolean changed;

    @Option(names = "--chart", paramLabel = "FILE", description = "Draw the warm times, as SVG.")
    private @Nullable Path chart;

    @Option(names = "--reuse", description = "Use the databases that an earlier run loaded.")
    private boolean reuse;

    @Option(names = "--dir", description = "Where generated files and databases are kept.")
    private Path root = Path.of("target", "benchmark");

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("benchmark: " + failure);
                    return 1;
                });
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        boolean writes = List.of("writes", "load", "parquet", "rollups").contains(suiteName);
        String dataName = BORROWED_DATA.getOrDefault(suiteName, suiteName);
        Suite suite = SUITES.getOrDefault(suiteName, SUITES.get(dataName));
        if (suite == null) {
            throw new ParameterException(
                    command,
                    "SUITE must be ssb, tpch, tpcds, bi, events, json, writes, load, parquet, rollups, bandwidth or fairness");
        }
        if (!(scale > 0) || runs < 1 || threads < 1 || clients < 1) {
            throw new ParameterException(command, "SCALE, --runs, --threads and --clients must be positive");
        }
        if ((peer == Peer.FACT_TABLE || peer == Peer.FILTER) && !(keys && suite instanceof Ssb)) {
            throw new ParameterException(command, "--against fact_table and filter need the suite ssb and --keys");
        }
        if ((writes || changed) && (reuse || peer != Peer.DUCKDB || !(suite instanceof Ssb))) {
            throw new ParameterException(
                    command,
                    "writes, load, parquet, rollups and --changed change SSB's data, and take neither --reuse nor --against");
        }
        if (clients > 1 && peer != Peer.DUCKDB) {
            throw new ParameterException(command, "--clients does not go with --against");
        }
        List<Query> all = peer == Peer.FACT_TABLE ? FlatSsb.factQueries() : suite.queries();
        List<Query> allExtras = suiteName.equals("ssb") && peer == Peer.DUCKDB ? List.of(Ssb.TOTAL_BY_YEAR) : List.of();
        List<Query> queries = chosen(all);
        List<Query> extras = chosen(allExtras);
        if (queries.size() + extras.size() < queryNames.size()) {
            throw new ParameterException(
                    command,
                    "--query must name some of "
                            + Stream.concat(all.stream(), allExtras.stream()).toList());
        }
        PrintWriter out = command.getOut();
        String title = String.format(
                "%s at scale factor %s, %d threads, Java %d%s, %d MB heap%s",
                suiteName,
                Cells.text(scale),
                threads,
                Runtime.version().feature(),
                ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent() ? " with the vector module" : "",
                Runtime.getRuntime().maxMemory() >> 20,
                options.isEmpty() ? "" : ", " + options);
        out.println(title);

        SuiteFolder kept = new SuiteFolder(suite, scale, root, dataName);
        Path data = kept.path();
        Path files = kept.files();
        Path folder = writes || changed ? data.resolve("writes") : data;
        Engine asterism = Engine.asterism(folder.resolve(keys ? "asterism-keys" : "asterism"), threads, options);
        out.println(kept.load(asterism, keys, reuse));
        if (suiteName.equals("fairness")) {
            Map<String, String> served = new LinkedHashMap<>(options);
            served.putIfAbsent("threads", Integer.toString(threads));
            return new Fairness(queries, out).run(asterism, served) ? 0 : 1;
        }
        Engine other = peer == Peer.DUCKDB ? Engine.duckDb(folder.resolve("duckdb"), threads) : asterism;
        if (peer == Peer.DUCKDB) {
            out.println(kept.load(other, false, reuse));
        }
        try (Connection ours = asterism.connect();
                Connection theirs = other.connect()) {
            if (suiteName.equals("load")) {
                return new LoadRace(ours, theirs, suite.tables(), runs, new Turns(out))
                                .csvAndJson(files, data.resolve("json"))
                        ? 0
                        : 1;
            }
            if (suiteName.equals("rollups")) {
                return new RollupRace(asterism, ours, theirs, suite, runs, out)
                                .run(parts, files.resolve("lineorder.csv"))
                        ? 0
                        : 1;
            }
            if (suiteName.equals("parquet")) {
                return new ParquetRace(ours, theirs, data.resolve("parquet"), runs, out).run(suite.tables()) ? 0 : 1;
            }
            if (writes) {
                return new WriteRace(ours, theirs, scale, runs, out).run(queries.get(0)) ? 0 : 1;
            }
            if (peer == Peer.FILTER) {
                return new PolicyRace(ours, theirs, runs, out).run(queries) ? 0 : 1;
            }
            if (suiteName.equals("bandwidth")) {
                Bandwidth.run(ours, threads, runs, out);
                return 0;
            }
            if (changed) {
                execute(ours, Ssb.SCATTERED_CHANGES);
                execute(theirs, Ssb.SCATTERED_CHANGES);
            } else if (peer == Peer.RULE_OFF) {
                execute(theirs, List.of("SET star_rewrite = off"));
                queries = withStarJoin(queries, ours, out);
            } else if (peer == Peer.FACT_TABLE) {
                execute(ours, FlatSsb.DECLARATION);
            }
            Results results = new Race(ours, theirs, peer, lanes(queries, new Variants(suite, theirs))).run(runs);
            if (clients > 1) {
                new Crowd(asterism, other, clients).run(results.lanes(), CROWD_ROUNDS, out);
            }
            if (!queries.isEmpty()) {
                results.print(out);
            }
            if (chart != null) {
                Chart.write(title, results, chart);
            }
            return raceExtras(extras, ours, theirs, suite, out)
                            && results.failures().isEmpty()
                    ? 0
                    : 1;
        }
    }

    private List<Query> chosen(List<Query> queries) {
        return queries.stream()
                .filter(query -> queryNames.isEmpty() || queryNames.contains(query.name()))
                .toList();
    }

    /** Times queries that do not enter the suite's mean, and returns whether their answers agreed. */
    private boolean raceExtras(List<Query> extras, Connection ours, Connection theirs, Suite suite, PrintWriter out)
            throws SQLException {
        if (extras.isEmpty()) {
            return true;
        }
        Results results = new Race(ours, theirs, peer, lanes(extras, new Variants(suite, theirs))).run(runs);
        out.printf("%nExtra queries, which are not in the suite's mean:");
        results.printQueries(out);
        return results.failures().isEmpty();
    }

    private static List<Lane> lanes(List<Query> queries, Variants variants) throws SQLException {
        List<Lane> lanes = new ArrayList<>();
        for (Query query : queries) {
            lanes.add(new Lane(query, variants.of(query.sql())));
        }
        return lanes;
    }

    private static List<Query> withStarJoin(List<Query> queries, Connection connection, PrintWriter out)
            throws SQLException {
        List<Query> stars = new ArrayList<>();
        for (Query query : queries) {
            if (Answer.of(connection, "EXPLAIN " + query.sql()).toString().contains("StarJoinExec")) {
                stars.add(query);
            }
        }
        out.printf("The star rule fires for %d of %d queries.%n", stars.size(), queries.size());
        return stars;
    }

    private static void execute(Connection connection, List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }
}
