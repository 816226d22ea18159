package dev.asterism.compat.operations;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.server.RawHttp;
import dev.asterism.engine.activity.LoadLimits;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.http.Supervision;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Metrics and the log. */
@Timeout(120)
class ReportingTest {
    @Test
    void metricsAreInPrometheussFormat() throws Exception {
        try (LocalServer server = LocalServer.start();
                Connection connection = server.connect()) {
            rows(connection, Sql.series(7));
            assertFails("22012", () -> run(connection, "SELECT 1 / 0"));
            run(connection, "BEGIN");
            List<String> lines = RawHttp.send(
                            server.server().port(), "GET /metrics HTTP/1.1\nHost: localhost", new byte[0])
                    .body()
                    .lines()
                    .toList();
            assertThat(lines)
                    .allMatch(line -> line.matches("# (HELP|TYPE) \\w+ .+|\\w+(\\{\\w+=\"[^\"]+\"})? [-\\d.E]+"))
                    .contains(
                            "asterism_sessions{state=\"idle in transaction\"} 1",
                            "asterism_queries{state=\"queued\"} 0",
                            "asterism_query_duration_seconds_bucket{le=\"+Inf\"} 3",
                            "asterism_query_duration_seconds_count 3",
                            "asterism_query_rows_total 7",
                            "asterism_query_errors_total{sqlstate=\"22012\"} 1",
                            "asterism_memory_reserved_bytes 0");
        }
    }

    private static List<String> logOf(Duration slowQuery, String user, String... statements) throws Exception {
        PrintStream usual = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        Supervision supervision = new Supervision(LoadLimits.forServer(), Duration.ofHours(1), slowQuery);
        try (LocalServer server = LocalServer.start(ServerOptions.loopback(0).withSupervision(supervision));
                Connection connection =
                        DriverManager.getConnection(server.server().url(), user, "hunter2")) {
            run(connection, statements);
        } finally {
            System.setErr(usual);
        }
        return log.toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.contains(" audit - event=login "))
                .toList();
    }

    @Test
    void aSlowQueryIsLoggedAsOneLineWithoutItsValues() throws Exception {
        String query =
                "SELECT 'hunter2' AS \"a:b\",\n\t4111111111111111, $x$hunter2$x$ /* hunter2 */, E'\\'hunter2' AS c1";
        assertThat(logOf(Duration.ZERO, "a\u001bb", query))
                .singleElement()
                .asString()
                .matches(
                        ".* INFO slow-query - query=1 session=1 user=\\? ms=\\d+ queued_ms=0 rows=1 state=00000 sql=SELECT \\? AS \\?, \\?, \\? , \\? AS c1");
        assertThat(logOf(Duration.ofHours(1), "ada", query)).isEmpty();
    }
}
