package dev.asterism.compat.rollup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random rollups give the answers of the base tables and of H2, through changes, racing transactions, compaction and reopening. */
class GeneratedRollupsTest {
    private static final long FIRST_SEED = Long.getLong("generator.seed", 1);
    private static final int QUERIES_PER_DATABASE = 100;
    private static final int SESSIONS = 3;
    private static final Pattern CORRECTION = Pattern.compile("corrected from (\\d+) base rows");
    private static final List<String> SIZES = List.of(
            "threads=2",
            "block_rows=16&extent_rows=32&batch_rows=5&threads=3",
            "threads=1",
            "block_rows=128&force_spill=on");

    private final Findings findings = new Findings("generated rollups");
    private final List<Connection> sessions = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private int answered;
    private int corrected;
    private int comparedWithH2;

    @TempDir
    Path folder;

    @Test
    void shortRun() throws SQLException {
        run(Integer.getInteger("generator.queries", 600));
    }

    @Test
    @Tag("long")
    void fiftyThousandQueries() throws SQLException {
        run(50_000);
    }

    private void run(int queries) throws SQLException {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + queries / QUERIES_PER_DATABASE; seed++) {
            try (Connection h2 = Oracle.H2.open()) {
                play(seed, h2);
            } finally {
                close();
            }
        }
        System.out.printf(
                "A rollup answered %d of %d queries, %d of them after a correction. H2 answered %d.%n",
                answered, queries, corrected, comparedWithH2);
        findings.print().assertNoFailure();
        assertThat(answered).isGreaterThanOrEqualTo(queries / 3);
        assertThat(corrected).isGreaterThanOrEqualTo(queries / 30);
    }

    private void play(long seed, Connection h2) throws SQLException {
        Random random = new Random(seed * 0x9E37_79B9L);
        String url = "jdbc:asterism:file:%s?time_zone=UTC&%s"
                .formatted(folder.resolve("db" + seed), SIZES.get((int) (seed % SIZES.size())));
        Sales sales = new Sales(random);
        history.clear();
        open(url);
        Sql.run(h2, sales.definitions(false).toArray(String[]::new));
        sales.definitions(true).forEach(sql -> change(0, sql));
        sales.firstRows().forEach(sql -> change(0, sql));
        List<Summary> rollups =
                Stream.generate(() -> Summary.any(random)).limit(4).toList();
        for (int i = 0; i < rollups.size(); i++) {
            assertThat(change(
                                    0,
                                    "CREATE MATERIALIZED VIEW r%d AS %s"
                                            .formatted(i, rollups.get(i).sql(random, false)))
                            .sqlState())
                    .isEmpty();
        }
        for (int query = 0; query < QUERIES_PER_DATABASE; query += 2) {
            int session = random.nextInt(SESSIONS);
            switch (random.nextInt(30)) {
                case 0, 1, 2 -> change(session, "BEGIN");
                case 3, 4, 5, 6 -> change(session, "COMMIT");
                case 7 -> change(session, "ROLLBACK");
                case 8, 9 -> change(session, "CHECKPOINT");
                case 10 -> change(session, "VACUUM");
                case 11 -> {
                    close();
                    open(url);
                }
                default -> IntStream.range(0, 1 + random.nextInt(2)).forEach(each -> change(session, sales.change()));
            }
            int reader = random.nextBoolean() ? session : random.nextInt(SESSIONS);
            copy(sessions.get(reader), h2);
            for (int each = 0; each < 2; each++) {
                String sql = wrap(Summary.pick(rollups, random).near(random).sql(random, true), random);
                Optional<String> difference = compare(sql, sessions.get(reader), h2);
                if (difference.isPresent()) {
                    findings.fail(
                            Findings.WRONG_ANSWER,
                            "seed %d, session %d: %s: %s".formatted(seed, reader, sql, difference.get()));
                    System.out.println(String.join(";\n", history));
                    return;
                }
                findings.pass();
            }
        }
    }

    private static String wrap(String sql, Random random) {
        return switch (random.nextInt(12)) {
            case 0 -> "WITH w AS (%s) SELECT * FROM w UNION ALL SELECT * FROM w".formatted(sql);
            case 1 -> "SELECT count(*) FROM (%s) AS t WHERE c0 IS NOT NULL".formatted(sql);
            default -> sql;
        };
    }

    private Optional<String> compare(String sql, Connection session, Connection h2) throws SQLException {
        Matcher correction =
                CORRECTION.matcher(Sql.rows(session, "EXPLAIN ANALYZE " + sql).toString());
        if (correction.find()) {
            answered++;
            corrected += correction.group(1).equals("0") ? 0 : 1;
        }
        Outcome on = Outcome.of(session, sql);
        Sql.run(session, "SET rollups = off");
        Outcome off = Outcome.of(session, sql);
        Sql.run(session, "SET rollups = on");
        if (on.answer() == null || off.answer() == null) {
            return Optional.of("on: %s, off: %s".formatted(on, off));
        }
        Optional<String> difference =
                on.answer().differenceInAnyOrder(off.answer()).map(text -> "rollups off: " + text);
        // H2 has neither subtotals nor that estimate, nor numbers with scales of their own.
        if (difference.isPresent() || sql.matches(".*(ROLLUP|CUBE|approx_count_distinct|scale).*")) {
            return difference;
        }
        comparedWithH2++;
        return on.answer().differenceInAnyOrder(Answer.of(h2, sql)).map(text -> "H2: " + text);
    }

    /** A change may break a key, lose to another transaction, or not be allowed inside one. */
    private Outcome change(int session, String sql) {
        history.add("/* %d */ %s".formatted(session, sql));
        Outcome outcome = Outcome.of(sessions.get(session), sql);
        assertThat(outcome.sqlState()).as("%s: %s", sql, outcome).matches("|2[135]...|40001");
        return outcome;
    }

    /** Gives H2 the base rows that a session sees. */
    private static void copy(Connection session, Connection h2) throws SQLException {
        for (String table : Sales.TABLES) {
            Sql.run(h2, "DELETE FROM " + table);
            try (PreparedStatement select = session.prepareStatement("SELECT * FROM " + table);
                    ResultSet rows = select.executeQuery()) {
                int width = rows.getMetaData().getColumnCount();
                try (PreparedStatement insert =
                        h2.prepareStatement("INSERT INTO %s VALUES (?%s)".formatted(table, ", ?".repeat(width - 1)))) {
                    while (rows.next()) {
                        for (int column = 1; column <= width; column++) {
                            insert.setString(column, rows.getString(column));
                        }
                        insert.executeUpdate();
                    }
                }
            }
        }
    }

    private void open(String url) throws SQLException {
        history.add("/* open */");
        while (sessions.size() < SESSIONS) {
            sessions.add(DriverManager.getConnection(url));
        }
    }

    private void close() throws SQLException {
        for (Connection session : sessions) {
            session.close();
        }
        sessions.clear();
    }
}
