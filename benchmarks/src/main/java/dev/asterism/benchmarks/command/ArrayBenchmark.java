package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Agreement;
import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.engine.Engine;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Races DuckDB on queries that unnest stored arrays. */
@Command(
        name = "arrays",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times queries that unnest arrays of numbers and of text beside DuckDB.")
final class ArrayBenchmark implements Callable<Integer> {
    private static final int MOST_ELEMENTS = 16;

    /** Each query has the form that is fastest in DuckDB, with unnest in a select list, or the usual lateral one. */
    private static final Map<String, String> QUERIES = new TreeMap<>(Map.of(
            "numbers, sum", "SELECT count(*), sum(item) FROM (SELECT unnest(items) AS item FROM basket) s",
            "numbers, groups",
                    "SELECT item, count(*) FROM (SELECT unnest(items) AS item FROM basket) s GROUP BY item ORDER BY 2 DESC, 1 LIMIT 10",
            "numbers, lateral",
                    "SELECT shop, sum(item) FROM basket, unnest(items) AS u (item) WHERE item < 5000 GROUP BY shop",
            "text, filter", "SELECT count(*) FROM (SELECT unnest(tags) AS tag FROM basket) s WHERE tag = 'tag-42'",
            "text, groups", "SELECT tag, count(*) FROM (SELECT unnest(tags) AS tag FROM basket) s GROUP BY tag"));

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--rows", description = "Rows of the table. Each has up to 16 numbers and up to 8 texts.")
    private long rows = 3_000_000;

    @Option(names = "--runs", description = "Warm runs of each query.")
    private int runs = 10;

    @Option(names = "--dir", description = "Where the databases are made.")
    private Path root = Path.of("target", "benchmark");

    @Override
    public Integer call() throws IOException, SQLException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (rows < 1 || runs < 1) {
            throw new ParameterException(command, "--rows and --runs must be positive");
        }
        int threads = Runtime.getRuntime().availableProcessors();
        Path folder = root.toAbsolutePath().resolve("arrays");
        try (Connection ours = load(Engine.asterism(folder.resolve("asterism"), threads, Map.of()));
                Connection theirs = load(Engine.duckDb(folder.resolve("duckdb"), threads))) {
            return race(ours, theirs, command.getOut()) ? 0 : 1;
        }
    }

    /** Returns whether all answers agree. */
    private boolean race(Connection ours, Connection theirs, PrintWriter out) throws SQLException {
        boolean agree = true;
        out.printf("%-20s %10s %10s %8s%n", "milliseconds", "Asterism", "DuckDB", "ratio");
        for (Map.Entry<String, String> query : QUERIES.entrySet()) {
            String sql = query.getValue();
            List<Timings> both = List.of(new Timings(ours, sql), new Timings(theirs, sql));
            for (int round = 0; round <= runs; round++) {
                both.get(round % 2).measure();
                both.get(1 - round % 2).measure();
            }
            Optional<String> difference = Agreement.difference(sql, ours, theirs, Answer.of(theirs, sql));
            agree &= difference.isEmpty();
            double time = both.get(0).warm();
            double peer = both.get(1).warm();
            out.printf(
                    Locale.ROOT,
                    "%-20s %10.1f %10.1f %8.2f %s%n",
                    query.getKey(),
                    time,
                    peer,
                    time / peer,
                    difference.orElse(""));
            out.flush();
        }
        return agree;
    }

    private Connection load(Engine engine) throws IOException, SQLException {
        engine.erase();
        try (Connection connection = engine.connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE basket (id BIGINT, shop INTEGER, items INTEGER[], tags VARCHAR[])");
            statement.execute("""
                    INSERT INTO basket
                    SELECT i, i %% 100, (ARRAY[%s])[1:i %% 17], (ARRAY[%s])[1:i %% 9]
                    FROM generate_series(CAST(1 AS BIGINT), %d) AS g (i)""".formatted(
                            elements(MOST_ELEMENTS, "CAST(%s %% 50000 AS INTEGER)"),
                            elements(MOST_ELEMENTS / 2, "'tag-' || %s %% 1000"),
                            rows));
            statement.execute("CHECKPOINT");
        }
        return engine.connect();
    }

    /** Each element is made of a number that is scattered anew for its place. */
    private static String elements(int count, String format) {
        return IntStream.range(0, count)
                .mapToObj(place -> format.formatted("(i * " + (2_654_435 + 81_006 * place) + " % 1000000007)"))
                .collect(Collectors.joining(", "));
    }
}
