package dev.asterism.benchmarks.command;

import static dev.asterism.benchmarks.command.Turns.execute;
import static dev.asterism.benchmarks.command.Turns.time;

import dev.asterism.benchmarks.command.Turns.Work;
import dev.asterism.benchmarks.suite.Query;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Times deletes, inserts and loads on two engines that hold SSB, whose fact table it thins. */
final class WriteRace {
    /** Each round deletes another tenth. Three leave every extent too full for compaction to start. */
    private static final int DELETE_ROUNDS = 3;

    private static final int BATCH_ROWS = 1000;
    private static final String EVENT_COLUMNS = " (id BIGINT, kind VARCHAR(10), amount INTEGER)";
    private static final String EVENT_SCAN =
            "SELECT kind, COUNT(*), SUM(amount) FROM %s WHERE amount < 900 GROUP BY kind";

    /** A scan of so few rows is too short to time alone. */
    private static final int SCANS_PER_RUN = 50;

    private final Connection ours;
    private final Connection theirs;
    private final double scale;
    private final int runs;
    private final Turns turns;

    WriteRace(Connection asterism, Connection duckDb, double scale, int runs, PrintWriter out) {
        ours = asterism;
        theirs = duckDb;
        this.scale = scale;
        this.runs = runs;
        this.turns = new Turns(out);
    }

    /** Prints the table of times, and returns whether every answer agreed. */
    boolean run(Query query) throws SQLException {
        turns.printHeading();
        deletes(query);
        for (Connection connection : List.of(ours, theirs)) {
            execute(connection, "CREATE TABLE event" + EVENT_COLUMNS);
        }
        int commits = scaled(500);
        compare(commits + " single-row commits", connection -> () -> insertSingly(connection, "event", commits));
        compare("a JDBC batch of " + BATCH_ROWS + " rows, committed", connection -> () -> insertBatch(connection));
        turns.expectSame(ours, EVENT_SCAN.formatted("event"), theirs, EVENT_SCAN.formatted("event"));
        scanAfterInserts(scaled(100_000));
        keyedLoads(scaled(600_000));
        return turns.printVerdict();
    }

    private void deletes(Query query) throws SQLException {
        compare("delete a tenth of lineorder, rolled back", connection -> () -> {
            connection.setAutoCommit(false);
            execute(connection, deleteTenth(0));
            connection.rollback();
            connection.setAutoCommit(true);
        });
        warmUpUnderDelete(query);
        List<Double> ourDeletes = new ArrayList<>();
        List<Double> theirDeletes = new ArrayList<>();
        List<Double> warm = new ArrayList<>();
        List<Double> first = new ArrayList<>();
        for (int round = 0; round < DELETE_ROUNDS; round++) {
            String delete = deleteTenth(round);
            Timings before = new Timings(ours, query.sql());
            for (int run = 0; run <= runs; run++) {
                before.measure();
            }
            warm.add(before.warm());
            ourDeletes.add(time(() -> execute(ours, delete)));
            first.add(time(before::measure));
            theirDeletes.add(time(() -> execute(theirs, delete)));
            turns.expectSame(ours, query.sql(), theirs, query.sql());
        }
        turns.print("delete a tenth of lineorder, committed", ourDeletes, theirDeletes, "DuckDB");
        turns.print("query " + query.name() + ", first after the delete", first, warm, "warm, before it");
    }

    /** Lets the JIT compiler see the query meet deleted rows, in a transaction that leaves no trace. */
    private void warmUpUnderDelete(Query query) throws SQLException {
        ours.setAutoCommit(false);
        execute(ours, deleteTenth(0));
        Timings warmUp = new Timings(ours, query.sql());
        for (int run = 0; run < runs; run++) {
            warmUp.measure();
        }
        ours.rollback();
        ours.setAutoCommit(true);
    }

    /** Quantities are spread evenly from 1 to 50, over every extent. */
    private static String deleteTenth(int tenth) {
        return "DELETE FROM lineorder WHERE lo_quantity BETWEEN %d AND %d".formatted(5 * tenth + 1, 5 * tenth + 5);
    }

    /** No checkpoint follows the single inserts. */
    private void scanAfterInserts(int rows) throws SQLException {
        execute(ours, "CREATE TABLE loaded" + EVENT_COLUMNS);
        execute(
                ours,
                "INSERT INTO loaded SELECT n, 'kind ' || n %% 7, n %% 1000 FROM generate_series(0, %d) AS s (n)"
                        .formatted(rows - 1));
        execute(ours, "CHECKPOINT");
        execute(ours, "CREATE TABLE trickled" + EVENT_COLUMNS);

        insertSingly(ours, "trickled", rows);
        String trickled = EVENT_SCAN.formatted("trickled");
        String loaded = EVENT_SCAN.formatted("loaded");
        Work scanTrickled = new Timings(ours, trickled)::measure;
        Work scanLoaded = new Timings(ours, loaded)::measure;
        turns.compare(
                "scan after " + rows + " single-row inserts",
                runs * SCANS_PER_RUN,
                scanTrickled,
                scanLoaded,
                "the rows bulk-loaded");
        turns.expectSame(ours, trickled, ours, loaded);
    }

    private void keyedLoads(int rows) throws SQLException {
        turns.compare(
                "load " + 10L * rows + " rows with a random primary key",
                Math.min(runs, 3),
                () -> loadWithRandomKey(10L * rows),
                () -> loadWithRandomKey(rows),
                "a tenth of the rows");
    }

    /** An odd multiplier permutes the 32-bit numbers. */
    private void loadWithRandomKey(long rows) throws SQLException {
        execute(ours, "CREATE TABLE keyed (id BIGINT PRIMARY KEY, amount INTEGER)");
        execute(
                ours,
                "INSERT INTO keyed SELECT n * 2654435761 %% 4294967296, n %% 1000 FROM generate_series(1, %d) AS s (n)"
                        .formatted(rows));
        execute(ours, "DROP TABLE keyed");
    }

    private static void insertSingly(Connection connection, String table, int rows) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?, ?)")) {
            for (int row = 0; row < rows; row++) {
                bindEvent(insert, row);
                insert.executeUpdate();
            }
        }
    }

    private static void insertBatch(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO event VALUES (?, ?, ?)")) {
            for (int row = 0; row < BATCH_ROWS; row++) {
                bindEvent(insert, row);
                insert.addBatch();
            }
            insert.executeBatch();
        }
        connection.commit();
        connection.setAutoCommit(true);
    }

    private static void bindEvent(PreparedStatement insert, int number) throws SQLException {
        insert.setLong(1, number);
        insert.setString(2, "kind " + number % 7);
        insert.setInt(3, number % 1000);
    }

    private void compare(String label, Function<Connection, Work> work) throws SQLException {
        turns.compare(label, runs, work.apply(ours), work.apply(theirs), "DuckDB");
    }

    private int scaled(int count) {
        return (int) Math.max(10, count * scale);
    }
}
