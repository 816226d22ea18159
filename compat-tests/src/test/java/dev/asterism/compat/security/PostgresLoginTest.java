package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static dev.asterism.compat.security.GuardedServer.passwordOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.SaltedHash;
import dev.asterism.engine.access.UserRole;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Logins through PostgreSQL's protocol, by its own JDBC driver. */
@Timeout(60)
class PostgresLoginTest {
    private GuardedServer guarded;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        guarded = new GuardedServer(folder);
    }

    @AfterEach
    void stop() throws SQLException {
        guarded.close();
    }

    private Connection connect(String user, String password) throws SQLException {
        return GuardedServer.connect(guarded.server().postgresqlUrl() + "?logServerErrorDetail=false", user, password);
    }

    private String userOf(String user, String password) throws SQLException {
        try (Connection connection = connect(user, password)) {
            return value(connection, "SELECT current_user");
        }
    }

    @Test
    void aUserHasItsRoleAndAStrangerLearnsNothing() throws SQLException {
        try (Connection rita = connect("rita", passwordOf("rita"))) {
            assertFails("42501", () -> run(rita, "CREATE TABLE t (n INTEGER)"));
        }
        for (String user : List.of("rita", "nobody", "no name")) {
            assertFails("28P01", () -> connect(user, passwordOf("ada")))
                    .hasMessage("FATAL: The user or the password is wrong");
        }
        assertThat(guarded.users().failures()).isEqualTo(3);
        assertThat(guarded.users().challengeFor("nobody"))
                .isEqualTo(guarded.users().challengeFor("nobody"))
                .isNotEqualTo(guarded.users().challengeFor("other"));
        assertThat(guarded.users().challengeFor("nobody").text())
                .hasSameSizeAs(guarded.users().challengeFor("rita").text());
    }

    @Test
    void guessesAreLimitedTogetherWithTheOtherProtocols() throws SQLException {
        for (int guess = 0; guess < 5; guess++) {
            assertFails("28P01", () -> connect("will", "wrong"));
        }
        assertFails("28000", () -> connect("will", passwordOf("will")));
        assertFails("28000", () -> guarded.connect("will"));
        assertThat(userOf("rita", passwordOf("rita"))).isEqualTo("rita");
    }

    @Test
    void theRulesOfARoleHoldAndAPasswordIsPrepared() throws SQLException {
        try (Connection ada = connect("ada", passwordOf("ada"))) {
            run(
                    ada,
                    "CREATE USER fin PASSWORD '\uFB01ne' CONNECTION LIMIT 1",
                    "ALTER ROLE fin SET statement_timeout = '9s'");
            assertFails(
                    "42501",
                    () -> GuardedServer.connect(
                            guarded.server().postgresqlUrl() + "?options=-cstatement_timeout%3D0", "fin", "fine"));
            try (Connection fin = connect("fin", "\uFB01ne")) {
                assertFails("53300", () -> connect("fin", "fine"));
                run(ada, "ALTER ROLE fin PASSWORD 'other' NOLOGIN");
                assertFails("57P01", () -> run(fin, "SELECT 1"));
            }
            assertFails("28000", () -> connect("fin", "other"));
        }
    }

    @Test
    void aHashOfAnEarlierReleaseStillLogsIn() throws Exception {
        byte[] salt = new byte[16];
        byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec("old".toCharArray(), salt, 10, 256))
                .getEncoded();
        Base64.Encoder encoder = Base64.getEncoder().withoutPadding();
        guarded.setUsers(new Account(
                "olga",
                UserRole.READ_ONLY,
                new SaltedHash(10, encoder.encodeToString(salt), encoder.encodeToString(hash))));
        guarded.users().reload();

        assertThat(userOf("olga", "old")).isEqualTo("olga");
        assertFails("28P01", () -> connect("olga", "new"));
    }
}
