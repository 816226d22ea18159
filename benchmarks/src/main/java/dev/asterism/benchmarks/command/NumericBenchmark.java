package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Answer;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times the same queries on prices in a plain {@code NUMERIC} column and in a {@code DECIMAL(12, 2)} one. */
@Command(
        name = "numeric",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times queries on a NUMERIC column of prices beside a DECIMAL(12, 2).")
final class NumericBenchmark implements Callable<Integer> {
    private static final List<String> QUERIES = List.of(
            "SELECT sum(%s) FROM sale",
            "SELECT shop, sum(%s) FROM sale GROUP BY shop",
            "SELECT sum(%s * units) FROM sale",
            "SELECT count(*) FROM sale WHERE %s > 50000",
            "SELECT max(%s) FROM sale");

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--rows", description = "Rows of the table.")
    private long rows = 10_000_000;

    @Option(names = "--runs", description = "Warm runs of each query.")
    private int runs = 20;

    @Override
    public Integer call() throws SQLException {
        PrintWriter out = Objects.requireNonNull(spec).commandLine().getOut();
        boolean agree = true;
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE sale (shop INTEGER, units INTEGER, sized DECIMAL(12, 2), plain NUMERIC)");
            statement.execute(
                    "INSERT INTO sale SELECT n % 100, 1 + n % 7, price, price FROM (SELECT n, n * 7919 % 10000000 * 0.01 AS price FROM generate_series(CAST(1 AS BIGINT), "
                            + rows + ") g(n)) prices");
            statement.execute("CHECKPOINT");
            out.printf("%10s %10s %6s%n", "DECIMAL ms", "NUMERIC ms", "ratio");
            for (String query : QUERIES) {
                agree &= race(connection, query, out);
            }
        }
        return agree ? 0 : 1;
    }

    /** The columns take turns. Returns whether their answers agree. */
    private boolean race(Connection connection, String query, PrintWriter out) throws SQLException {
        String onSized = query.formatted("sized");
        String onPlain = query.formatted("plain");
        List<Double> sized = new ArrayList<>();
        List<Double> plain = new ArrayList<>();
        for (int run = 0; run <= runs; run++) {
            sized.add(Reading.of(connection, onSized).millis());
            plain.add(Reading.of(connection, onPlain).millis());
        }
        Optional<String> difference =
                Answer.of(connection, onPlain).differenceInAnyOrder(Answer.of(connection, onSized));
        out.printf(
                Locale.ROOT,
                "%10.1f %10.1f %6.2f  %s%n",
                Lane.warm(sized),
                Lane.warm(plain),
                Lane.warm(plain) / Lane.warm(sized),
                query.formatted("price"));
        difference.ifPresent(out::println);
        return difference.isEmpty();
    }
}
