package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static dev.asterism.compat.security.GuardedServer.connect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.server.RawHttp;
import dev.asterism.engine.Database;
import dev.asterism.engine.access.SecretFiles;
import dev.asterism.jdbc.wire.OwnerKey;
import dev.asterism.server.cli.Main;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.OwnerLogin;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The login that a server without a users file makes, and the key by which its owner's driver gets in. */
@Timeout(60)
class OwnerLoginTest {
    @TempDir
    Path folder;

    private record Served(Database database, OwnerLogin owner, DatabaseServer server) implements AutoCloseable {
        String password() throws IOException {
            return Files.readString(owner.passwordFile()).strip();
        }

        Path keyFile() {
            return OwnerKey.files(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port())).stream()
                    .filter(Files::exists)
                    .findFirst()
                    .orElseThrow();
        }

        int statusFor(String authorization) throws IOException {
            String head = "GET /metrics HTTP/1.1\nHost: localhost\nAuthorization: " + authorization;
            return RawHttp.send(server.port(), head, new byte[0]).status();
        }

        @Override
        public void close() throws SQLException {
            owner.withdrawKey();
            server.close();
            database.close();
        }
    }

    private Served serve(String name, int port) throws IOException, SQLException {
        Database database = Database.open(folder.resolve(name), Map.of());
        OwnerLogin owner = new OwnerLogin(folder.resolve(name));
        ServerOptions options = ServerOptions.loopback(port).withSecurity(owner.users(database.logins()), null);
        return new Served(database, owner, DatabaseServer.start(database, options, owner::publishKey));
    }

    private static String userAt(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            return value(connection, "SELECT current_user");
        }
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    @Test
    void theOwnerNeedsNoPasswordForAnyOfItsServers() throws Exception {
        try (Served first = serve("first", 0);
                Served second = serve("second", 0)) {
            String url = first.server().url();
            for (String each : List.of(
                    url,
                    url + "?user=admin",
                    url.replace("127.0.0.1", "localhost"),
                    second.server().url())) {
                assertThat(userAt(each)).isEqualTo("admin");
            }
            PrintWriter output = new PrintWriter(new StringWriter());
            assertThat(Main.run(output, output, "sql", url, "--user", "admin", "-c", "SELECT 1"))
                    .isZero();
            assertFails("28P01", () -> connect(url, "admin", second.password()));
            assertFails("28P01", () -> connect(url, "ann", ""));
            assertThat(permissions(first.owner().passwordFile())).isEqualTo("rw-------");
            assertThat(permissions(first.keyFile())).isEqualTo("rw-------");
            assertThat(Files.readString(first.keyFile())).doesNotContain(first.password());

            Files.delete(first.keyFile());
            assertFails("28P01", () -> userAt(url));
        }
    }

    @Test
    void othersGuessesDoNotShutTheOwnerOut() throws Exception {
        try (Served served = serve("data", 0)) {
            String url = served.server().url();
            for (String password : List.of("a", "b", "c", "d", "e")) {
                assertFails("28P01", () -> connect(url, "admin", password));
            }
            assertFails("28000", () -> connect(url, "admin", "f"));
            assertThat(userAt(url)).isEqualTo("admin");
        }
    }

    @Test
    void aRestartKeepsThePasswordAndEndsTheKey() throws Exception {
        String password;
        String header;
        int port;
        try (Served first = serve("data", 0)) {
            password = first.password();
            port = first.server().port();
            header = OwnerKey.SCHEME + Files.readString(first.keyFile()).strip().split(" ", -1)[2];
            assertThat(first.statusFor(header)).isEqualTo(200);
        }
        try (Served second = serve("data", port);
                Connection stock = connect(second.server().avaticaUrl(), "admin", password)) {
            assertThat(value(stock, "SELECT current_user")).isEqualTo("admin");
            assertThat(userAt(second.server().url())).isEqualTo("admin");
            assertThat(second.statusFor(header)).isEqualTo(401);
        }
    }

    @Test
    void aPasswordThatOthersCouldReadOrGuessIsReplaced() throws IOException {
        Path file = new OwnerLogin(folder).passwordFile();
        String exposed = Files.readString(file);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        assertThat(new OwnerLogin(folder).passwordFile()).content().isNotEqualTo(exposed);
        assertThat(permissions(file)).isEqualTo("rw-------");
        Files.writeString(file, "");
        assertThat(new OwnerLogin(folder).passwordFile()).content().matches("\\p{XDigit}{32}\n");
    }

    @Test
    void thePasswordIsInNoBackupAndUpsetsNoCheck() throws Exception {
        try (Served served = serve("data", 0);
                Connection connection =
                        DriverManager.getConnection(served.server().url())) {
            run(connection, "CREATE TABLE t AS SELECT 1 AS i", "BACKUP TO '" + folder.resolve("backup") + "'");
        }
        assertThat(Database.check(folder.resolve("data")).problems()).isEmpty();
        try (Stream<Path> files = Files.list(folder.resolve("backup"))) {
            assertThat(files).isNotEmpty().noneMatch(file -> file.endsWith(SecretFiles.ADMIN_PASSWORD));
        }
    }

    /** The --files folder of one server may hold another's database, or the account's home folder. */
    @Test
    void noStatementReadsOrReplacesThePasswordOrTheKey() throws Exception {
        try (Served served = serve("data", 0);
                Connection other = DriverManager.getConnection("jdbc:asterism:mem:")) {
            for (Path file : List.of(served.owner().passwordFile(), served.keyFile())) {
                assertFails("42501", () -> run(other, "SELECT * FROM read_csv('" + file + "')"));
                assertFails("42501", () -> run(other, "COPY (SELECT 1) TO '" + file + "' (FORMAT csv)"));
            }
        }
    }

    @Test
    void aKeyGoesOnlyToTheAddressThatItsServerHolds() throws Exception {
        try (Served served = serve("data", 0);
                Stranger stranger = new Stranger("127.0.0.1", 0, 401)) {
            // As if somebody who can write the folder had renamed the file.
            Path renamed = served.keyFile()
                    .resolveSibling(OwnerKey.files(stranger.address()).get(0).getFileName());
            Files.move(served.keyFile(), renamed);
            try {
                assertFails("28P01", () -> userAt(stranger.url()));
            } finally {
                Files.delete(renamed);
            }
            assertThat(stranger.credentials()).isEmpty();
        }
    }

    @Test
    void aPasswordTravelsInTheClearOnlyWhenItIsAskedFor() throws Exception {
        // A TLS port gives no such answer either, so forgetting ssl=true costs no password.
        try (Stranger stranger = new Stranger("127.0.0.1", 0, 400)) {
            assertFails("08004", () -> connect(stranger.url(), "ada", "secret"));
            assertThat(stranger.credentials()).isEmpty();
        }
    }
}
