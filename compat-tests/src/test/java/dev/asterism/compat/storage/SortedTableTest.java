package dev.asterism.compat.storage;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code CREATE TABLE ... ORDER BY}. A scan gives rows as they are stored, which shows their order. */
class SortedTableTest {
    /** Each day has ten of the thousand rows, and they lie far apart. */
    private static final String SHUFFLED = "SELECT i AS id, i * 37 % 100 AS day FROM generate_series(0, 999) AS g(i)";

    private static final String SALE = "CREATE TABLE sale (id BIGINT PRIMARY KEY, day BIGINT) ORDER BY (day)";

    @TempDir
    Path folder;

    private Connection open(int extentRows) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:asterism:file:" + folder.resolve("data") + "?block_rows=100&extent_rows=" + extentRows);
    }

    private static String blocksForOneDay(Connection connection, String table) throws SQLException {
        return String.join("\n", rows(connection, "EXPLAIN ANALYZE SELECT SUM(id) FROM " + table + " WHERE day = 42"));
    }

    private static List<Long> days(Connection connection) throws SQLException {
        return rows(connection, "SELECT day FROM sale").stream()
                .map(Long::valueOf)
                .toList();
    }

    @Test
    void aLoadIsSortedSoThatBlocksAreSkipped() throws SQLException, IOException {
        try (Connection connection = open(1000)) {
            Path file = Files.write(
                    folder.resolve("sale.csv"),
                    rows(connection, SHUFFLED).stream()
                            .map(row -> row.replace('|', ','))
                            .toList());
            run(
                    connection,
                    "CREATE TABLE plain AS " + SHUFFLED,
                    "CREATE TABLE made ORDER BY (day) AS " + SHUFFLED,
                    "CREATE TABLE renamed (id, day) ORDER BY day AS " + SHUFFLED,
                    SALE,
                    "COPY sale FROM '" + file + "' (HEADER false)");
            assertThat(blocksForOneDay(connection, "plain")).contains("read=10 skipped=0");
            for (String table : List.of("made", "renamed", "sale")) {
                assertThat(blocksForOneDay(connection, table)).contains("read=1 skipped=9");
                assertThat(rows(connection, "SELECT * FROM " + table))
                        .isEqualTo(rows(connection, "SELECT * FROM plain ORDER BY day, id"));
            }
        }
    }

    @Test
    void eachExtentIsSortedByItself() throws SQLException {
        try (Connection connection = open(500)) {
            run(connection, SALE, "INSERT INTO sale " + SHUFFLED);
            assertThat(days(connection).subList(0, 500)).isSorted();
            assertThat(days(connection).subList(500, 1000)).isSorted();
            assertThat(blocksForOneDay(connection, "sale")).contains("read=2 skipped=8");
        }
    }

    @Test
    void checkpointsAndCompactionKeepTheOrderAndTheKeysAfterARestart() throws SQLException {
        try (Connection connection = open(1000)) {
            run(connection, SALE);
        }
        try (Connection connection = open(1000)) {
            for (int part = 0; part < 20; part++) {
                run(connection, "INSERT INTO sale " + SHUFFLED + " WHERE i % 20 = " + part);
                if (part == 0) {
                    run(connection, "CHECKPOINT");
                    assertThat(days(connection)).hasSize(50).isSorted();
                }
            }
            run(connection, "VACUUM");
            assertThat(blocksForOneDay(connection, "sale")).contains("read=1 skipped=9");
            assertThat(value(connection, "SELECT day FROM sale WHERE id = 3")).isEqualTo("11");
            assertFails("23505", () -> run(connection, "INSERT INTO sale VALUES (3, 0)"));
        }
        assertThat(Database.check(folder.resolve("data")).problems()).isEmpty();
    }

    @Test
    void anOpenTransactionsChangesFollowTheRowsThatCompactionMoves() throws SQLException {
        try (Connection connection = open(1000);
                Connection open = open(1000);
                Connection late = open(1000)) {
            run(
                    connection,
                    SALE,
                    "INSERT INTO sale " + SHUFFLED + " WHERE i < 500",
                    "INSERT INTO sale " + SHUFFLED + " WHERE i BETWEEN 500 AND 579",
                    "DELETE FROM sale WHERE id % 7 = 0");
            run(open, "BEGIN", "DELETE FROM sale WHERE id % 3 = 0", "UPDATE sale SET day = -1 WHERE id = 571");
            run(late, "BEGIN", "DELETE FROM sale WHERE id = 573");
            run(connection, "VACUUM", "INSERT INTO sale " + SHUFFLED + " WHERE i >= 580", "VACUUM");
            run(open, "COMMIT");
            assertFails("40001", () -> run(late, "COMMIT"));
            assertThat(rows(connection, "SELECT * FROM sale ORDER BY id"))
                    .isEqualTo(rows(
                            connection,
                            "SELECT id, CASE id WHEN 571 THEN -1 ELSE day END FROM (" + SHUFFLED
                                    + ") s WHERE id >= 580 OR id % 7 <> 0 AND id % 3 <> 0 ORDER BY id"));
        }
        assertThat(Database.check(folder.resolve("data")).problems()).isEmpty();
    }

    @Test
    void theCatalogShowsTheOrderThroughAlterations() throws SQLException {
        String order =
                "SELECT column_name FROM information_schema.columns WHERE sort_position > 0 ORDER BY sort_position";
        try (Connection connection = open(1000)) {
            run(
                    connection,
                    "CREATE TABLE t (a INT PRIMARY KEY, b VARCHAR, c INT, d INT) ORDER BY (b, c ASC, a)",
                    "INSERT INTO t VALUES (1, NULL, 0, 0), (2, '9', 5, 0), (3, '10', 0, 0), (4, '9', 1, 0)",
                    "CHECKPOINT");
            assertThat(rows(connection, "SELECT a FROM t")).containsExactly("3", "4", "2", "1");
            assertThat(rows(connection.createStatement().executeQuery("DESCRIBE t"), "key"))
                    .containsExactly("PRIMARY KEY, ORDER BY 3", "ORDER BY 1", "ORDER BY 2", "null");

            run(connection, "ALTER TABLE t RENAME b TO e", "ALTER TABLE t ALTER e TYPE INT USING e::INT", "VACUUM");
            assertThat(rows(connection, "SELECT a FROM t")).containsExactly("4", "2", "3", "1");
            run(connection, "ALTER TABLE t DROP d", "ALTER TABLE t ADD f INT DEFAULT 1", "TRUNCATE t");
            assertThat(rows(connection, order)).containsExactly("e", "c", "a");
            run(connection, "ALTER TABLE t DROP c");
            assertThat(rows(connection, order)).containsExactly("e");
        }
    }

    @Test
    void onlyAscendingColumnsOfTheTableWillDo() throws SQLException {
        try (Connection connection = open(1000)) {
            assertFails("42703", () -> run(connection, "CREATE TABLE t (a INT) ORDER BY (b)"));
            assertFails("42701", () -> run(connection, "CREATE TABLE t (a INT) ORDER BY (a, A)"));
            assertFails("0A000", () -> run(connection, "CREATE TABLE t (a INT) ORDER BY (a DESC)"));
            assertFails("0A000", () -> run(connection, "CREATE TABLE t (a INT) ORDER BY (a + 1)"));
        }
    }
}
