package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.security.Stranger;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Who gets into the packaged server, as {@code serve} starts it. */
@Timeout(180)
class DefaultLoginIT {
    private static final Path SETPRIV = Path.of("/usr/bin/setpriv");

    /** Only root can become another account. Elsewhere a program with other folders stands in for one. */
    private static final boolean CAN_SWITCH =
            System.getProperty("user.name").equals("root") && Files.isExecutable(SETPRIV);

    @TempDir
    Path folder;

    private static List<String> asAnotherAccount(String... command) {
        List<String> line = new ArrayList<>();
        if (CAN_SWITCH) {
            line.addAll(List.of(SETPRIV.toString(), "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        line.addAll(List.of(command));
        return line;
    }

    /** The command line, for an account that has no home folder. */
    private ProcessBuilder asterismOfAnother(String... arguments) throws IOException {
        Path jar = folder.resolve("asterism.jar");
        Path temporary = folder.resolve("tmp");
        if (!Files.exists(jar)) {
            Files.copy(ServerProcess.ROOT.resolve("server/target/asterism.jar"), jar);
            Files.createDirectory(temporary);
            for (Path shared : List.of(folder, jar, temporary)) {
                Files.setPosixFilePermissions(
                        shared, PosixFilePermissions.fromString(shared.equals(temporary) ? "rwxrwxrwx" : "rwxr-xr-x"));
            }
        }
        List<String> line = asAnotherAccount(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder.resolve("no-home"),
                "-Djava.io.tmpdir=" + temporary,
                "-jar",
                jar.toString());
        line.addAll(List.of(arguments));
        return new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true);
    }

    private static String output(int status, ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }

    @Test
    void aSecondAccountCanNeitherConnectNorReadTheFolder() throws Exception {
        Path data = folder.resolve("data");
        try (ServerProcess server = new ServerProcess(folder, 0, "256m")) {
            assertThat(output(0, ServerProcess.launcher("sql", server.url(), "-c", "SELECT current_user")))
                    .contains("admin");
            assertThat(server.output())
                    .contains("user admin", data.resolve("admin-password").toString())
                    .doesNotContain(server.password());

            assertThat(output(1, asterismOfAnother("sql", server.url(), "-c", "SELECT 1")))
                    .contains("28P01");
            assertThatThrownBy(() -> DriverManager.getConnection(server.avaticaUrl()))
                    .hasMessageContaining("401");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
                    .isEqualTo("rwx------");
            if (CAN_SWITCH) {
                for (String file : List.of("MANIFEST", "admin-password")) {
                    ProcessBuilder read = new ProcessBuilder(
                            asAnotherAccount("cat", data.resolve(file).toString()));
                    read.environment().put("LC_ALL", "C");
                    assertThat(output(1, read)).contains("Permission denied");
                }
            }
        }
    }

    @Test
    void whoeverTakesAKilledServersPortIsSentNothing() throws Exception {
        try (ServerProcess server = new ServerProcess(folder, 0, "256m")) {
            DriverManager.getConnection(server.url()).close();
            server.kill();
            try (Stranger stranger = new Stranger("127.0.0.1", server.port(), 401)) {
                assertFails("28P01", () -> DriverManager.getConnection(server.url()));
                assertThat(stranger.credentials()).isEmpty();
            }
            try (ServerProcess open = new ServerProcess(folder, server.port(), "256m", "--no-login");
                    Connection stock = DriverManager.getConnection(open.avaticaUrl());
                    Connection ours = DriverManager.getConnection(open.url())) {
                assertThat(value(stock, "SELECT current_user")).isEqualTo(value(ours, "SELECT current_user"));
                assertThat(open.output()).contains("Login: none");
            }
        }
    }

    @Test
    void anAccountWithoutAHomeGetsIntoItsOwnServer() throws Exception {
        Path log = folder.resolve("log");
        Process server = asterismOfAnother("serve", "--data", "tmp/data", "--port", "0")
                .redirectOutput(log.toFile())
                .start();
        try {
            await(() -> !server.isAlive() || Files.readString(log).contains("Login: "));
            Matcher url = Pattern.compile("jdbc:asterism://\\S+").matcher(Files.readString(log));
            assertThat(url.find()).as(Files.readString(log)).isTrue();
            assertThat(output(0, asterismOfAnother("sql", url.group(), "-c", "SELECT current_user")))
                    .contains("admin");
            assertFails("28P01", () -> DriverManager.getConnection(url.group()));
        } finally {
            server.destroy();
            server.waitFor();
        }
    }
}
