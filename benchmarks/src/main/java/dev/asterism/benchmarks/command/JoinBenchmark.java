package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.engine.DuckDb;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Shows how joins that are not on keys alone grow with their rows. */
@Command(
        name = "joins",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times ASOF joins, range joins and joins on OR beside DuckDB, at sizes that grow fourfold.")
final class JoinBenchmark implements Callable<Integer> {
    private static final int SIZES = 4;
    private static final int GROWTH = 4;

    /** Once DuckDB has taken this long over a join, it is spared the larger sizes. */
    private static final double PATIENCE_MILLIS = 2000;

    private static final List<Join> JOINS = List.of(
            new Join("ASOF by key", "ASOF JOIN quote q ON t.ticker = q.ticker AND t.moment >= q.opens"),
            new Join("ASOF", "ASOF LEFT JOIN quote q ON t.moment >= q.opens"),
            new Join("BETWEEN", "JOIN quote q ON t.moment BETWEEN q.opens AND q.closes"),
            new Join(
                    "BETWEEN by key",
                    "JOIN quote q ON t.ticker = q.ticker AND t.moment BETWEEN q.opens AND q.closes + 1000"),
            new Join("OR", "JOIN quote q ON t.id = q.id OR t.moment = q.opens + 3"));

    private record Join(String name, String clause) {}

    private record Millis(double asterism, double duckDb) {}

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--rows", description = "Rows of each side at the largest size.")
    private long rows = 1_000_000;

    @Option(names = "--runs", description = "Warm runs of each query.")
    private int runs = 5;

    private final Map<Join, Millis> earlier = new HashMap<>();

    @Override
    public Integer call() throws SQLException {
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        boolean agree = true;
        try (Connection asterism = DriverManager.getConnection("jdbc:asterism:mem:");
                Connection duckDb = DuckDb.inMemory()) {
            out.printf(
                    "%-15s %10s %12s %7s %10s %7s%n", "join", "rows", "Asterism ms", "growth", "DuckDB ms", "growth");
            for (int size = SIZES - 1; size >= 0; size--) {
                long count = Math.max(1, rows / (long) Math.pow(GROWTH, size));
                fill(asterism, count);
                fill(duckDb, count);
                for (Join join : JOINS) {
                    agree &= race(join, count, asterism, duckDb, out);
                }
            }
        }
        return agree ? 0 : 1;
    }

    /** Neither table is stored in the order of its times, and no two quotes open together. */
    private static void fill(Connection connection, long count) throws SQLException {
        String numbers = " FROM generate_series(CAST(1 AS BIGINT), " + count + ") g(n)";
        try (Statement statement = connection.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS trade");
            statement.execute("DROP TABLE IF EXISTS quote");
            statement.execute("CREATE TABLE trade AS SELECT n AS id, n % 97 AS ticker, n * 104729 % " + count
                    + " * 10 + 3 AS moment" + numbers);
            statement.execute(
                    "CREATE TABLE quote AS SELECT id, id % 97 AS ticker, opens, opens + 9 AS closes FROM (SELECT n AS id, n * 7919 % "
                            + count + " * 10 AS opens" + numbers + ") times");
            statement.execute("CHECKPOINT");
        }
    }

    /** The engines take turns. Returns whether their answers agree. */
    private boolean race(Join join, long count, Connection asterism, Connection duckDb, PrintWriter out)
            throws SQLException {
        String sql = "SELECT count(*), sum(q.id) FROM trade t " + join.clause();
        Millis before = earlier.getOrDefault(join, new Millis(Double.NaN, 0));
        boolean both = before.duckDb() < PATIENCE_MILLIS;
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int run = 0; run <= runs; run++) {
            ours.add(Reading.of(asterism, sql).millis());
            if (both && (run < 2 || theirs.get(0) < PATIENCE_MILLIS)) {
                theirs.add(Reading.of(duckDb, sql).millis());
            }
        }
        Millis now = new Millis(Lane.warm(ours), both ? Lane.warm(theirs) : Double.NaN);
        earlier.put(join, now);
        out.printf(
                "%-15s %10d %12s %7s %10s %7s%n",
                join.name(),
                count,
                figure(now.asterism()),
                figure(now.asterism() / before.asterism()),
                figure(now.duckDb()),
                figure(now.duckDb() / before.duckDb()));
        Optional<String> difference =
                both ? Answer.of(asterism, sql).differenceInAnyOrder(Answer.of(duckDb, sql)) : Optional.empty();
        difference.ifPresent(out::println);
        out.flush();
        return difference.isEmpty();
    }

    private static String figure(double value) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%.1f", value) : "-";
    }
}
