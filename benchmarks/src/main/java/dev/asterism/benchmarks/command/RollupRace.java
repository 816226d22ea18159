package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.engine.Engine;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.Variants;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Times SSB with rollups, beside DuckDB on the base tables and beside Asterism without them. It changes SSB's rows. */
final class RollupRace {
    private static final String DATE = " JOIN date ON lo_orderdate = d_datekey";
    private static final String SUPPLIER = " JOIN supplier ON lo_suppkey = s_suppkey";
    private static final String CUSTOMER = " JOIN customer ON lo_custkey = c_custkey";
    private static final String PART = " JOIN part ON lo_partkey = p_partkey";
    private static final String PROFIT = "lo_revenue - lo_supplycost";

    private static final List<String> ROLLUPS = List.of(
            rollup("d_year, d_yearmonthnum, lo_discount, lo_quantity", "lo_extendedprice * lo_discount", DATE),
            rollup("s_region, p_category, p_brand1, d_year", "lo_revenue", DATE + PART + SUPPLIER),
            rollup("c_region, s_region, c_nation, s_nation, d_year", "lo_revenue", DATE + CUSTOMER + SUPPLIER),
            rollup("c_region, s_region, c_nation, p_mfgr, d_year", PROFIT, DATE + CUSTOMER + SUPPLIER + PART),
            rollup(
                    "c_region, s_region, s_nation, p_mfgr, p_category, d_year",
                    PROFIT,
                    DATE + CUSTOMER + SUPPLIER + PART));

    /** The queries that those cover. */
    private static final Set<String> COVERED = Set.of("1.1", "1.2", "2.1", "2.2", "2.3", "3.1", "4.1", "4.2");

    /** A query that takes a millisecond is compiled only after some hundred runs, which DuckDB is spared. */
    private static final int WARM_UP_ROUNDS_PER_RUN = 30;

    private static final int COMMITS = 2000;

    private final Connection ours;
    private final Connection theirs;
    private final Engine asterism;
    private final Variants variants;
    private final List<Query> queries;
    private final int runs;
    private final PrintWriter out;
    private final Turns turns;
    private int changes;

    /** What can be timed alone. */
    enum Part {
        ADVICE,
        COVERED,
        CHANGES,
        STALE,
        WRITES
    }

    RollupRace(Engine asterism, Connection ours, Connection duckDb, Suite ssb, int runs, PrintWriter out) {
        this.asterism = asterism;
        this.ours = ours;
        this.theirs = duckDb;
        this.variants = new Variants(ssb, duckDb);
        this.queries = ssb.queries();
        this.runs = runs;
        this.out = out;
        this.turns = new Turns(out);
    }

    private static String rollup(String keys, String value, String joins) {
        return "SELECT %s, sum(%s) AS total FROM lineorder%s GROUP BY %s".formatted(keys, value, joins, keys);
    }

    /** Returns whether every answer agreed. */
    boolean run(Set<Part> parts, Path facts) throws SQLException, IOException {
        turns.printHeading();
        try (Connection without = asterism.connect()) {
            Turns.execute(without, "SET rollups = off");
            if (parts.contains(Part.ADVICE)) {
                followAdvice(without);
            }
            if (!Collections.disjoint(parts, Set.of(Part.COVERED, Part.CHANGES, Part.STALE))) {
                query(parts, without);
            }
        }
        if (parts.contains(Part.WRITES)) {
            write(facts);
        }
        return turns.printVerdict();
    }

    private void query(Set<Part> parts, Connection without) throws SQLException {
        createRollups();
        List<Lane> covered = lanes(COVERED::contains);
        warmUp(covered, WARM_UP_ROUNDS_PER_RUN, () -> {});
        if (parts.contains(Part.COVERED)) {
            compare("covered queries", covered, () -> {}, theirs, "DuckDB, with no rollups");
        }
        if (parts.contains(Part.CHANGES)) {
            warmUp(covered, WARM_UP_ROUNDS_PER_RUN, this::changeRows);
            compare("the same, after changes", covered, this::changeRows, theirs, "DuckDB, with no rollups");
        }
        if (parts.contains(Part.STALE)) {
            // The background cannot catch up with a transaction's own rows.
            for (Connection session : List.of(ours, without)) {
                Turns.execute(session, "BEGIN");
                Turns.execute(session, "UPDATE date SET d_year = d_year + 1");
            }
            compare("the same, with all of each rollup stale", covered, () -> {}, without, "rollups off");
            for (Connection session : List.of(ours, without)) {
                Turns.execute(session, "ROLLBACK");
            }
        }
    }

    private void followAdvice(Connection without) throws SQLException, IOException {
        List<Lane> all = lanes(name -> true);
        for (Query query : queries) {
            Reading.of(ours, query.sql());
        }
        long size = asterism.storedBytes()
                - asterism.folder().resolve("RESERVE").toFile().length();
        long room = size / 10;
        List<List<Object>> advice = Answer.of(
                        ours, "SELECT statement, estimated_bytes FROM information_schema.rollup_advice ORDER BY rank")
                .rows()
                .stream()
                .map(row -> row.stream().map(Objects::requireNonNull).toList())
                .toList();
        for (List<Object> row : advice) {
            long bytes = ((Number) row.get(1)).longValue();
            if (bytes <= room) {
                room -= bytes;
                Turns.execute(ours, row.get(0).toString());
            }
        }
        out.printf(
                "Advice gave %s rollups and bytes, beside %d bytes of tables.%n",
                Answer.of(ours, "SELECT count(*), sum(bytes) FROM information_schema.rollups")
                        .rows()
                        .get(0),
                size);
        warmUp(all, 1, () -> {});
        compare("all 13 queries, with the advice taken", all, () -> {}, without, "rollups off");
        dropRollups();
    }

    private void createRollups() throws SQLException {
        for (int i = 0; i < ROLLUPS.size(); i++) {
            Turns.execute(ours, "CREATE MATERIALIZED VIEW rollup_%d AS %s".formatted(i, ROLLUPS.get(i)));
        }
    }

    private void dropRollups() throws SQLException {
        for (List<?> name : Answer.of(ours, "SELECT rollup_name FROM information_schema.rollups")
                .rows()) {
            Turns.execute(ours, "DROP MATERIALIZED VIEW " + name.get(0));
        }
    }

    private List<Lane> lanes(Predicate<String> chosen) throws SQLException {
        List<Lane> lanes = new ArrayList<>();
        for (Query query : queries) {
            if (chosen.test(query.name())) {
                List<String> texts = new ArrayList<>();
                for (String text : variants.of(query.sql())) {
                    if (text.equals(query.sql()) || Reading.of(theirs, text).found()) {
                        texts.add(text);
                    }
                }
                lanes.add(new Lane(query, texts));
            }
        }
        return lanes;
    }

    private void warmUp(List<Lane> lanes, int roundsPerRun, Turns.Work beforeEachRound) throws SQLException {
        for (int round = 0; round < roundsPerRun * runs; round++) {
            beforeEachRound.run();
            for (Lane lane : lanes) {
                Reading.of(ours, lane.nextText());
            }
        }
    }

    /** Prints the geometric means, over the queries, of their mean times. A median would hide every fifth run. */
    private void compare(String label, List<Lane> lanes, Turns.Work beforeEach, Connection other, String what)
            throws SQLException {
        double ourLogs = 0;
        double otherLogs = 0;
        for (Lane lane : lanes) {
            lane.ours().clear();
            lane.theirs().clear();
        }
        for (int round = 0; round <= runs; round++) {
            for (Lane lane : lanes) {
                beforeEach.run();
                String text = lane.nextText();
                lane.ours().add(Reading.of(ours, text).millis());
                lane.theirs().add(Reading.of(other, text).millis());
                if (round == runs) {
                    turns.expectSame(ours, text, other, text);
                    ourLogs += Math.log(warmMean(lane.ours()));
                    otherLogs += Math.log(warmMean(lane.theirs()));
                }
            }
        }
        turns.print(
                label, List.of(Math.exp(ourLogs / lanes.size())), List.of(Math.exp(otherLogs / lanes.size())), what);
    }

    private static double warmMean(List<Double> times) {
        return times.stream().skip(1).mapToDouble(Double::doubleValue).average().orElseThrow();
    }

    /** Inserts, updates and deletes the facts of one order each, in both engines. Every fifth time, a customer moves. */
    private void changeRows() throws SQLException {
        changes++;
        List<String> statements = new ArrayList<>(List.of(
                "INSERT INTO lineorder SELECT * REPLACE (-lo_orderkey AS lo_orderkey) FROM lineorder WHERE lo_orderkey = "
                        + (3 * changes),
                "UPDATE lineorder SET lo_revenue = lo_revenue + 1 WHERE lo_orderkey = " + (3 * changes + 1),
                "DELETE FROM lineorder WHERE lo_orderkey = " + (3 * changes + 2)));
        if (changes % 5 == 0) {
            statements.add(
                    "UPDATE customer SET c_nation = 'CANADA', c_region = 'AMERICA' WHERE c_custkey = " + changes / 5);
        }
        for (Connection connection : List.of(ours, theirs)) {
            Turns.execute(connection, "BEGIN");
            for (String sql : statements) {
                Turns.execute(connection, sql);
            }
            Turns.execute(connection, "COMMIT");
        }
    }

    /**
     * Each turn starts with the rollups current, and the background is left to do as it will. The first turn is not
     * counted, and the two sides go first in turn, so that neither pays more for compiling or for the other's garbage.
     */
    private void write(Path facts) throws SQLException {
        List<List<Double>> commits = List.of(new ArrayList<>(), new ArrayList<>());
        List<List<Double>> loads = List.of(new ArrayList<>(), new ArrayList<>());
        String copy = "COPY lineorder FROM '%s' (FORMAT csv, HEADER true, DELIMITER '|')"
                .formatted(facts.toString().replace("'", "''"));
        for (int turn = -1; turn < 2 * runs; turn++) {
            int side = (turn + 1) / 2 % 2;
            dropRollups();
            Turns.execute(ours, "TRUNCATE lineorder");
            Turns.execute(ours, "CHECKPOINT");
            if (side == 0) {
                createRollups();
            }
            double load = Turns.time(() -> Turns.execute(ours, copy));
            Turns.execute(ours, "CHECKPOINT");
            double commit = Turns.time(this::insertSingly);
            if (turn >= 0) {
                loads.get(side).add(load);
                commits.get(side).add(commit);
            }
        }
        turns.print("loading lineorder, under five rollups", loads.get(0), loads.get(1), "no rollups");
        turns.print(COMMITS + " single-row commits, under five rollups", commits.get(0), commits.get(1), "no rollups");
    }

    private void insertSingly() throws SQLException {
        try (PreparedStatement insert = ours.prepareStatement(
                "INSERT INTO lineorder VALUES (?, 1, 1, 1, 1, 19940101, '1-URGENT', '0', 1, 100, 100, 1, 99, 50, 1, 19940201, 'AIR')")) {
            for (int row = 1; row <= COMMITS; row++) {
                insert.setLong(1, -row);
                insert.executeUpdate();
            }
        }
    }
}
