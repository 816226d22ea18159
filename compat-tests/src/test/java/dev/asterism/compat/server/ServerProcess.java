package dev.asterism.compat.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.jdbc.wire.OwnerKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged server, as a process of its own on a loopback port. */
public final class ServerProcess implements AutoCloseable {
    public static final Path ROOT = Path.of(System.getProperty("asterism.root"));
    private static final Pattern LISTENING = Pattern.compile("Listening on jdbc:asterism://127.0.0.1:(\\d+)\\R");

    private final Process process;
    private final Path log;
    private final Path data;
    private final int port;

    /** Serves the database "data" in a folder, whose files COPY may use. Port 0 is any free one. */
    public ServerProcess(Path folder, int port, String heap, String... options) throws Exception {
        this(List.of(), folder, port, heap, options);
    }

    /** The same, started through another command, such as one that sets a limit. */
    ServerProcess(List<String> through, Path folder, int port, String heap, String... options) throws Exception {
        data = folder.resolve("data");
        log = Files.createTempFile(folder, "server", ".log");
        ProcessBuilder command = launcher(
                "serve", "--data", data.toString(), "--port", Integer.toString(port), "--files", folder.toString());
        command.command().addAll(List.of(options));
        command.command().addAll(0, through);
        command.environment().put("JAVA_OPTS", "-Xmx" + heap);
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            Sql.await(() -> !process.isAlive() || output().contains("Login: "));
            Matcher listening = LISTENING.matcher(output());
            assertThat(listening.find()).as(output()).isTrue();
            this.port = Integer.parseInt(listening.group(1));
        } catch (InterruptedException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    /** The launcher script, on the JDK that runs the tests. */
    static ProcessBuilder launcher(String... arguments) {
        ProcessBuilder command = new ProcessBuilder(ROOT.resolve("bin/asterism").toString());
        command.command().addAll(List.of(arguments));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // The JVM announces these on standard error.
        command.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return command;
    }

    public int port() {
        return port;
    }

    public String url() {
        return "jdbc:asterism://127.0.0.1:" + port;
    }

    /** The password of the login that the server has made. */
    public String password() throws IOException {
        return Files.readString(data.resolve("admin-password")).strip();
    }

    /** Connects with Avatica's driver, whose form is protobuf or json. */
    public Connection connectStock(String form) throws SQLException, IOException {
        return DriverManager.getConnection(avaticaUrl().replace("protobuf", form), "admin", password());
    }

    public String avaticaUrl() {
        return "jdbc:avatica:remote:url=http://127.0.0.1:" + port + ";serialization=protobuf";
    }

    String output() throws IOException {
        return withoutJvmNotice(Files.readString(log));
    }

    /** From Java 25 the launcher adds a module that the JVM always announces. */
    static String withoutJvmNotice(String output) {
        return output.replace("WARNING: Using incubator modules: jdk.incubator.vector\n", "");
    }

    /** Sends SIGTERM, and returns the exit status. */
    int stop() throws InterruptedException {
        process.destroy();
        return process.waitFor();
    }

    /** Sends SIGKILL, which leaves the server's key file behind. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() throws IOException {
        kill();
        for (Path file : OwnerKey.files(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))) {
            Files.deleteIfExists(file);
        }
    }
}
