package dev.asterism.compat.suite;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins on inequalities and on alternatives, which have indexes of their own. */
@Timeout(120)
class RangeJoinsTest {
    private static final List<List<String>> TYPES = List.of(
            List.of("%s", "%s::bigint"),
            List.of("%s", "(%s * 0.5)::decimal(9, 1)"),
            List.of("%s::decimal(38, 0)", "%s::decimal(38, 10)"),
            List.of("CASE %s WHEN 7 THEN 'NaN' ELSE %1$s * -1.0::double END", "(%s * -1.0::real)"),
            List.of("%s", "(%s * 0.50)::numeric"),
            List.of("%s::varchar", "%s::varchar"),
            List.of("DATE '2024-01-01' + %s", "TIMESTAMP '2024-01-01' + %s * INTERVAL '12 hours'"),
            List.of("%s * INTERVAL '15 days'", "%s * INTERVAL '1 month'"),
            List.of("(%s / 20 * 9223372036854775807 - 1)", "(%s / 20 * -9223372036854775807 - 1)"));
    private static final List<String> JOINS = List.of(
            "SELECT count(*), sum(l.id * r.id) FROM l JOIN r ON %s",
            "SELECT count(*), sum(l.id * r.id), count(r.id) FROM l LEFT JOIN r ON %s",
            "SELECT count(*), sum(l.id * r.id), count(l.id) FROM l FULL JOIN r ON %s",
            "SELECT count(*), sum(id) FROM l WHERE EXISTS (SELECT 1 FROM r WHERE %s)",
            "SELECT count(*), sum(id) FROM r WHERE EXISTS (SELECT 1 FROM l WHERE %s)",
            "SELECT count(*), sum(id) FROM r WHERE NOT EXISTS (SELECT 1 FROM l WHERE %s)",
            "SELECT sum(CASE WHEN EXISTS (SELECT 1 FROM r WHERE %s) THEN id END) FROM l");

    private final Random random = new Random(18);

    /** A condition inside CASE offers no clue, so it is tested on every pair. */
    @ParameterizedTest
    @ValueSource(strings = {"", "?threads=4&batch_rows=32&force_spill=on"})
    void anIndexFindsWhatEveryPairWould(String settings) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:" + settings)) {
            for (List<String> types : TYPES) {
                fill(connection, "l", types.get(0), 130);
                fill(connection, "r", types.get(1), 70);
                for (int i = 0; i < 12; i++) {
                    String join = JOINS.get(random.nextInt(JOINS.size()));
                    String condition = (random.nextBoolean() ? "l.k = r.k AND " : "") + condition();
                    assertThat(rows(connection, join.formatted(condition)))
                            .as("%s of %s", join.formatted(condition), types)
                            .isEqualTo(rows(connection, join.formatted("CASE WHEN " + condition + " THEN 1 END = 1")));
                }
            }
        }
    }

    private void fill(Connection connection, String table, String type, int count) throws SQLException {
        run(connection, "DROP TABLE IF EXISTS " + table, """
                CREATE TABLE %s AS SELECT id, nullif(id %% 3, 2) AS k, %s AS a, %s AS b
                FROM (SELECT id, nullif(id * %d %% 31, 3) AS x, nullif(id * %d %% 37, 5) AS y FROM generate_series(1, %d) g(id)) s""".formatted(
                        table,
                        type.formatted("x"),
                        type.formatted("y"),
                        1 + random.nextInt(30),
                        1 + random.nextInt(30),
                        count));
    }

    private String condition() {
        return switch (random.nextInt(6)) {
            case 0 -> bound();
            case 1 -> pick("l.a BETWEEN r.a AND r.b", "r.b BETWEEN l.a AND l.b");
            case 2 ->
                "(l.a = r.a OR "
                        + pick(
                                "l.b = r.a",
                                "l.b IS NOT DISTINCT FROM r.b",
                                "(r.b = l.a AND l.id < r.id) OR l.id = r.id")
                        + ")";
            case 3 -> bound() + " AND l.id <> r.id AND " + bound() + " AND " + bound();
            default -> bound() + " AND " + bound();
        };
    }

    private String bound() {
        String left = pick("l.a", "l.b");
        String right = pick("r.a", "r.b");
        String test = left + pick(" < ", " <= ", " > ", " >= ") + right;
        return pick(test, test, "(" + test + " OR " + pick(left, right) + " IS NULL)");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Test
    void aBoundThatWouldFailBehindItsGuardDoesNot() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(connection, "CREATE TABLE n AS SELECT i FROM generate_series(0, 39) g(i)");
            for (String test : List.of(
                    "40 / a.i > b.i",
                    "40 / b.i > a.i",
                    "(40 / a.i = b.i OR a.i = b.i)",
                    "(40 / b.i = a.i OR a.i = b.i)")) {
                assertThat(value(connection, "SELECT count(*) FROM n a JOIN n b ON a.i * b.i <> 0 AND " + test))
                        .isEqualTo(test.contains("OR") ? "76" : "118");
            }
        }
    }

    /** Testing every pair would take ten billion steps. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM e JOIN g ON e.v BETWEEN g.lo AND g.hi",
                "SELECT count(*) FROM g JOIN e ON e.v >= g.lo AND (e.v < g.hi OR g.hi IS NULL) AND e.id % 2 = g.id % 2",
                "SELECT count(*) FROM e ASOF JOIN g ON e.v >= g.lo",
                "SELECT count(*) FROM e ASOF LEFT JOIN g ON e.id % 3 = g.id % 3 AND e.v < g.hi",
                "SELECT count(*) FROM e JOIN g ON e.id = g.id OR e.v = g.lo",
                "SELECT count(*) FROM e JOIN g ON g.lo IN (e.v - 3, e.v)",
                "SELECT count(*) FROM e FULL JOIN g ON e.id = g.id OR e.v = g.lo",
                "SELECT count(*) FROM e LEFT JOIN g ON e.v BETWEEN g.lo AND g.hi",
                "SELECT count(*) FROM e WHERE NOT EXISTS (SELECT 1 FROM g WHERE g.hi = e.v OR g.lo = e.v)",
                "SELECT sum((SELECT count(*) FROM g WHERE e.v BETWEEN g.lo AND g.hi)) FROM e",
                "SELECT count(*) FROM e WHERE EXISTS (SELECT 1 FROM g WHERE g.hi > e.v)",
                "SELECT count(*) FROM e WHERE EXISTS (SELECT 1 FROM g WHERE g.id = e.id OR g.lo = e.v)"
            })
    void largeSidesAreNotPairedRowByRow(String query) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:?statement_timeout=20s")) {
            run(
                    connection,
                    "CREATE TABLE e AS SELECT i AS id, i * 10 + 3 AS v FROM generate_series(1, 100000) s(i)",
                    "CREATE TABLE g AS SELECT i AS id, i * 10 AS lo, i * 10 + 9 AS hi FROM generate_series(1, 100000) s(i)");
            assertThat(value(connection, query)).isEqualTo("100000");
        }
    }
}
