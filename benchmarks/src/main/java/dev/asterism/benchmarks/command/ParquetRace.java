package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.suite.SuiteTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Times loading SSB from Parquet, and selective queries over its facts in partitions. DuckDB writes the files. */
final class ParquetRace {
    private static final String BY_YEAR = """
            SELECT sum(lo_extendedprice * lo_discount) FROM read_parquet('%s/by-year/**/*.parquet')
            WHERE yr = %d AND lo_discount BETWEEN 1 AND 3 AND lo_quantity < 25""";
    private static final String BY_MONTH = """
            SELECT lo_shipmode, count(*), sum(lo_revenue) FROM read_parquet('%s/by-month/**/*.parquet')
            WHERE yr = %d AND mon BETWEEN 4 AND 6 GROUP BY lo_shipmode""";
    private static final String BY_STATISTICS = """
            SELECT count(*), sum(lo_revenue) FROM read_parquet('%s/lineorder.parquet')
            WHERE lo_orderkey BETWEEN %2$d AND %2$d + 1000""";

    private static final int FIRST_YEAR = 1992;
    private static final int YEARS = 6;
    /** A query takes a few milliseconds, which is too short to time alone. */
    private static final int QUERIES_PER_RUN = 2 * YEARS;

    private final Connection ours;
    private final Connection theirs;
    private final Path folder;
    private final String quoted;
    private final int runs;
    private final Turns turns;

    ParquetRace(Connection asterism, Connection duckDb, Path folder, int runs, PrintWriter out) {
        this.ours = asterism;
        this.theirs = duckDb;
        this.folder = folder;
        this.quoted = folder.toString().replace("'", "''");
        this.runs = runs;
        this.turns = new Turns(out);
    }

    /** Prints the table of times, and returns whether every answer agreed. */
    boolean run(List<SuiteTable> tables) throws SQLException, IOException {
        write(tables);
        turns.printHeading();
        new LoadRace(ours, theirs, tables, runs, turns)
                .time("load all tables", table -> "COPY %s FROM '%s/%1$s.parquet'".formatted(table.name(), quoted));
        queries("one year of 7 partitions", BY_YEAR);
        queries("three months of 80 partitions", BY_MONTH);
        queries("a range of keys in one file", BY_STATISTICS);
        return turns.printVerdict();
    }

    private void write(List<SuiteTable> tables) throws SQLException, IOException {
        Files.createDirectories(folder);
        for (SuiteTable table : tables) {
            Turns.execute(theirs, "COPY %s TO '%s/%1$s.parquet'".formatted(table.name(), quoted));
        }
        String copy =
                "COPY (SELECT *, lo_orderdate / 10000 AS yr%s FROM lineorder) TO '%s/%s' (FORMAT parquet, PARTITION_BY (%s), OVERWRITE)";
        Turns.execute(theirs, copy.formatted("", quoted, "by-year", "yr"));
        Turns.execute(theirs, copy.formatted(", lo_orderdate / 100 % 100 AS mon", quoted, "by-month", "yr, mon"));
    }

    private void queries(String label, String template) throws SQLException {
        List<String> texts = IntStream.range(0, QUERIES_PER_RUN)
                .mapToObj(query -> String.format(Locale.ROOT, template, quoted, FIRST_YEAR + query % YEARS))
                .toList();
        turns.compare(
                QUERIES_PER_RUN + " queries: " + label,
                runs,
                () -> readAll(ours, texts),
                () -> readAll(theirs, texts),
                "DuckDB");
        turns.expectSame(ours, texts.get(0), theirs, texts.get(0));
    }

    private static void readAll(Connection connection, List<String> texts) throws SQLException {
        for (String text : texts) {
            Reading.of(connection, text);
        }
    }
}
