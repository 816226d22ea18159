package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Statements that skip parsing or planning do what they would without the caches. */
class RepeatedStatementsTest {
    private static final List<String> VALUES = List.of(
            "1",
            "2",
            "3",
            "-4",
            "2147483648",
            "1.5",
            "2.5",
            "2.50",
            "1e9999999",
            "'1'",
            "'2'",
            "'1.5'",
            "'it''s'",
            "''",
            "'2024-01-02'",
            "'2024-01-03'",
            "'2024-02-30'",
            "NULL");

    private final Random random = new Random(5);
    private Sql cached;
    private Sql plain;

    @BeforeEach
    void open() throws SQLException {
        cached = Sql.open("mem:");
        plain = Sql.open("mem:?plan_cache=off");
        both("CREATE TABLE t (id INTEGER PRIMARY KEY, price DECIMAL(6, 2), note TEXT, day DATE)");
        both("INSERT INTO t SELECT i, i / 2.0, i::text, DATE '2024-01-01' + i FROM generate_series(-5, 40) g (i)");
    }

    @AfterEach
    void close() throws SQLException {
        cached.close();
        plain.close();
    }

    private void both(String sql) throws SQLException {
        cached.run(sql);
        plain.run(sql);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A message has the error's line and column. */
    private static Object outcome(Sql sql, String query) {
        try {
            return sql.rows(query);
        } catch (SQLException failure) {
            return failure.getSQLState() + " " + failure.getMessage();
        }
    }

    @Test
    void answersAndErrorsAreThoseOfAParse() throws SQLException {
        both("CREATE SCHEMA other; CREATE TABLE other.t AS SELECT * FROM t WHERE id > 1");
        both("CREATE MATERIALIZED VIEW cheap AS SELECT note, count(*) AS n FROM t WHERE id < 3 GROUP BY note");
        List<String> shapes = List.of(
                "SELECT id FROM t WHERE %1$s = %2$s ORDER BY id",
                "SELECT count(*) FROM t WHERE %1$s < %2$s",
                "SELECT id FROM t WHERE %1$s IN (%2$s, %3$s) ORDER BY id",
                "SELECT %3$s FROM t WHERE %1$s = %2$s",
                "SELECT missing FROM t WHERE %1$s = %2$s AND absent",
                "UPDATE t SET note = note WHERE %1$s = %2$s RETURNING id");
        for (int round = 0; round < 800; round++) {
            if (round % 200 == 199) {
                both("SET search_path = " + (round % 400 == 199 ? "other" : "public"));
            }
            String gap = pick(List.of(" ", "\n  ", " /* " + round + " */ "));
            String query = pick(shapes)
                    .formatted(pick(List.of("id", "id", "price", "note", "day")), pick(VALUES), pick(VALUES))
                    .replace(" WHERE ", gap + "WHERE" + gap);
            assertThat(outcome(cached, query)).as(query).isEqualTo(outcome(plain, query));
        }
    }

    @Test
    void aStringOfTheWrongFormFailsEvenIfNoRowReachesIt() throws SQLException {
        cached.run("TRUNCATE t");
        assertThat(cached.rows("SELECT id FROM t WHERE day = '2024-02-29'")).isEmpty();
        assertThat(cached.fails("22008", "SELECT id FROM t WHERE day = '2024-02-30'"))
                .contains("line 1");
    }

    @Test
    void aPreparedStatementFollowsDefinitionsSettingsAndRights() throws SQLException {
        cached.run(
                "CREATE SCHEMA other; CREATE TABLE other.t (id INTEGER, note TEXT); INSERT INTO other.t VALUES (1, 'other')");
        cached.run("CREATE ROLE reader; GRANT SELECT ON t TO reader");
        try (PreparedStatement query = cached.connection().prepareStatement("SELECT note FROM t WHERE id = ?")) {
            query.setInt(1, 1);
            assertThat(twice(query)).containsExactly("1");
            query.setString(1, "2");
            assertThat(twice(query)).containsExactly("2");
            query.setInt(1, 1);
            cached.run("SET search_path = other");
            assertThat(twice(query)).containsExactly("other");
            cached.run("RESET search_path; SET ROLE reader");
            assertThat(twice(query)).containsExactly("1");
            cached.run("RESET ROLE; ALTER TABLE t ENABLE ROW LEVEL SECURITY");
            assertThat(twice(query)).containsExactly("1");
            cached.run("SET ROLE reader");
            assertThat(twice(query)).isEmpty();
            cached.run("RESET ROLE; REVOKE SELECT ON t FROM reader; SET ROLE reader");
            Sql.fails("42501", query::executeQuery);
            Sql.fails("42501", query::executeQuery);
            cached.run("RESET ROLE; CREATE TEMPORARY TABLE t AS SELECT 1 AS id, 'temporary' AS note");
            assertThat(twice(query)).containsExactly("temporary");
        }
    }

    @Test
    void rowsByKeyArriveWholeOrStreamAndAreCountedEitherWay() throws SQLException {
        cached.run("UPDATE t SET note = repeat('x', 100000) WHERE id = 7");
        String sql = "SELECT /*+ INDEX */ note FROM t WHERE id IN (?, ?)";
        assertThat(cached.rows(sql, 1, 2)).containsExactly("1", "2");
        assertThat(cached.rows(sql, 3, 3)).containsExactly("3");
        assertThat(cached.rows(sql, 99, 98)).isEmpty();
        assertThat(cached.rows(sql, 7, 8)).containsExactlyInAnyOrder("x".repeat(100_000), "8");
        try (PreparedStatement query = cached.connection().prepareStatement(sql)) {
            query.setInt(1, 1);
            query.setInt(2, 2);
            query.setMaxRows(1);
            assertThat(twice(query)).containsExactly("1");
        }
        assertThat(cached.rows(
                        "SELECT row_count FROM information_schema.recent_queries WHERE query = ? ORDER BY query_id",
                        sql))
                .containsExactly("2", "1", "0", "2", "1", "1");
    }

    private static List<String> twice(PreparedStatement query) throws SQLException {
        query.executeQuery().close();
        List<String> notes = new ArrayList<>();
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                notes.add(rows.getString(1));
            }
        }
        return notes;
    }

    @Test
    void aBatchOfMixedNumbersDoesWhatItsRowsDoAlone() throws SQLException {
        both("CREATE TABLE n (i BIGINT, d DECIMAL(30, 2), x NUMERIC, f DOUBLE, r REAL, s TEXT)");
        List<String> statements = List.of(
                "INSERT INTO n VALUES (?, ?, ?, ?, ?, ?)",
                "INSERT INTO n (x, s, i) VALUES ($1, $1 / 2, $2), ($3, $4, $5 + $6)",
                "UPDATE n SET s = ?, x = ?, f = ? WHERE d = ? OR i IN (?, ?)",
                "DELETE FROM n WHERE f = ? AND r > ? OR x BETWEEN ? AND ? AND i < ? AND d <> ?");
        for (int round = 0; round < 20; round++) {
            int kinds = 2 + random.nextInt(6);
            Object[][] rows = new Object[6][6];
            for (Object[] row : rows) {
                Arrays.setAll(row, place -> number(kinds));
            }
            String sql = statements.get(round % statements.size());
            int[] counts = new int[rows.length];
            for (int row = 0; row < rows.length; row++) {
                counts[row] = plain.batch(sql, rows[row])[0];
            }
            assertThat(cached.batch(sql, rows)).as(sql).isEqualTo(counts);
            assertThat(cached.rows("SELECT * FROM n"))
                    .as(sql)
                    .containsExactlyInAnyOrderElementsOf(plain.rows("SELECT * FROM n"));
        }
    }

    @Test
    void aNullThatHasATypeLeavesLaterRowsTheirValues() throws SQLException {
        cached.batch(
                "INSERT INTO t (id, note) VALUES (?, ?)", Sql.row(100, null), Sql.row("101", "a"), Sql.row(102, "b"));
        assertThat(cached.rows("SELECT note FROM t WHERE id >= 100 ORDER BY id"))
                .containsExactly("null", "a", "b");
    }

    private @Nullable Object number(int kinds) {
        int small = random.nextInt(9) - 2;
        return switch (random.nextInt(kinds)) {
            case 0 -> Integer.valueOf(small);
            case 1 -> Long.valueOf(small);
            case 2 -> Short.valueOf((short) small);
            case 3 -> null;
            case 4 -> BigDecimal.valueOf(small * 5L, random.nextInt(4));
            case 5 -> BigDecimal.valueOf(random.nextInt(), random.nextInt(8));
            default -> new BigDecimal(small + ".1000000000000000000005");
        };
    }
}
