package dev.asterism.compat.memory;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.engine.Database;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Results that nobody reads give their memory to statements that need it, and keep their rows. */
@Timeout(120)
class IdleResultsTest {
    private static final int ROWS = 70_000;
    private static final long BUDGET = 16 << 20;
    /** It cannot spill, and needs several megabytes. */
    private static final String NEEDY =
            "SELECT length(string_agg('row ' || i, ',')) FROM generate_series(1, 500000) AS g(i)";

    private static LocalServer server;

    @TempDir
    static Path folder;

    @BeforeAll
    static void serve() throws SQLException, IOException {
        Database database = Database.open(folder, Map.of("memory_limit", "16m", "threads", "2"));
        server = new LocalServer(database, DatabaseServer.start(database, ServerOptions.loopback(0)));
        String columns = IntStream.rangeClosed(1, 12)
                .mapToObj(n -> "i * " + n + " AS c" + n)
                .collect(Collectors.joining(", "));
        try (Connection connection = server.connect()) {
            run(
                    connection,
                    "CREATE TABLE f AS SELECT " + columns + ", 'row ' || i AS s FROM generate_series(1, " + ROWS
                            + ") AS g(i)");
        }
    }

    @AfterAll
    static void stop() throws SQLException {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            40 | false | SELECT * FROM f WHERE c1 > 0
            40 | true  | SELECT * FROM f WHERE c1 > 0
            8  | false | SELECT c1, c2, s FROM f ORDER BY -c3 DESC
            8  | false | SELECT a.c1, b.c2, b.s FROM f a JOIN f b ON a.s = b.s
            8  | false | SELECT c1, sum(c2), min(s) AS s FROM f GROUP BY c1
            """)
    void abandonedCursorsLeaveRoomAndLoseNothing(int count, boolean avatica, String sql) throws SQLException {
        try (Connection idle =
                        avatica ? DriverManager.getConnection(server.server().avaticaUrl()) : server.connect();
                Connection busy = server.connect()) {
            List<ResultSet> cursors = new ArrayList<>();
            for (int cursor = 0; cursor < count; cursor++) {
                cursors.add(idle.createStatement().executeQuery(sql));
            }
            assertThat(value(busy, NEEDY)).isEqualTo("5388894");
            assertThat(server.database().usage().reservedBytes()).isLessThan(BUDGET / 2);
            if (avatica) {
                assertRows(cursors.get(0), 3000);
            } else {
                assertRows(cursors.get(0), ROWS);
                assertThat(cursors.get(0).next()).isFalse();
            }
        }
    }

    @Test
    void aFailureThatAnotherStatementMetArrivesInItsPlace() throws SQLException {
        try (Connection idle = server.connect();
                Connection busy = server.connect()) {
            ResultSet cursor = idle.createStatement()
                    .executeQuery(
                            "SELECT c1, c2, s, c3, c4, 1 / (c1 - 69000) FROM (SELECT * FROM f ORDER BY -c3 DESC LIMIT 70000 OFFSET 0) x");
            run(busy, NEEDY);
            assertRows(cursor, 50_000);
            assertFails("22012", () -> {
                while (cursor.next()) {}
            });
        }
    }

    /** It holds the build side of a join that has billions of rows. */
    @Test
    void whatIsTooLargeForTheDiskIsClosedWithAnError() throws SQLException {
        try (Connection idle = server.connect();
                Connection busy = server.connect()) {
            // Two threads may build the join in so little memory that nothing has to be closed.
            run(idle, "SET threads = 1");
            ResultSet cursor = idle.createStatement().executeQuery("SELECT * FROM f a JOIN f b ON a.c1 % 2 = b.c1 % 2");
            assertThat(server.database().usage().reservedBytes()).isGreaterThan(BUDGET / 4);
            run(busy, "SELECT * FROM generate_series(1, 3)");
            assertThat(cursor.next()).isTrue();
            run(busy, "BEGIN");
            fill(busy, 10);
            assertFails("53200", () -> {
                        for (int row = 0; row < ROWS; row++) {
                            cursor.next();
                        }
                    })
                    .hasMessageContaining("lay unread");
        }
    }

    @Test
    void anOlderResultThatHoldsLittleIsNotClosedForALargeOne() throws SQLException {
        try (Connection idle = server.connect();
                Connection busy = server.connect()) {
            ResultSet modest = idle.createStatement().executeQuery("SELECT * FROM f");
            ResultSet large = idle.createStatement().executeQuery("SELECT * FROM f a JOIN f b ON a.c1 % 2 = b.c1 % 2");
            assertThat(large.next()).isTrue();
            run(busy, "BEGIN");
            fill(busy, 10);
            assertRows(modest, ROWS);
        }
    }

    @Test
    void aRefusalNamesItsLimit() throws SQLException {
        try (Connection holder = server.connect();
                Connection connection = server.connect()) {
            assertFails("53200", () -> run(connection, NEEDY.replace("500000", "2000000")))
                    .hasMessageContainingAll("whole shared budget of 16 MB", "--memory")
                    .hasMessageNotContaining("memory_limit");
            run(holder, "BEGIN");
            fill(holder, 7);
            assertFails("53200", () -> run(connection, NEEDY.replace("500000", "1100000")))
                    .hasMessageContainingAll("shared budget of 16 MB", "open transactions (", "try again");
            run(holder, "ROLLBACK");
            assertFails("53200", () -> run(connection, "SET memory_limit = '2m'", NEEDY))
                    .hasMessageContainingAll("memory_limit of 2 MB", "raise memory_limit");
        }
    }

    private static void fill(Connection transaction, int megabytes) throws SQLException {
        run(transaction, "CREATE TABLE t (s VARCHAR)");
        for (int megabyte = 0; megabyte < megabytes; megabyte++) {
            run(transaction, "INSERT INTO t SELECT repeat('x', 1000) FROM generate_series(1, 1000)");
        }
    }

    /** The rows may come in any order, but each comes once and whole. */
    private static void assertRows(ResultSet cursor, int count) throws SQLException {
        BitSet seen = new BitSet();
        for (int row = 0; row < count && cursor.next(); row++) {
            int key = cursor.getInt(1);
            seen.set(key, cursor.getLong(2) == 2L * key && cursor.getString("s").equals("row " + key));
        }
        assertThat(seen.cardinality()).isEqualTo(count);
    }
}
