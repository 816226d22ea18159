package dev.asterism.server.demo;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Loads a generated star schema into an embedded database, and times a few queries on it. */
@Command(
        name = "demo",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Loads the Star Schema Benchmark's tables and times a few queries.")
public final class DemoCommand implements Callable<Integer> {
    private static final int REPEATS = 10;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--scale", description = "The scale factor: 1 is six million rows.")
    private double scale = 1;

    @Option(names = "--data", paramLabel = "DIR", description = "The database. Tables of an earlier demo are reused.")
    private Path data = Path.of("asterism-demo");

    @Override
    public Integer call() throws IOException, SQLException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (!(scale > 0 && scale <= 1000)) {
            throw new ParameterException(command, "--scale must be above 0 and at most 1000");
        }
        PrintWriter out = command.getOut();
        String url = "jdbc:asterism:file:" + data;
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            if (isLoaded(connection)) {
                command.getErr().printf("Using the tables already in %s; delete it to load them anew.%n", data);
            } else {
                load(connection, command.getErr());
            }
            out.printf(
                    Locale.ROOT,
                    "The fact table lineorder has %,d rows. Its dimensions are customer, supplier, part and date.%n",
                    Long.parseLong(rows(statement, "SELECT COUNT(*) FROM lineorder")
                            .get(1)
                            .get(0)));
            for (DemoQuery query : DemoQuery.ALL) {
                show(statement, query, out);
            }
        }
        out.printf("""

                To go on:
                  ask your own questions   bin/asterism sql "%1$s"
                  serve this database      bin/asterism serve --data "%2$s"
                  and connect with JDBC    jdbc:asterism://127.0.0.1:8765
                  or embed it              %1$s
                """, url, data);
        return 0;
    }

    private static boolean isLoaded(Connection connection) throws SQLException {
        try (ResultSet tables = connection.getMetaData().getTables(null, "public", "lineorder", null)) {
            return tables.next();
        }
    }

    /** One transaction, so that an interrupted demo leaves no half-loaded star for the next. */
    private void load(Connection connection, PrintWriter progress) throws IOException, SQLException {
        SsbGenerator generator = new SsbGenerator(scale);
        Path file = Files.createTempFile("asterism-demo", ".csv");
        file.toFile().deleteOnExit();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            for (SsbTable table : SsbTable.values()) {
                progress.printf("Generating and loading %-10s", table.tableName());
                generator.write(table, file);
                long start = System.nanoTime();
                statement.execute("CREATE TABLE %s (%s)".formatted(table.tableName(), table.columns()));
                long rows = statement.executeLargeUpdate("COPY %s FROM '%s' (FORMAT csv, HEADER true, DELIMITER '|')"
                        .formatted(table.tableName(), file.toString().replace("'", "''")));
                progress.printf(Locale.ROOT, "%,12d rows in %.1f s%n", rows, millisSince(start) / 1000);
            }
            connection.setAutoCommit(true);
            statement.execute("CHECKPOINT");
        } finally {
            Files.delete(file);
        }
    }

    private static void show(Statement statement, DemoQuery query, PrintWriter out) throws SQLException {
        out.printf("%n-- %s%n%s;%n%n", query.question(), query.sql());
        long start = System.nanoTime();
        List<List<String>> rows = rows(statement, query.sql());
        double first = millisSince(start);
        double[] repeats = new double[REPEATS];
        for (int i = 0; i < REPEATS; i++) {
            start = System.nanoTime();
            rows(statement, query.sql());
            repeats[i] = millisSince(start);
        }
        Arrays.sort(repeats);
        for (List<String> row : rows) {
            out.println(row.stream().map("%15s"::formatted).collect(Collectors.joining()));
        }
        out.printf(
                Locale.ROOT,
                "%n%.1f ms (median of %d runs; the first, cold, took %.0f ms)%n",
                repeats[REPEATS / 2],
                REPEATS,
                first);
    }

    /** The column labels, then the rows. */
    private static List<List<String>> rows(Statement statement, String sql) throws SQLException {
        try (ResultSet result = statement.executeQuery(sql)) {
            List<String> labels = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                labels.add(result.getMetaData().getColumnLabel(column));
            }
            List<List<String>> rows = new ArrayList<>(List.of(labels));
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= labels.size(); column++) {
                    row.add(Objects.toString(result.getString(column), "NULL"));
                }
                rows.add(row);
            }
            return rows;
        }
    }

    private static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }
}
