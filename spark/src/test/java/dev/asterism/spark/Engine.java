package dev.asterism.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The single-node product, in a class loader or a process of its own, so that Spark's class path stays Spark's. */
final class Engine {
    private static final String CLASS_PATH = System.getProperty("asterism.engine");
    private static final Driver DRIVER = load();

    private Engine() {}

    private static Driver load() {
        try {
            List<URL> urls = new ArrayList<>();
            for (String entry : CLASS_PATH.split(File.pathSeparator, -1)) {
                urls.add(Path.of(entry).toUri().toURL());
            }
            ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            Thread thread = Thread.currentThread();
            ClassLoader before = thread.getContextClassLoader();
            thread.setContextClassLoader(loader);
            try {
                Driver driver = (Driver) loader.loadClass("dev.asterism.jdbc.Driver")
                        .getConstructor()
                        .newInstance();
                driver.connect("jdbc:asterism:mem:", new Properties()).close();
                return driver;
            } finally {
                thread.setContextClassLoader(before);
            }
        } catch (IOException | ReflectiveOperationException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Small extents, so that a few rows make many. */
    static Connection open(Path database) throws SQLException {
        return connect("jdbc:asterism:file:" + database + "?block_rows=8&extent_rows=32");
    }

    static Connection connect(String url) throws SQLException {
        return DRIVER.connect(url, new Properties());
    }

    /** Opens the database, runs statements that end in a semicolon and a line break, and closes it. */
    static void run(Path database, String script) throws SQLException {
        try (Connection connection = open(database)) {
            run(connection, script);
        }
    }

    static void run(Connection connection, String script) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : script.strip().split(";\n", -1)) {
                statement.execute(sql);
            }
        }
    }

    static List<String> rows(Path database, String sql) throws SQLException {
        try (Connection connection = open(database)) {
            return rows(connection, sql);
        }
    }

    /** Each row as its values with commas between. */
    static List<String> rows(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    values.add(result.getString(column));
                }
                rows.add(String.join(",", values));
            }
            return rows;
        }
    }

    /** Starts the command line, with its errors among its output. */
    static Process command(String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx512m",
                "-cp",
                CLASS_PATH,
                "dev.asterism.server.cli.Main"));
        line.addAll(List.of(arguments));
        return new ProcessBuilder(line).redirectErrorStream(true).start();
    }

    /** Verifies every checksum, index and constraint. */
    static void assertSound(Path database) throws IOException, InterruptedException {
        Process check = command("check", database.toString());
        String report = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(check.waitFor()).as(report).isZero();
    }

    /** A server process on loopback. */
    record Server(Process process, String url) implements AutoCloseable {
        static Server start(Path database) throws IOException {
            Process process = command("serve", "--data", database.toString(), "--port", "0");
            BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (line.contains("Listening on ")) {
                    return new Server(
                            process, line.substring(line.indexOf("jdbc:")).strip());
                }
            }
            throw new IOException("the server did not start");
        }

        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }
}
