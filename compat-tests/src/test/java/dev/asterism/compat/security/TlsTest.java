package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.value;
import static dev.asterism.compat.security.GuardedServer.connect;
import static dev.asterism.compat.security.GuardedServer.passwordOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.ServerCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A server whose certificate is for 127.0.0.1, and not for the name localhost. */
@Timeout(120)
class TlsTest {
    private static final String STORE_PASSWORD = "for-tests";

    private static Path folder;
    private static Path certificate;
    private static GuardedServer guarded;

    @BeforeAll
    static void start(@TempDir Path temporary) throws Exception {
        folder = temporary;
        Path store = folder.resolve("store.p12");
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        keytool.command()
                .addAll(List.of(
                        "-genkeypair -alias server -keyalg EC -dname CN=test -ext san=ip:127.0.0.1,dns:warehouse.test"
                                .split(" ")));
        keytool.command().addAll(List.of("-storepass", STORE_PASSWORD, "-keystore", store.toString()));
        assertThat(keytool.redirectErrorStream(true)
                        .redirectOutput(folder.resolve("log").toFile())
                        .start()
                        .waitFor())
                .isZero();
        KeyStore keys = KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray());
        certificate =
                pem("server.crt", "CERTIFICATE", keys.getCertificate("server").getEncoded());
        Path key = pem(
                "server.key",
                "PRIVATE KEY",
                keys.getKey("server", STORE_PASSWORD.toCharArray()).getEncoded());
        guarded = new GuardedServer(
                folder, ServerOptions.loopback(0).withSecurity(null, ServerCertificate.read(certificate, key)));
    }

    @AfterAll
    static void stop() throws SQLException {
        guarded.close();
    }

    private static Path pem(String name, String label, byte[] content) throws IOException {
        return Files.writeString(
                folder.resolve(name),
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                        .formatted(label, Base64.getMimeEncoder().encodeToString(content)));
    }

    private static String userAt(String url) throws SQLException {
        try (Connection connection = connect(url, "rita", passwordOf("rita"))) {
            return value(connection, "SELECT current_user");
        }
    }

    private static String trusting() {
        return guarded.server().url() + "&ssl_trust=" + certificate;
    }

    @Test
    void bothDriversConnect() throws SQLException {
        assertThat(userAt(trusting())).isEqualTo("rita");
        assertThat(userAt(guarded.server().avaticaUrl() + ";truststore=" + folder.resolve("store.p12")
                        + ";truststore_password=" + STORE_PASSWORD))
                .isEqualTo("rita");
    }

    @Test
    void postgresqlsDriverConnectsOnlyWithTls() throws Exception {
        String url = guarded.server().postgresqlUrl() + "&sslrootcert=" + certificate;
        assertThat(userAt(url + "&sslNegotiation=direct")).isEqualTo("rita");
        try (Connection connection = connect(url, "rita", passwordOf("rita"));
                Statement statement = connection.createStatement()) {
            assertThat(Sql.rows(connection, Sql.series(100_000))).hasSize(100_000);
            statement.setQueryTimeout(1);
            Sql.assertFails("57014", () -> statement.execute(Sql.ENDLESS));
        }
        Sql.assertFails("28000", () -> userAt(url.replace("verify-full", "disable")))
                .hasMessageContaining("needs TLS");
    }

    @Test
    void theHostNameIsVerified() {
        assertThatThrownBy(() -> userAt(trusting().replace("127.0.0.1", "localhost")))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("localhost");
    }

    @Test
    void aCertificateThatIsNotTrustedIsRefused() {
        assertThatThrownBy(() -> userAt(guarded.server().url()))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("cert");
    }

    @Test
    void nothingIsServedInTheClear() {
        assertThatThrownBy(() -> userAt(guarded.server().url().replace("?ssl=true", "")))
                .isInstanceOf(SQLException.class);
    }

    @Test
    void wrongFilesAreNamedAtTheStart() throws Exception {
        Path other = pem(
                "other.key",
                "PRIVATE KEY",
                KeyPairGenerator.getInstance("EC")
                        .generateKeyPair()
                        .getPrivate()
                        .getEncoded());
        assertThatThrownBy(() -> ServerCertificate.read(certificate, other))
                .hasMessageContaining("other.key is not the key");
        assertThatThrownBy(() -> ServerCertificate.read(certificate, certificate))
                .hasMessageContaining("no unencrypted PKCS #8 key");
        assertThatThrownBy(() -> ServerCertificate.read(other, other)).hasMessageContaining("no certificate");
        assertThat(ServerCertificate.read(certificate, folder.resolve("server.key"))
                        .hostNames())
                .containsExactly("warehouse.test");
    }
}
