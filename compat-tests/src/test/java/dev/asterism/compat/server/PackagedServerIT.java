package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jars, used as people use them. */
@Timeout(300)
class PackagedServerIT {
    private static final int BANNER_LINES = 6;

    @TempDir
    Path folder;

    private void createLoadAndQuery(Connection connection, String table) throws SQLException, IOException {
        Path csv = Files.writeString(folder.resolve(table + ".csv"), "id,amount\n1,1.50\n2,2.25\n");
        run(
                connection,
                "CREATE TABLE " + table + " (id INT PRIMARY KEY, amount DECIMAL(9,2))",
                "COPY " + table + " FROM '" + csv + "' (FORMAT csv, HEADER true)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + table + " VALUES (?, ?)")) {
            insert.setInt(1, 3);
            insert.setBigDecimal(2, BigDecimal.TEN);
            insert.executeUpdate();
        }
        assertThat(value(connection, "SELECT count(*), sum(amount) FROM " + table))
                .isEqualTo("3|13.75");
    }

    @Test
    void bothDriversLoadDataThatSurvivesARestart() throws Exception {
        try (HikariDataSource pool = new HikariDataSource();
                ServerProcess first = new ServerProcess(folder, 0, "256m")) {
            assertThat(RawHttp.send(first.port(), "GET /health HTTP/1.1\nHost: localhost", new byte[0])
                            .status())
                    .isEqualTo(200);
            String saved = first.password();
            pool.setJdbcUrl(first.url());
            pool.setMaximumPoolSize(2);
            try (Connection ours = pool.getConnection();
                    Connection stock = first.connectStock("protobuf")) {
                createLoadAndQuery(ours, "ours");
                createLoadAndQuery(stock, "stock");
            }
            try (Connection unfinished = DriverManager.getConnection(first.url())) {
                run(unfinished, "BEGIN", "INSERT INTO ours VALUES (4, 1)");
                assertThat(first.stop()).isZero();
            }
            assertThat(besideAudit(first)).hasSize(BANNER_LINES + 1).endsWith("Stopped");
            try (ServerProcess second = new ServerProcess(folder, first.port(), "256m")) {
                // HikariCP lends a connection unchecked for half a second after its last use.
                Thread.sleep(500);
                try (Connection ours = pool.getConnection();
                        Connection stock = DriverManager.getConnection(second.avaticaUrl(), "admin", saved)) {
                    assertThat(value(ours, "SELECT sum(amount) FROM stock")).isEqualTo("13.75");
                    assertThat(value(stock, "SELECT sum(amount) FROM ours")).isEqualTo("13.75");
                }
            }
        }
    }

    @Test
    void fiftyUnreadResultsNeitherStallAnotherQueryNorFillTheHeap() throws Exception {
        int rowCount = 1_000_000;
        try (ServerProcess server = new ServerProcess(folder, 0, "192m");
                Connection connection = DriverManager.getConnection(server.url())) {
            run(
                    connection,
                    "CREATE TABLE big AS SELECT i, i * 1931 % 1000003 AS j, 'row number ' || i AS s FROM generate_series(1, "
                            + rowCount + ") AS g(i)");
            for (String url : List.of(server.url(), server.avaticaUrl())) {
                List<ResultSet> unread = new ArrayList<>();
                for (int count = 0; count < 50; count++) {
                    unread.add(DriverManager.getConnection(url, "admin", server.password())
                            .createStatement()
                            .executeQuery("SELECT * FROM big"));
                }
                assertThat(value(connection, "SELECT count(*), max(length(s)) FROM big"))
                        .isEqualTo(rowCount + "|18");
                for (ResultSet result : unread) {
                    for (int row = 0; row < 300; row++) {
                        assertThat(result.next()).isTrue();
                        assertThat(result.getString(3)).isEqualTo("row number " + result.getLong(1));
                    }
                }
                for (ResultSet result : unread) {
                    result.getStatement().getConnection().close();
                }
            }
            assertThat(besideAudit(server)).hasSize(BANNER_LINES);
        }
    }

    /** The lines that a server has printed, but for the audit log's. */
    private static List<String> besideAudit(ServerProcess server) throws IOException {
        return server.output()
                .lines()
                .filter(line -> !line.contains(" INFO audit - "))
                .toList();
    }

    private static void assertOneLine(String pattern, String... arguments) throws IOException, InterruptedException {
        Process process =
                ServerProcess.launcher(arguments).redirectErrorStream(true).start();
        try {
            assertThat(process.waitFor()).isEqualTo(1);
            assertThat(ServerProcess.withoutJvmNotice(
                            new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)))
                    .startsWith("Error: ")
                    .hasLineCount(1)
                    .containsPattern(pattern)
                    .doesNotContain("Exception");
        } finally {
            process.destroyForcibly();
        }
    }

    @Test
    void eachMistakeGivesOneClearLine() throws Exception {
        try (ServerProcess server = new ServerProcess(folder, 0, "256m");
                Connection connection = DriverManager.getConnection(server.url())) {
            Path csv = Files.writeString(folder.resolve("bad.csv"), "2\n3\nfour\n");
            run(connection, "CREATE TABLE t (a INT)", "INSERT INTO t VALUES (1)");
            assertOneLine("line 1, column \\d+.*42601", "sql", "jdbc:asterism:mem:", "-c", "SELECT 1 +");
            assertOneLine("nothing.*42703", "sql", server.url(), "-c", "SELECT nothing FROM t");
            assertOneLine(
                    "(?i)line 3", "sql", server.url(), "-c", "COPY t FROM '" + csv + "' (FORMAT csv, HEADER false)");
            assertOneLine(
                    "Cannot listen on 127.0.0.1:" + server.port(),
                    "serve",
                    "--data",
                    folder.resolve("other").toString(),
                    "--port",
                    Integer.toString(server.port()));
            assertOneLine(
                    "data.*55006", "serve", "--data", folder.resolve("data").toString(), "--port", "0");
            assertFails(
                    "42501",
                    () -> run(connection, "COPY t FROM '" + folder.resolve("../outside.csv") + "' (FORMAT csv)"));
            assertThat(rows(connection, "SELECT a FROM t")).containsExactly("1");
            assertThat(besideAudit(server)).hasSize(BANNER_LINES);
        }
    }

    @Test
    void theThinJarConnectsAloneAndClashesWithNothing() throws Exception {
        Path jar = ServerProcess.ROOT.resolve("driver/target/asterism-jdbc.jar");
        assertThat(Files.size(jar)).isLessThan(4_000_000);
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .allMatch(name -> name.startsWith("dev/asterism/jdbc/"));
        }
        try (LocalServer server = LocalServer.start();
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
            Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
            try (Connection connection = driver.connect(server.server().url(), new Properties())) {
                assertThat(connection.getClass().getClassLoader()).isSameAs(loader);
                assertThat(rows(connection, Sql.series(100_000))).hasSize(100_000);
                assertThat(connection.getMetaData().getDriverVersion()).matches("\\d.*");
            }
            assertFails("08001", () -> driver.connect("jdbc:asterism:mem:", null))
                    .hasMessageContaining("asterism.jar");
        }
    }
}
