package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static dev.asterism.compat.security.GuardedServer.passwordOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The limits that an operator sets, by each way in which a client could raise them. */
@Timeout(60)
class CeilingTest {
    private static final List<Map.Entry<String, String>> TOO_HIGH = List.of(
            Map.entry("statement_timeout", "0"),
            Map.entry("statement_timeout", "0s"),
            Map.entry("STATEMENT_TIMEOUT", "300001"),
            Map.entry("memory_limit", "65m"));

    private GuardedServer guarded;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, SQLException {
        guarded = new GuardedServer(folder);
        guarded.database().setSessionDefaults(Map.of("statement_timeout", "5min", "Memory_Limit", "64m"));
    }

    @AfterEach
    void stop() throws SQLException {
        guarded.close();
    }

    private static Connection connect(String url, String user, Map<String, String> options) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(options);
        properties.putAll(Map.of("user", user, "password", passwordOf(user)));
        return DriverManager.getConnection(url, properties);
    }

    @Test
    void onlyAnAdminRaisesALimit() throws SQLException {
        String url = guarded.server().url();
        for (Map.Entry<String, String> high : TOO_HIGH) {
            String set = "SET %s = '%s'".formatted(high.getKey(), high.getValue());
            Map<String, String> option = Map.ofEntries(high);
            for (String user : List.of("will", "rita")) {
                try (Connection connection = guarded.connect(user)) {
                    assertFails("42501", () -> run(connection, set)).hasMessageContaining("only an admin");
                }
                assertFails("42501", () -> connect(url + "?" + high, user, Map.of()));
                assertFails("42501", () -> connect(url, user, option));
                assertThatThrownBy(() -> connect(guarded.server().avaticaUrl(), user, option))
                        .hasStackTraceContaining("42501");
            }
            try (Connection admin = connect(url + "?" + high, "ada", Map.of())) {
                run(admin, set);
                assertThat(value(admin, "SHOW " + high.getKey())).isEqualTo(high.getValue());
            }
        }
    }

    @Test
    void anybodyLowersALimitAndGoesBackToIt() throws SQLException {
        try (Connection connection = guarded.connect("rita")) {
            for (String back : List.of("RESET statement_timeout", "RESET ALL", "SET statement_timeout = '5min'")) {
                run(connection, "SET statement_timeout = '1min'", "SET memory_limit = '8m'", back);
                assertThat(value(connection, "SHOW statement_timeout")).isEqualTo("5min");
                assertFails("42501", () -> run(connection, "SET statement_timeout = 0"));
            }
        }
    }

    @Test
    void aQueryTimeoutDoesNotLengthenTheOperators() throws SQLException {
        guarded.database().setSessionDefaults(Map.of("statement_timeout", "50"));
        try (Connection connection = guarded.connect("rita");
                Statement statement = connection.createStatement()) {
            for (int seconds : new int[] {0, 3600}) {
                statement.setQueryTimeout(seconds);
                assertFails("57014", () -> statement.execute(Sql.ENDLESS));
            }
            // The operator has not named this one.
            run(connection, "SET memory_limit = '1t'");
        }
    }
}
