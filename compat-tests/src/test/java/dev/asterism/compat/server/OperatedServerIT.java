package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged server, set up as the manual says. */
@Timeout(180)
class OperatedServerIT {
    private static final String PASSWORD = "correct horse";

    @Test
    void flagsComeBeforeTheEnvironmentAndThatBeforeTheFile(@TempDir Path folder) throws Exception {
        Path users = folder.resolve("users");
        Path log = folder.resolve("log");
        ProcessBuilder add = ServerProcess.launcher("user", "add", "ada", "read-write")
                .redirectInput(
                        Files.writeString(folder.resolve("typed"), PASSWORD).toFile());
        add.environment().put("ASTERISM_USERS", users.toString());
        assertThat(add.start().waitFor()).isZero();
        Path settings =
                Files.writeString(folder.resolve("asterism.conf"), """
                data = %s
                users = %s
                slow-query = 100000
                set = threads=3
                memory = 100m
                set = memory_limit=16m
                set = statement_timeout=1min
                """.formatted(folder.resolve("data"), users));
        ProcessBuilder serve = ServerProcess.launcher("serve", "--port", "0");
        serve.environment()
                .putAll(Map.of(
                        "ASTERISM_CONFIG", settings.toString(), "ASTERISM_PORT", "-1", "ASTERISM_SLOW_QUERY", "0"));
        Process server =
                serve.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            await(() -> !server.isAlive() || Files.readString(log).contains("Console"));
            Matcher url = Pattern.compile("jdbc:asterism://127.0.0.1:(\\d+)").matcher(Files.readString(log));
            assertThat(url.find()).as(Files.readString(log)).isTrue();
            assertThat(RawHttp.send(
                                    Integer.parseInt(url.group(1)),
                                    "GET /console/main.js HTTP/1.1\nHost: localhost",
                                    new byte[0])
                            .status())
                    .isEqualTo(200);
            assertFails("28P01", () -> DriverManager.getConnection(url.group(), "ada", "incorrect horse"));
            try (Connection connection = DriverManager.getConnection(url.group(), "ada", PASSWORD)) {
                assertThat(value(connection, "SHOW threads")).isEqualTo("3");
                assertThat(value(connection, "SHOW memory_limit")).isEqualTo("16m");
                assertFails("42501", () -> run(connection, "SET memory_limit = '17m'"));
                assertFails("42501", () -> run(connection, "SET statement_timeout = 0"));
                run(connection, "SELECT 'horse'");
            }
            server.destroy();
            assertThat(server.waitFor()).isZero();
            assertThat(Files.readString(log))
                    .contains("Failed login from 127.0.0.1 as ada", "sql=SELECT ?", "Stopped")
                    .doesNotContain("horse");
        } finally {
            server.destroyForcibly().waitFor();
        }
    }
}
