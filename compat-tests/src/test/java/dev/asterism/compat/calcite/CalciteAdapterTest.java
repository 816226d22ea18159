package dev.asterism.compat.calcite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.security.GuardedServer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is pushed down, and that the answer is Calcite's either way. */
class CalciteAdapterTest {
    private static final String URL = "jdbc:asterism:mem:calcite-adapter";

    private static Connection ours;
    private static Connection calcite;

    @BeforeAll
    static void mount() throws SQLException {
        ours = DriverManager.getConnection(URL);
        Sql.run(
                ours,
                "CREATE TABLE item (id INT PRIMARY KEY, code CHAR(8) NOT NULL UNIQUE, price DECIMAL(9, 2), maybe INT UNIQUE)",
                "INSERT INTO item SELECT n, 'c' || n, n / 100.0 FROM generate_series(1, 20000) AS s (n)",
                """
                CREATE TABLE odd (id INT NOT NULL, n INT, word TEXT, x DOUBLE, at_ TIMESTAMP NOT NULL UNIQUE, clock TIME,
                    zoned TIMESTAMPTZ, born DATE, wide DECIMAL, tag UUID, bytes BYTEA, ok BOOLEAN, tiny TINYINT, r REAL)""",
                """
                INSERT INTO odd VALUES
                    (1, 2147483647, U&'\\FFFD', 'NaN', '2024-01-01 00:00:00.0011', '23:59:59.9999', '2024-01-01 01:00+01',
                        '1500-03-01', 12345678901234567890.5, '00000000-0000-0000-0000-00000000000a', X'ff', true, 127, 0.1),
                    (2, 2147483646, '😀', 2, '2024-01-01 00:00:00.0019', '01:00', NULL, NULL, 1, NULL, NULL, false, 127, 2),
                    (3, NULL, E'a\\\\\\nb', 0, '1960-01-01 00:00:00.0029', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)""",
                "CREATE VIEW spans AS SELECT id, at_ - TIMESTAMP '2024-01-01' AS span FROM odd",
                "CREATE SCHEMA \"o_'\"\"%s\"",
                "CREATE TABLE \"o_'\"\"%s\".\"t\"\"; --%s?\" AS SELECT 'it''s %s ?' AS \"c\"\" FROM x; --\"");
        calcite = Calcite.over(URL);
    }

    @AfterAll
    static void close() throws SQLException {
        calcite.close();
        ours.close();
    }

    /** Each row has a query, its rows, and a part of its plan. A plan that starts with the adapter runs wholly in Asterism. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            SELECT price FROM item WHERE id = 7                          # 0.07           # ParameterizedLookupExec item
            SELECT id, code || '.' FROM item WHERE code = 'c7'           # 7|c7.          # index=item_code_key
            SELECT count(*) FROM item WHERE code = 'c7 '                 # 0              # ^AsterismToEnumerable
            SELECT id FROM item ORDER BY price DESC LIMIT 2 OFFSET 1     # 19999, 19998   # TopNExec
            SELECT id FROM item WHERE id < 50 AND initcap(code) = 'C9'   # 9              # (?s)^EnumerableCalc.*id < 50
            SELECT upper(code) FROM item WHERE id = 1                    # C1             # LookupExec item .id, code.
            SELECT count(*) FROM item WHERE id > 19998.5                 # 2              # ^AsterismToEnumerable
            SELECT sum(price * price), min(price + 1) FROM item WHERE id < 3 # 0.0005|1.01 # ^AsterismToEnumerable
            SELECT CAST(price AS DECIMAL(5, 1)) FROM item WHERE id = 19  # 0.1            # ^EnumerableCalc
            SELECT sum(n), sum(tiny), max(n + n) FROM odd                # 4294967293|254|4294967294 # ^AsterismToEnumerable
            SELECT avg(n), sum(n) / 2 FROM odd                           # 2147483646|2147483646 # AggregateExec
            SELECT id FROM odd ORDER BY n DESC                           # 3, 1, 2        # SortExec
            SELECT id FROM odd ORDER BY n NULLS FIRST                    # 3, 2, 1        # SortExec
            SELECT id FROM odd ORDER BY word                             # 3, 2, 1        # EnumerableSort
            SELECT id FROM odd WHERE word < 'b'                          # 3              # ^AsterismToEnumerable
            SELECT id FROM odd WHERE word LIKE 'a\\%'                    # 3              # ^AsterismToEnumerable
            SELECT id FROM odd WHERE x > 1                               # 2              # ^AsterismToEnumerable
            SELECT count(*) FROM odd WHERE at_ = TIMESTAMP '2024-01-01 00:00:00.001' # 2  # ^AsterismToEnumerable
            SELECT count(*) FROM odd WHERE clock > TIME '23:59:59.999'   # 0              # ^AsterismToEnumerable
            SELECT count(*) FROM (SELECT DISTINCT at_ FROM odd)          # 2              # ^AsterismToEnumerable
            SELECT count(*) FROM (SELECT DISTINCT maybe FROM item)       # 1              # ^AsterismToEnumerable
            SELECT count(*) FROM (SELECT DISTINCT code FROM item)        # 20000          # ScanExec item \\[]
            SELECT at_, clock, born, wide FROM odd WHERE id = 1 # 2024-01-01 00:00:00.001|23:59:59.999|1500-03-01|12345678901234567890.5000000000 # ScanExec
            SELECT at_, ok, bytes, tag FROM odd WHERE id = 3             # 1960-01-01 00:00:00.002|null|null|null # ScanExec
            SELECT id FROM odd WHERE bytes = X'ff' AND ok AND r < 1      # 1              # ^AsterismToEnumerable
            SELECT tag, r, CAST(zoned AS TIMESTAMP) FROM odd WHERE id = 1 # 00000000-0000-0000-0000-00000000000a|0.1|2024-01-01 00:00:00 # ScanExec
            SELECT price FROM (VALUES (5), (-1)) v (n) JOIN item ON n = id # 0.05         # ^AsterismToEnumerable
            SELECT (SELECT a.price FROM item a JOIN odd b ON a.id = b.id ORDER BY 1 LIMIT 1) # 0.01 # TopNExec
            SELECT count(*) FROM odd a, odd b WHERE a.id NOT IN (SELECT id FROM item WHERE price * 100 <> b.id) # 3 # Asterism
            SELECT span FROM spans WHERE id = 1                          # 00:00:00.0011  # ScanExec
            SELECT count(*) FROM item WHERE id IN (1,3,5,7,9,11,13,15,17,19,21,23,25,27,29,31,33,35,37,39,41,43) # 22 # Lookup
            SELECT o.id FROM odd o JOIN item i ON o.id = i.id AND initcap(code) < CAST(n AS VARCHAR) || 'C' OR o.id = i.id AND n IS NULL # 3 # Asterism
            """)
    void givesCalcitesAnswer(String query, String rows, String plan) throws SQLException {
        try (Connection utc = Calcite.open("timeZone=UTC", List.of(Calcite.asterism("db", Map.of("url", URL))))) {
            assertThat(String.join(", ", Sql.rows(utc, query))).isEqualTo(rows);
            assertThat(Calcite.plan(utc, query)).containsPattern(plan);
        }
    }

    @Test
    void parametersReachTheLookup() throws SQLException {
        String query = "SELECT id FROM item WHERE code = ? AND price < ? AND id <> ? LIMIT ?";
        assertThat(Calcite.plan(calcite, query))
                .startsWith("AsterismToEnumerable")
                .contains("ParameterizedLookupExec");
        try (PreparedStatement statement = calcite.prepareStatement(query)) {
            statement.setBigDecimal(2, new BigDecimal("0.075"));
            statement.setInt(3, 6);
            statement.setInt(4, 5);
            for (int id = 5; id <= 8; id++) {
                statement.setString(1, "c" + id);
                assertThat(Sql.rows(statement.executeQuery())).isEqualTo(id % 2 == 1 ? List.of("" + id) : List.of());
            }
            statement.setNull(1, Types.VARCHAR);
            assertThat(Sql.rows(statement.executeQuery())).isEmpty();
        }
        try (PreparedStatement statement =
                calcite.prepareStatement("SELECT id FROM odd WHERE at_ <= ? AND born IS DISTINCT FROM ?")) {
            statement.setTimestamp(1, java.sql.Timestamp.valueOf("2024-01-01 00:00:00.001"));
            statement.setDate(2, java.sql.Date.valueOf("2000-01-01"));
            assertThat(Sql.rows(statement.executeQuery())).containsExactlyInAnyOrder("1", "2", "3");
        }
    }

    @Test
    void joinsATableOfH2() throws SQLException {
        String url = "jdbc:h2:mem:calcite-adapter";
        Map<String, Object> other = Map.of("name", "h2", "type", "jdbc", "jdbcUrl", url, "jdbcSchema", "PUBLIC");
        try (Connection h2 = DriverManager.getConnection(url);
                Connection both = Calcite.open("", List.of(Calcite.asterism("db", Map.of("url", URL)), other))) {
            Sql.run(
                    h2,
                    "CREATE TABLE cart (item INT, units INT)",
                    "INSERT INTO cart VALUES (10, 2), (30, 1), (10, 1), (99, 1)");
            String query = """
                    SELECT code, sum(units * price) FROM item JOIN h2.cart ON id = item
                    WHERE price < 0.5 GROUP BY code ORDER BY code""";

            assertThat(Sql.rows(both, query)).containsExactly("c10|0.30", "c30|0.30");
            assertThat(Calcite.plan(both, query))
                    .contains("JdbcTableScan")
                    .containsPattern("ScanExec item .*price < 0.5");
        }
    }

    /** Left to its own search, Calcite would not finish planning this. */
    @Test
    void aWideJoinGoesDownWhole() throws SQLException {
        StringBuilder tables = new StringBuilder("item t0");
        StringBuilder conditions = new StringBuilder("t0.id < 3 AND lower(t0.code) = 'c2'");
        for (int i = 1; i < 15; i++) {
            tables.append(", item t").append(i);
            conditions.append(" AND t0.id = t").append(i).append(".id");
        }
        String query = "SELECT t14.price FROM " + tables + " WHERE " + conditions;

        assertThat(Calcite.plan(calcite, query))
                .containsOnlyOnce("AsterismToEnumerable")
                .contains("(t1.\"id\" = t15.\"id\")");
        assertThat(Sql.rows(calcite, query)).containsExactly("0.02");
    }

    @Test
    void aJoinOnWhatStaysInCalciteIsNoProduct() throws SQLException {
        String query = "SELECT count(*) FROM item a, item b WHERE upper(a.code) = upper(b.code)";

        assertThat(Calcite.plan(calcite, query)).containsPattern("Enumerable(Hash|Merge)Join");
        assertThat(Sql.value(calcite, query)).isEqualTo("20000");
    }

    @Test
    void namesAndValuesStayText() throws SQLException {
        try (Connection other =
                Calcite.open("", List.of(Calcite.asterism("db", Map.of("url", URL, "schema", "O_'\"%s"))))) {
            String query =
                    "SELECT * FROM \"t\"\"; --%s?\" WHERE \"c\"\" FROM x; --\" IN ('it''s %s ?', ''') OR (''''=''')";
            assertThat(Sql.rows(other, query)).containsExactly("it's %s ?");
            assertThat(Calcite.plan(other, query)).startsWith("AsterismToEnumerable");
        }
    }

    @Test
    void eachStatementSeesTheCatalogAndTheRowCountsOfItsTime() throws SQLException {
        Sql.run(ours, "CREATE TABLE late (a INT PRIMARY KEY)", "INSERT INTO late VALUES (1), (2), (3)");
        assertThat(Sql.value(calcite, "EXPLAIN PLAN INCLUDING ALL ATTRIBUTES FOR SELECT * FROM late"))
                .contains("rowcount = 3.0");
        Sql.run(ours, "ALTER TABLE late DROP CONSTRAINT late_pkey", "INSERT INTO late VALUES (3)");
        assertThat(Sql.rows(calcite, "SELECT DISTINCT a FROM late")).containsExactlyInAnyOrder("1", "2", "3");
    }

    /** Sums integers as BIGINTs. */
    public static final class WideSums extends RelDataTypeSystemImpl {
        @Override
        public RelDataType deriveSumType(RelDataTypeFactory types, RelDataType argument) {
            return SqlTypeUtil.isIntType(argument)
                    ? types.createTypeWithNullability(types.createSqlType(SqlTypeName.BIGINT), argument.isNullable())
                    : super.deriveSumType(types, argument);
        }
    }

    @Test
    void integersKeepTheirTypesWhereSumsAreWide() throws SQLException {
        String option = "typeSystem=" + WideSums.class.getName();
        try (Connection wide = Calcite.open(option, List.of(Calcite.asterism("db", Map.of("url", URL))));
                Statement statement = wide.createStatement();
                ResultSet rows = statement.executeQuery("SELECT max(n), max(tiny), sum(n) FROM odd")) {
            assertThat(rows.next()).isTrue();
            assertThat(List.of(rows.getObject(1), rows.getObject(2), rows.getObject(3)))
                    .containsExactly(Integer.MAX_VALUE, Byte.MAX_VALUE, 4_294_967_293L);
        }
    }

    @Test
    void logsInToAServer(@TempDir Path folder) throws Exception {
        try (GuardedServer guarded = new GuardedServer(folder);
                Connection admin = guarded.connect("ada")) {
            Sql.run(admin, "CREATE TABLE far AS SELECT 7 AS a");
            Map<String, String> operand =
                    Map.of("url", guarded.server().url(), "user", "rita", "password", GuardedServer.passwordOf("rita"));
            try (Connection remote = Calcite.open("", List.of(Calcite.asterism("db", operand)))) {
                assertThat(Sql.rows(remote, "SELECT a + 1 FROM far")).containsExactly("8");
            }
        }
    }

    @Test
    void anOverflowFailsAndDoesNotWrap() {
        assertThatThrownBy(() -> Sql.rows(calcite, "SELECT n * n * n FROM odd")).hasMessageContaining("out of range");
    }

    @Test
    void cancelReachesAsterism() throws Exception {
        Sql.run(ours, "CREATE VIEW endless (total) AS " + Sql.ENDLESS);
        String running =
                "SELECT count(*) FROM information_schema.running_queries WHERE query LIKE 'SELECT t1.%endless%'";
        try (Statement statement = calcite.createStatement()) {
            Future<List<String>> rows =
                    Sql.inBackground(() -> Sql.rows(statement.executeQuery("SELECT * FROM endless")));
            Sql.await(() -> Sql.value(ours, running).equals("1"));
            statement.cancel();
            assertThatThrownBy(rows::get).rootCause().hasMessageContaining("cancel");
        }
    }

    @Test
    void aBadOperandIsNamed() {
        Map.of(
                        Map.<String, String>of(), "needs a url",
                        Map.of("url", "jdbc:h2:mem:"), "needs a url",
                        Map.of("url", URL, "shema", "x"), "unknown operand shema",
                        Map.of("url", URL, "schema", "p_blic"), "schema \"p_blic\" does not exist")
                .forEach((operand, message) -> assertThatThrownBy(
                                () -> Calcite.open("", List.of(Calcite.asterism("db", operand))))
                        .rootCause()
                        .hasMessageContaining(message));
    }
}
