package dev.asterism.compat.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the driver's work is cut into requests. */
@Timeout(120)
class RoundTripsTest {
    private static final int BATCH_ROWS = 5000;

    @Test
    void aSmallPreparedQueryTakesOneAndTheFetchSizeBoundsEach() throws SQLException, IOException {
        try (LocalServer server = LocalServer.start();
                CuttingProxy proxy = new CuttingProxy(server.server().port());
                Connection connection = DriverManager.getConnection(proxy.url())) {
            Sql.run(connection, "CREATE TABLE t AS SELECT i, now() AS at FROM generate_series(1, 1000) AS g(i)");
            int before = proxy.calls();
            try (PreparedStatement query = connection.prepareStatement("SELECT i FROM t WHERE i = ? AND at > ?")) {
                query.setInt(1, 7);
                query.setTimestamp(2, Timestamp.valueOf("2001-02-03 12:00:00"));
                assertThat(Sql.rows(query.executeQuery())).containsExactly("7");
            }
            assertThat(proxy.calls() - before).isEqualTo(1);

            before = proxy.calls();
            try (Statement statement = connection.createStatement()) {
                statement.setFetchSize(300);
                assertThat(Sql.rows(statement.executeQuery("SELECT i FROM t"))).hasSize(1000);
            }
            assertThat(proxy.calls() - before).isEqualTo(4);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto-commit", "manual", "BEGIN"})
    void aBatchLargerThanARequestIsStillAllOrNothing(String mode) throws SQLException, IOException {
        ServerOptions small = new ServerOptions("127.0.0.1", 0, Set.of(), Duration.ofMinutes(5), 20_000);
        try (LocalServer server = LocalServer.start(small);
                Connection connection = server.connect();
                Connection other = server.connect();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO t VALUES (?, ?)", new String[] {"id"})) {
            Sql.run(connection, "CREATE TABLE t (id INT PRIMARY KEY, name TEXT)");
            connection.setAutoCommit(!mode.equals("manual"));
            Sql.run(connection, mode.equals("BEGIN") ? mode : "", "INSERT INTO t VALUES (0, 'before')");

            addRows(insert);
            insert.addBatch();
            Sql.assertFails("23505", insert::executeBatch).isInstanceOf(BatchUpdateException.class);
            assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("1");

            addRows(insert);
            assertThat(insert.executeBatch()).hasSize(BATCH_ROWS).containsOnly(1);
            assertThat(Sql.rows(insert.getGeneratedKeys())).isEqualTo(Sql.rows(other, Sql.series(BATCH_ROWS)));
            assertThat(Sql.value(other, "SELECT count(*) FROM t")).isEqualTo(mode.equals("auto-commit") ? "5001" : "0");
            Sql.run(connection, "COMMIT");
            assertThat(Sql.value(other, "SELECT count(*) FROM t")).isEqualTo("5001");
        }
    }

    private static void addRows(PreparedStatement insert) throws SQLException {
        for (int id = 1; id <= BATCH_ROWS; id++) {
            insert.setInt(1, id);
            insert.setString(2, "\u20ac".repeat(id % 50));
            insert.addBatch();
        }
    }
}
