package dev.asterism.compat.suite;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Shortcuts of joins, groupings, windows and comparisons, each beside a spelling that cannot take it. In a query,
 * {@code [a~b]} stands for the two spellings.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ShortcutsTest {
    private static final Pattern SPELLINGS = Pattern.compile("\\[([^~\\]]*)~([^\\]]*)]");

    private Connection connection;

    @BeforeAll
    void fill() throws SQLException {
        connection = DriverManager.getConnection("jdbc:asterism:mem:?threads=3");
        run(connection, """
                CREATE TABLE fact AS SELECT i AS id, nullif(r % 20011, 7) AS who, nullif(r % 53 - 20, 3) AS shop,
                  nullif(r % 9001 - 4500, 9) * 2000000000000003 AS sparse,
                  (nullif(r % 2003, 11) * 0.01 - 5)::decimal(9, 2) AS price, nullif(r % 101, 5) / 7.0 AS share,
                  CASE r % 500 WHEN 0 THEN 'NaN'::double ELSE r % 977 - 400 END AS ratio,
                  nullif(r % 601 - 300, 1)::decimal(30, 0) * 90000000000000001 AS wide, 'tag of ' || nullif(r % 301, 2) AS tag
                FROM (SELECT i, i::bigint * 48271 % 1000003 AS r FROM generate_series(1, 42000) g(i)) s""", """
                CREATE TABLE person AS SELECT i AS who, 'the person ' || nullif(i % 19000, 4) AS name,
                  nullif(i % 7, 0) || ' street' AS street, i % 40 - 10 AS shop, i % 11 AS age
                FROM generate_series(1, 20000) g(i)""");
    }

    @AfterAll
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "FULL JOIN"})
    void integerKeysMatchAsTheirTextsDo(String join) throws SQLException {
        for (String on : List.of(
                "a.who[~::text] = b.who[~::text] AND a.shop = b.shop",
                "a.who[~::text] IS NOT DISTINCT FROM b.who[~::text] AND a.shop IS NOT DISTINCT FROM -b.shop",
                "a.sparse[~::text] = (-b.sparse)[~::text]",
                "a.sparse[~::text] IS NOT DISTINCT FROM b.sparse[~::text]",
                "a.id[~::text] = (b.id + 9)[~::text] AND a.id % 5 = b.who % 6")) {
            check("SELECT count(*), sum(a.id), sum(b.id % 1000 * (a.id % 77)) FROM fact a " + join
                    + " (SELECT * FROM fact WHERE id % 8 > 0) b ON " + on);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT who, sum(id) AS n FROM fact GROUP BY who",
                "SELECT who, sum(id) AS n FROM fact GROUP BY ROLLUP (who, shop)",
                "SELECT who, sum(id) AS n FROM fact GROUP BY who, ROLLUP (shop)",
                "SELECT who, id AS n FROM fact UNION ALL SELECT who, age FROM person",
                "SELECT who, rank() OVER (PARTITION BY who ORDER BY id) AS n FROM fact",
                "SELECT who, rank() OVER (PARTITION BY shop ORDER BY id) AS n FROM fact",
                "SELECT who, id AS n FROM fact ORDER BY id DESC LIMIT 25000",
                "SELECT a.who, count(*) AS n FROM fact a JOIN fact b ON a.who = b.who GROUP BY 1",
                "SELECT b.who, count(*) AS n FROM fact a LEFT JOIN person b ON a.id = b.who GROUP BY 1",
                "SELECT a.who, count(b.id) AS n FROM person a LEFT JOIN fact b ON a.who = b.who GROUP BY 1",
                "SELECT who, count(*) AS n FROM fact WHERE who NOT IN (SELECT id * 3 FROM fact) GROUP BY 1"
            })
    void keysThatAreHandedDownChangeNoRow(String below) throws SQLException {
        check("SELECT count(*), sum(n * p.who) FROM (" + below
                + ") b JOIN person p ON b.who[~ + 0] = p.who WHERE p.age = 3 AND p.shop < 9");
    }

    /** The text comes from blocks, from a dictionary and from an expression. A join with an inequality copies it. */
    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN", "FULL JOIN"})
    void aBuildSideKeepsItsText(String join) throws SQLException {
        check("""
                SELECT count(name), count(street), count(shout), sum(length(name || street || shout) * f.id), max(name || f.id)
                FROM fact f %s (SELECT *, upper(name) AS shout FROM person) p
                ON f.who = p.who[~ AND f.id + 100 > p.age]""".formatted(join));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "WHERE id % 7 + 8 < 0", "GROUP BY id % 3"})
    void aPivotOfGroupsIsThatOfRows(String clause) throws SQLException {
        check("""
                SELECT sum(CASE WHEN shop = 1 THEN price END), sum(CASE WHEN shop > 99 THEN price ELSE 0 END),
                  sum(CASE WHEN shop IS NULL THEN 1 ELSE 0 END), count(CASE WHEN shop < 4 THEN who END),
                  count(*) FILTER (WHERE shop > 99), min(tag) FILTER (WHERE shop = 5), count([*~DISTINCT id])
                FROM fact %s ORDER BY 1""".formatted(clause));
    }

    @Test
    void aPivotOfNoRowsIsNullWhenItsConditionsReadNoColumn() throws SQLException {
        check("""
                SELECT sum(CASE WHEN current_date < DATE '2000-01-01' THEN price ELSE 0 END),
                  sum(CASE WHEN current_date < DATE '2001-01-01' THEN price ELSE 0 END), count([*~DISTINCT id])
                FROM fact WHERE id % 7 + 8 < 0""");
    }

    /** The inner join is the outer one's build side, and repeats its people. A join with an inequality copies its text. */
    @ParameterizedTest
    @ValueSource(strings = {"JOIN", "LEFT JOIN"})
    void textPassesThroughTwoBuildSides(String join) throws SQLException {
        check("""
                SELECT count(*), count(name), sum(n * n), sum(length(name || street) * n), max(name || n) FROM (
                  SELECT b.name, b.street, count(*) AS n FROM fact f LEFT JOIN (
                    SELECT g.id, p.who, p.name, p.street FROM (SELECT * FROM fact WHERE id <= 20000) g
                    %s person p ON g.who = p.who[~ AND g.id + 100 > p.age]) b ON f.id / 2 = b.id
                  GROUP BY b.who, b.name, b.street) groups_of_people""".formatted(join));
    }

    @Test
    void armsOfOneKeyNarrowEachOther() throws SQLException {
        check("""
                SELECT count(*), sum(g.n), count(g.n) FROM fact f JOIN person p ON f.who[~ + 0] = p.who AND p.age = 3
                LEFT JOIN (SELECT who, count(*) AS n FROM fact WHERE shop > 0 GROUP BY who) g ON g.who = f.who
                WHERE NOT EXISTS (SELECT 1 FROM person o WHERE o.who = f.who AND o.shop = 5)""");
    }

    /** A key that also reads the facts is not numbered. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s, %s, %s",
                "ROLLUP (%s, %s, %s)",
                "GROUPING SETS ((%1$s, %2$s), (%3$s), ())",
            })
    void groupsByNumbersAreThoseByText(String grouping) throws SQLException {
        String ofFacts = "[~ || left(f.id::text, 0)]";
        for (String join : List.of("JOIN person p ON f.who = p.who", "LEFT JOIN person p ON f.shop = p.who % 9000")) {
            for (String first : List.of("name", "upper(name)")) {
                String[] keys = {first + ofFacts, "street" + ofFacts, "f.id % 2"};
                check("""
                        SELECT count(*), count(a), count(b), sum(n * n), sum(length(a) * n), sum(ascii(b) * d), max(a || c)
                        FROM (SELECT %s AS a, %s AS b, %s AS c, count(*) AS n, count(DISTINCT f.shop) AS d
                        FROM fact f %s GROUP BY %s) g""".formatted(keys[0], keys[1], keys[2], join, grouping.formatted((Object[]) keys)));
            }
        }
    }

    /** The notes go to disk, and with them the rows that the filter has yet to drop. */
    @Test
    void aKeyDoesNotFailOnRowsThatAreDropped() throws SQLException {
        run(connection, """
                CREATE TABLE note AS SELECT i AS id, repeat(md5(i::text), 10) AS words, i % 11 AS age
                FROM generate_series(1, 11000) g(i)""", "SET memory_limit = '4m'");
        try {
            check("""
                    SELECT (100 / p.age) || name[~ || left(f.id::text, 0)], max(words)
                    FROM fact f JOIN person p ON f.who = p.who JOIN note n ON f.id % 11000 + 1 = n.id
                    WHERE p.who < 200 AND p.age * (n.age + 1) > 0 GROUP BY 1 ORDER BY 1""");
        } finally {
            run(connection, "RESET memory_limit");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"price", "ratio DESC", "wide NULLS FIRST", "tag DESC", "share DESC NULLS LAST"})
    void firstPlacesAreThoseOfTheWholeRanking(String order) throws SQLException {
        for (String partition : List.of("", "PARTITION BY shop", "PARTITION BY tag, shop")) {
            String window = " OVER (" + partition + " ORDER BY " + order;
            check("SELECT count(*), sum(id * place) FROM (SELECT id, row_number()" + window
                    + ", id) AS place FROM fact) r WHERE place[~ + 0] <= 3");
            check("SELECT count(*), sum(id * place) FROM (SELECT id, rank()" + window
                    + ") AS place FROM fact) r WHERE place[~ + 0] < 60");
        }
    }

    /** As a value, a comparison is always computed exactly. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "share * 7 >= who % 101",
                "share * 7 < round(share * 7)",
                "price / 3 * 3 <= price",
                "abs(price - share) / nullif(share, 0) > 0.1",
                "-share + price * 0.5 > wide / 9e18::numeric",
                "CASE WHEN share > 0 THEN price / share END > 1",
                "(share + 1e17::numeric) - 1e17::numeric < share",
                "share * 1e-200::numeric * 1e-200::numeric > 0",
                "ratio::numeric / 3 > share"
            })
    void approximationsDecideAsExactNumbersDo(String condition) throws SQLException {
        check("SELECT count(*), sum(id) FROM fact WHERE id < 9000 AND (%s)[~::int = 1]".formatted(condition));
        check("SELECT count(*), sum(id) FROM fact WHERE id < 9000 AND [NOT ~](%s)[~::int = 0]".formatted(condition));
    }

    @ParameterizedTest
    @ValueSource(strings = {"price / 2", "price / -0.08", "who::int / 100.0", "price / 3", "shop::int / 1024.0"})
    void aSumOfQuotientsHasTheirValueAndPlaces(String quotient) throws SQLException {
        check("""
                SELECT sum([%1$s~(%1$s) + 0])::text, (sum([%1$s~(%1$s) + 0]) FILTER (WHERE price = 0))::text
                FROM fact WHERE id < 9000 GROUP BY ROLLUP (id %% 3000) ORDER BY id %% 3000""".formatted(quotient));
    }

    @Test
    void anApproximationHidesNoDivisionByZero() {
        assertThatThrownBy(() -> rows(connection, "SELECT count(*) FROM fact WHERE price / share > 1"))
                .hasMessageContaining("division by zero");
    }

    @Test
    void aShortSquareRootIsALongOneRounded() throws SQLException {
        check("""
                SELECT sum([sqrt(x)~round(sqrt(round(x, 60)), scale(sqrt(x)))] * id)
                FROM (SELECT id, (who * who + id % 3 - 1)::numeric * 0.01 AS x FROM fact WHERE id < 3000 AND who > 0) s""");
    }

    @Test
    void anAggregateThatIsWrittenTwiceGivesBothItsRows() throws SQLException {
        check("""
                SELECT count(*), sum(a.n * b.n) FROM (SELECT who, shop, sum(id) AS n FROM fact GROUP BY 1, 2) a
                JOIN (SELECT who, shop, sum(id[~ + 0]) AS n FROM fact GROUP BY 1, 2) b ON a.who = b.who + 1 AND a.shop < b.shop""");
    }

    private void check(String query) throws SQLException {
        assertThat(rows(connection, SPELLINGS.matcher(query).replaceAll("$1")))
                .as(query)
                .isEqualTo(rows(connection, SPELLINGS.matcher(query).replaceAll("$2")));
    }
}
