package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResultTest {
    private static final String ENDLESS = "SELECT sum(n % 7) FROM generate_series(1, 1000000000000000) AS s(n)";
    private static final String SORTED = "SELECT n FROM generate_series(1, 50000) AS s(n) ORDER BY n DESC";

    private Sql sql;
    private Statement statement;

    @BeforeEach
    void open() throws SQLException {
        sql = Sql.open("mem:");
        statement = sql.connection().createStatement();
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
        assertThat(ResourceUsage.inThisJvm().reservedBytes()).isZero();
    }

    @Test
    void memoryIsReleasedAfterTheLastRowAndOnClose() throws SQLException {
        ResultSet rows = statement.executeQuery(SORTED);
        assertThat(ResourceUsage.inThisJvm().reservedBytes()).isPositive();
        rows.close();
        assertThat(ResourceUsage.inThisJvm().reservedBytes()).isZero();
        rows = statement.executeQuery(SORTED);
        int count = 0;
        while (rows.next()) {
            count++;
        }
        assertThat(count).isEqualTo(50_000);
        assertThat(ResourceUsage.inThisJvm().reservedBytes()).isZero();
    }

    @Test
    void aFailureInALaterBatchReleasesMemory() throws SQLException {
        Sql.fails("22012", () -> sql.rows("SELECT 1 / (n - 1) FROM (" + SORTED + " LIMIT 50000) AS sorted"));
        assertThat(ResourceUsage.inThisJvm().reservedBytes()).isZero();
    }

    @Test
    void aQueryOverItsMemoryLimitFailsAlone() throws SQLException {
        sql.run("SET memory_limit = '256k'");
        sql.fails("53200", "SELECT string_agg(n::VARCHAR, ',') FROM generate_series(1, 50000) AS s(n)");
        assertThat(sql.rows(SORTED)).hasSize(50_000);
    }

    @Test
    void anOpenResultKeepsItsRowsWhileTheTableGoes() throws SQLException {
        sql.run("CREATE TABLE t AS SELECT * FROM generate_series(1, 30000) AS s(n)");
        ResultSet rows = statement.executeQuery("SELECT n FROM t");
        sql.run("DROP TABLE t", "VACUUM");
        long sum = 0;
        while (rows.next()) {
            sum += rows.getLong(1);
        }
        assertThat(sum).isEqualTo(30_000L * 30_001 / 2);
    }

    @Test
    void maxRowsEndsAnEndlessQuery() throws SQLException {
        statement.setMaxRows(2);
        ResultSet rows = statement.executeQuery("SELECT * FROM generate_series(1, 1000000000000000)");
        assertThat(List.of(rows.next(), rows.next(), rows.next())).containsExactly(true, true, false);
    }

    @Test
    void aTimeoutStopsAQueryOrAWrite() throws SQLException {
        sql.run("SET statement_timeout = '50ms'");
        assertThat(sql.fails("57014", ENDLESS)).contains("timed out");
        sql.fails("57014", "CREATE TABLE t AS " + ENDLESS);
        sql.run("RESET statement_timeout");
        assertThat(sql.rows("SHOW TABLES")).isEmpty();
    }

    @Test
    void cancelStopsAQueryAndLeavesTheSessionUsable() throws Exception {
        CompletableFuture<String> query =
                CompletableFuture.supplyAsync(() -> Sql.fails("57014", () -> statement.execute(ENDLESS)));
        while (!query.isDone()) {
            statement.cancel();
            Thread.sleep(5);
        }
        assertThat(query.get()).contains("cancelled");
        assertThat(sql.rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void deepNestingIsAnOrdinaryFailure() throws SQLException {
        sql.fails("54001", "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000));
        assertThat(sql.rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void valuesReachTheClientInTheirOwnForm() throws SQLException {
        UUID id = UUID.fromString("f47ac10b-58cc-4372-a567-0e02b2c3d479");
        assertThat(sql.rows("SELECT CAST('é' AS CHAR(3)), INTERVAL '1 day 2 hours', ?, -1.5, NULL", id))
                .containsExactly("é  |1 day 02:00:00|" + id + "|-1.5|null");
    }
}
