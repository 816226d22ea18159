package dev.asterism.benchmarks.startup;

import dev.asterism.benchmarks.answer.Cells;
import dev.asterism.benchmarks.engine.Engine;
import dev.asterism.benchmarks.suite.BiQueries;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Ssb;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.SuiteFolder;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts a program on Asterism and one on DuckDB in turns, and compares their median times from start to end. */
@Command(
        name = "startup",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times new processes that open a database and ask each query once, beside DuckDB's driver.")
public final class StartupBenchmark implements Callable<Integer> {
    private enum Work {
        ONE("one query of SSB"),
        SSB("each query of SSB"),
        BI("each dashboard query"),
        LAUNCHER("one query, by the launcher");

        private final String title;

        Work(String title) {
            this.title = title;
        }
    }

    @Option(names = "--work", split = ",", description = "Some of: one, ssb, bi, launcher.")
    private List<Work> works = List.of(Work.values());

    @Option(names = "--query", paramLabel = "NAME", description = "The query of SSB that is asked alone.")
    private String queryName = "2.1";

    @Option(names = "--scale", description = "The scale factor.")
    private double scale = 1;

    @Option(names = "--runs", description = "Timed runs of each, after one that is not.")
    private int runs = 7;

    @Option(names = "--root", description = "The checkout.")
    private Path root = Path.of("");

    @Option(names = "--jar", description = "The jar for the class path. Default: the checkout's asterism.jar.")
    private @Nullable Path jar;

    @Option(names = "--reuse", description = "Use the databases that an earlier run loaded.")
    private boolean reuse;

    @Option(names = "--dir", description = "Where generated files and databases are kept.")
    private Path data = Path.of("target", "benchmark");

    @Override
    public Integer call() throws IOException, InterruptedException, URISyntaxException, SQLException {
        System.out.printf(
                "Whole processes at scale factor %s, Java %d%n%-28s %11s %9s %6s%n",
                Cells.text(scale), Runtime.version().feature(), "work", "Asterism ms", "DuckDB ms", "ratio");
        for (Work work : works) {
            race(work);
        }
        return 0;
    }

    private void race(Work work) throws IOException, InterruptedException, URISyntaxException, SQLException {
        Suite suite = work == Work.BI ? new BiQueries() : new Ssb();
        List<Query> queries = suite.queries().stream()
                .filter(query ->
                        work == Work.SSB || work == Work.BI || query.name().equals(queryName))
                .toList();
        if (queries.isEmpty()) {
            throw new IllegalArgumentException("--query must name one of " + suite.queries());
        }
        SuiteFolder folder = new SuiteFolder(suite, scale, data, work == Work.BI ? "tpch" : "ssb");
        int threads = Runtime.getRuntime().availableProcessors();
        Engine asterism = Engine.asterism(folder.path().resolve("asterism"), threads, Map.of());
        Engine duckDb = Engine.duckDb(folder.path().resolve("duckdb"), threads);
        folder.load(asterism, false, reuse);
        folder.load(duckDb, false, reuse);

        String url = "jdbc:asterism:file:" + asterism.folder();
        Program ours = work == Work.LAUNCHER
                ? Program.launcher(root.resolve("bin/asterism"), url, queries.get(0))
                : Program.embedding(jar == null ? root.resolve("server/target/asterism.jar") : jar, url, queries);
        Program theirs = Program.embedding(
                Program.location(DriverManager.getDriver("jdbc:duckdb:").getClass()),
                "jdbc:duckdb:" + duckDb.folder().resolve("data.duckdb") + ";autoinstall_known_extensions=false",
                queries);
        for (int run = 0; run <= Math.max(1, runs); run++) {
            List<String> ourRows = ours.run();
            List<String> theirRows = theirs.run();
            if (!ourRows.equals(theirRows)) {
                throw new IOException("Asterism gave " + ourRows + " rows, and DuckDB " + theirRows);
            }
        }
        System.out.printf(
                Locale.ROOT,
                "%-28s %11.0f %9.0f %6.2f%n",
                work.title,
                ours.medianMillis(),
                theirs.medianMillis(),
                ours.medianMillis() / theirs.medianMillis());
    }
}
