package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static dev.asterism.compat.security.GuardedServer.basic;
import static dev.asterism.compat.security.GuardedServer.connect;
import static dev.asterism.compat.security.GuardedServer.passwordOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.server.RawHttp;
import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.UsersFile;
import dev.asterism.engine.activity.SessionActivity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who gets in, by each kind of client. */
@Timeout(120)
class LoginTest {
    private static final String ID = "0f8fad5b-d9cb-469f-a165-70867728950e";

    private GuardedServer guarded;
    private String url;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, SQLException {
        guarded = new GuardedServer(folder);
        url = guarded.server().url();
    }

    @AfterEach
    void stop() throws SQLException {
        guarded.close();
    }

    private RawHttp get(String path, String header) throws IOException {
        return RawHttp.send(
                guarded.server().port(), "GET " + path + " HTTP/1.1\nHost: localhost\n" + header, new byte[0]);
    }

    private RawHttp post(String path, String header, String json) throws IOException {
        byte[] body = json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        return RawHttp.send(
                guarded.server().port(),
                "POST %s HTTP/1.1\nHost: localhost\nContent-Type: application/json\nContent-Length: %d\n%s"
                        .formatted(path, body.length, header),
                body);
    }

    private static String as(String user) {
        return basic(user, passwordOf(user));
    }

    @Test
    void ourDriverNeedsTheRightPassword() throws SQLException {
        try (Connection connection = guarded.connect("will")) {
            assertThat(value(connection, "SELECT current_user")).isEqualTo("will");
        }
        assertFails("28P01", () -> DriverManager.getConnection(url));
        for (String password : List.of("", "wrong", passwordOf("ada"), passwordOf("will") + " ")) {
            assertFails("28P01", () -> connect(url, "will", password))
                    .hasMessageContaining("The user or the password is wrong");
        }
        for (String user : List.of("ada", "will", "rita")) {
            assertFails("28P01", () -> connect(url, "nobody", passwordOf(user)))
                    .hasMessageContaining("The user or the password is wrong");
        }
    }

    @Test
    void avaticasDriverLogsInByPropertiesOrByBasic() throws SQLException {
        for (String avatica : List.of(
                guarded.server().avaticaUrl(), guarded.server().avaticaUrl().replace("protobuf", "json"))) {
            String byBasic = avatica + ";authentication=BASIC;avatica_user=rita;avatica_password=";
            try (Connection first = connect(avatica, "will", passwordOf("will"));
                    Connection second = DriverManager.getConnection(byBasic + passwordOf("rita"))) {
                assertThat(value(first, "SELECT current_user")).isEqualTo("will");
                assertThat(value(second, "SELECT current_user")).isEqualTo("rita");
                assertFails("42501", () -> run(second, "CREATE TABLE t (i INT)"));
            }
            assertThatThrownBy(() -> connect(avatica, "will", "wrong")).hasStackTraceContaining("28P01");
            assertThatThrownBy(() -> DriverManager.getConnection(byBasic + "wrong"))
                    .hasStackTraceContaining("28P01");
            assertThatThrownBy(() -> DriverManager.getConnection(avatica)).hasMessageContaining("401");
        }
    }

    @Test
    void onlyHealthAndTheConsolesFilesAreOpen() throws IOException {
        assertThat(get("/health", "Accept: */*").status()).isEqualTo(200);
        assertThat(get("/", "Accept: */*").body()).contains("<title>Asterism");
        for (String header :
                List.of("Accept: */*", "Authorization: Basic !", "Authorization: Bearer x", basic("rita", "wrong"))) {
            assertThat(get("/metrics", header).status()).isEqualTo(401);
            assertThat(post("/console/api", header, "{'action': 'open'}").status())
                    .isEqualTo(401);
            assertThat(post("/asterism/v1/open", header, "").status()).isEqualTo(401);
        }
        assertThat(get("/metrics", as("rita")).body()).contains("asterism_login_failures_total 6");
    }

    @Test
    void aConnectionBelongsToItsUser() throws IOException {
        String use = "{'request': 'createStatement', 'connectionId': '" + ID + "'}";
        post("/", as("will"), "{'request': 'openConnection', 'connectionId': '" + ID + "'}");
        for (String other : List.of(as("ada"), "Accept: */*", basic("will", "wrong"))) {
            assertThat(post("/", other, use).body()).contains("08003");
            post("/", other, use.replace("createStatement", "closeConnection"));
        }
        assertThat(post("/", as("will"), use).status()).isEqualTo(200);

        String session =
                post("/console/api", as("will"), "{'action': 'open'}").body().split("\"", -1)[3];
        String query = "{'action': 'run', 'session': '" + session + "', 'sql': 'SELECT current_user', 'maxRows': 1}";
        assertThat(post("/console/api", as("rita"), query).body()).contains("08003");
        assertThat(post("/console/api", as("will"), query).body()).contains("[[\"will\"]]");
    }

    @Test
    void aPropertyCannotChangeWhoLoggedIn() throws IOException {
        post("/", as("rita"), "{'request': 'openConnection', 'connectionId': 'c', 'info': {'user': 'ada'}}");
        assertThat(guarded.database().activity().sessions().map(SessionActivity::login))
                .containsExactly(new Login("rita", UserRole.READ_ONLY));
    }

    @Test
    void aLoginByPropertiesNeedsAnIdThatCannotBeGuessed() throws IOException {
        String open = "{'request': 'openConnection', 'info': {'user': 'will', 'password': '" + passwordOf("will")
                + "'}, 'connectionId': ";
        assertThat(post("/", "Accept: */*", open + "'1'}").body()).contains("28000");
        assertThat(post("/", "Accept: */*", open + "'" + ID + "'}").status()).isEqualTo(200);
    }

    private Connection connectWith(String name, String value) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", "will", "password", passwordOf("will"), name, value));
        return DriverManager.getConnection(url, properties);
    }

    @Test
    void theValueOfAToolsOwnPropertyIsNotListed() throws SQLException {
        try (Connection connection = connectWith("accessToken", "hunter2")) {
            assertThat(Sql.rows(connection, "SELECT * FROM information_schema.recent_queries"))
                    .isNotEmpty()
                    .noneMatch(row -> row.contains("hunter2"));
        }
    }

    @Test
    void postgresqlsDemandForTlsIsNotPassedOver() throws SQLException {
        assertFails("08001", () -> connectWith("sslmode", "verify-full")).hasMessageContaining("ssl=true");
        connectWith("sslmode", "prefer").close();
    }

    @Test
    void aPasswordIsHashedSlowlyOnlyOnce() throws SQLException {
        for (int round = 0; round < 10; round++) {
            try (Connection connection = guarded.connect("will")) {
                run(connection, "SELECT 1", "SELECT 2");
            }
            // As a pool with an old password would, which shuts nobody out.
            assertFails("28P01", () -> connect(url, "will", "stale"));
        }
        assertThat(guarded.users().slowHashes()).isEqualTo(2);
    }

    @Test
    void failedLoginsAreLimitedAndOpenConnectionsGoOn() throws SQLException {
        try (Connection before = guarded.connect("will")) {
            for (String password : List.of("a", "b", "c", "d", "e")) {
                assertFails("28P01", () -> connect(url, "will", password));
            }
            assertFails("28000", () -> connect(url, "will", "f")).hasMessageContaining("Too many failed logins");
            assertFails("28000", () -> guarded.connect("will"));
            assertThatThrownBy(() -> connect(guarded.server().avaticaUrl(), "will", passwordOf("will")))
                    .hasMessageContaining("Too many failed logins");
            assertThat(value(before, "SELECT 1")).isEqualTo("1");
            guarded.connect("rita").close();
        }
    }

    private void useUpTheGuessesFor(String user) {
        for (String password : List.of("a", "b", "c", "d", "e")) {
            assertFails("28P01", () -> connect(url, user, password));
        }
        assertFails("28000", () -> guarded.connect(user));
    }

    @Test
    @Timeout(30)
    void failedLoginsBlockNoCancelOrPing() throws Exception {
        try (Connection before = guarded.connect("will");
                Statement statement = before.createStatement()) {
            useUpTheGuessesFor("will");
            // The query takes the connection's socket, so the ping and the cancel need a new one.
            Future<?> endless = Sql.inBackground(() -> assertFails("57014", () -> statement.execute(Sql.ENDLESS)));
            await(() -> guarded.database().activity().runningQueries().findAny().isPresent());
            assertThat(before.isValid(10)).isTrue();
            statement.cancel();
            endless.get();
        }
        assertThat(guarded.database().activity().sessions()).isEmpty();
    }

    @Test
    void pastTheLimitOnlyASecretIdTellsARightPasswordFromAWrongOne() throws IOException {
        String use = "{'request': 'createStatement', 'connectionId': '%s'}";
        String open = use.replace("createStatement", "openConnection");
        post("/", as("will"), open.formatted(ID));
        post("/", as("will"), open.formatted("1"));
        String session =
                post("/console/api", as("will"), "{'action': 'open'}").body().split("\"", -1)[3];
        useUpTheGuessesFor("will");

        String cancel = "{'action': 'cancel', 'session': '%s'}";
        String wrong = basic("will", "guess");
        assertThat(post("/", as("will"), use.formatted(ID)).status()).isEqualTo(200);
        assertThat(post("/console/api", as("will"), cancel.formatted(session)).body())
                .isEqualTo("{}");
        assertThat(post("/", wrong, use.formatted(ID)).body()).contains("08003");
        assertThat(post("/console/api", wrong, cancel.formatted(session)).body())
                .contains("08003");
        for (String request : List.of(use.formatted("1"), use.formatted(ID + "0"), open.formatted(ID + "0"))) {
            assertThat(post("/", as("will"), request)).isEqualTo(post("/", wrong, request));
        }
        for (String request : List.of(cancel.formatted(ID), "{'action': 'open'}")) {
            assertThat(post("/console/api", as("will"), request)).isEqualTo(post("/console/api", wrong, request));
        }
    }

    @Test
    @Timeout(30)
    void changedAndRemovedUsersLoseTheirSessions() throws Exception {
        Account ada = UsersFile.read(guarded.usersFile()).get("ada");
        try (Connection kept = guarded.connect("ada");
                Connection removed = guarded.connect("rita");
                Connection demoted = connect(guarded.server().avaticaUrl(), "will", passwordOf("will"))) {
            guarded.setUsers(ada, GuardedServer.account("will", UserRole.READ_ONLY));
            await(() -> value(kept, "SELECT count(*) FROM information_schema.sessions")
                    .equals("1"));
            assertFails("28P01", () -> run(removed, "SELECT 1"));
            assertThatThrownBy(() -> run(demoted, "CREATE TABLE t (i INT)")).hasStackTraceContaining("57P01");
            try (Connection again = guarded.connect("will")) {
                assertFails("42501", () -> run(again, "CREATE TABLE t (i INT)"));
            }
        }
    }
}
