package dev.asterism.compat.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.server.ServerProcess;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Real clients, with nothing of ours but the packaged driver, against a server process. */
@Timeout(300)
class RealClientsIT {
    private static final Path THIN_JAR = ServerProcess.ROOT.resolve("driver/target/asterism-jdbc.jar");
    private static final Path CLIENTS = ServerProcess.ROOT.resolve("compat-tests/target/clients");

    @TempDir
    static Path folder;

    private static ServerProcess server;

    public record Note(long id, String body, LocalDateTime written) {}

    @BeforeAll
    static void start() throws Exception {
        server = new ServerProcess(folder, 0, "256m");
        try (Connection connection = DriverManager.getConnection(server.url())) {
            Sql.run(
                    connection,
                    "CREATE TABLE customer (id INT PRIMARY KEY, name VARCHAR(30) NOT NULL UNIQUE)",
                    "CREATE TABLE sale (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, amount DECIMAL(9,2) DEFAULT 0,"
                            + " buyer INT, CONSTRAINT bought_by FOREIGN KEY (buyer) REFERENCES customer ON DELETE CASCADE)",
                    "CREATE INDEX by_amount ON sale (amount)",
                    "CREATE VIEW large_sale AS SELECT * FROM sale WHERE amount > 2",
                    "COMMENT ON TABLE sale IS 'What was sold'",
                    "INSERT INTO customer VALUES (1, 'Ada'), (2, 'Grace')",
                    "INSERT INTO sale (amount, buyer) VALUES (1.50, 1), (2.25, 1), (4, 2)");
        }
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
    }

    /** Runs a tool in a JVM of its own, with its jars and a driver's, and returns what it printed. */
    private static String runTool(String jarNames, Path driver, String... arguments) throws Exception {
        List<String> classPath = new ArrayList<>(List.of(driver.toString()));
        try (Stream<Path> jars = Files.list(CLIENTS)) {
            jars.filter(jar -> jar.getFileName().toString().matches(jarNames))
                    .forEach(jar -> classPath.add(jar.toString()));
        }
        Path output = Files.createTempFile(folder, "tool", ".log");
        ProcessBuilder command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Duser.home=" + folder,
                "-cp",
                String.join(File.pathSeparator, classPath));
        command.command().addAll(List.of(arguments));
        Process tool = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            tool.getOutputStream().close();
            int status = tool.waitFor();
            assertThat(status).as(Files.readString(output)).isZero();
            return Files.readString(output);
        } finally {
            tool.destroyForcibly();
        }
    }

    private static String sqlLine(Path driver, String url, String script) throws Exception {
        Path file = Files.writeString(Files.createTempFile(folder, "script", ".sql"), script);
        return runTool(
                "sqlline.*",
                driver,
                "sqlline.SqlLine",
                "-u",
                url,
                "-n",
                "admin",
                "-p",
                server.password(),
                "--outputformat=csv",
                "--run=" + file);
    }

    @Test
    void sqlLineBrowsesAndRollsBack() throws Exception {
        String output = sqlLine(THIN_JAR, server.url(), """
                !dbinfo
                !tables
                !columns sale
                !primarykeys sale
                !importedkeys sale
                !indexes sale
                !typeinfo
                !autocommit off
                DELETE FROM customer;
                !rollback
                SELECT name, sum(amount) FROM sale JOIN customer ON buyer = customer.id GROUP BY name;
                """);
        assertThat(output)
                .contains(
                        "Asterism JDBC Driver",
                        "'sale','TABLE','What was sold'",
                        "'sale','amount','3','DECIMAL','9'",
                        "'customer','id','asterism','public','sale','buyer'",
                        "'by_amount'",
                        "2 rows affected",
                        "'Ada','3.75'")
                .doesNotContain("Error", "Exception");
    }

    @ParameterizedTest
    @ValueSource(strings = {"protobuf", "json"})
    void avaticasDriverWritesAndReads(String form) throws Exception {
        try (Connection stock = server.connectStock(form)) {
            stock.setAutoCommit(false);
            try (PreparedStatement insert = stock.prepareStatement("INSERT INTO customer VALUES (?, ?)")) {
                for (int id = 3; id <= 500; id++) {
                    insert.setInt(1, id);
                    insert.setString(2, "number " + id);
                    insert.addBatch();
                }
                assertThat(insert.executeBatch()).hasSize(498).containsOnly(1);
            }
            assertThat(Sql.rows(stock, "SELECT * FROM customer")).hasSize(500).endsWith("500|number 500");
            Sql.assertFails("23505", () -> Sql.run(stock, "INSERT INTO customer VALUES (1, 'Again')"));
            stock.rollback();
            assertThat(Sql.value(stock, "SELECT count(*) FROM customer")).isEqualTo("2");
            assertThat(Sql.rows(stock.getMetaData().getColumns(null, "public", "sale", "%"), "COLUMN_NAME"))
                    .containsExactly("id", "amount", "buyer");
        }
    }

    @Test
    void schemaCrawlerShowsKeysAndRelations() throws Exception {
        String dump = runTool(
                "(schemacrawler|config|picocli).*",
                THIN_JAR,
                "schemacrawler.Main",
                "--url=" + server.url(),
                "--user=admin",
                "--password=" + server.password(),
                "--schemas=asterism.public",
                "--info-level=maximum",
                "--command=details");
        assertThat(dump.replaceAll(" +", " "))
                .contains(
                        "asterism.public.sale [table]",
                        "What was sold",
                        "auto-incremented",
                        "sale_pkey [primary key]",
                        "bought_by [foreign key, on update no action, on delete cascade]",
                        "buyer (0..many)--> asterism.public.customer.id",
                        "by_amount [non-unique index]",
                        "asterism.public.large_sale [view]");
    }

    @Test
    void springWorksThroughHikari() throws Exception {
        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {THIN_JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
                HikariDataSource pool = new HikariDataSource()) {
            Object source = loader.loadClass("dev.asterism.jdbc.AsterismDataSource")
                    .getConstructor()
                    .newInstance();
            source.getClass().getMethod("setUrl", String.class).invoke(source, server.url());
            pool.setDataSource((DataSource) source);
            pool.setMaximumPoolSize(2);
            JdbcTemplate jdbc = new JdbcTemplate(pool);
            jdbc.execute(
                    "CREATE TABLE note (id BIGINT GENERATED ALWAYS AS IDENTITY, body TEXT UNIQUE, written TIMESTAMP)");
            LocalDateTime written = LocalDateTime.parse("2024-03-10T02:30:00.123456");

            Number id = new SimpleJdbcInsert(jdbc)
                    .withTableName("note")
                    .usingGeneratedKeyColumns("id")
                    .executeAndReturnKey(Map.of("body", "first", "written", written));
            jdbc.batchUpdate(
                    "INSERT INTO note (body, written) VALUES (?, ?)",
                    List.of(new Object[] {"a", null}, new Object[] {"b", written}));
            assertThat(new NamedParameterJdbcTemplate(jdbc)
                            .query(
                                    "SELECT * FROM note WHERE id IN (:ids) ORDER BY id",
                                    Map.of("ids", List.of(id, 2)),
                                    new DataClassRowMapper<>(Note.class)))
                    .containsExactly(new Note(1, "first", written), new Note(2, "a", null));
            assertThatThrownBy(() -> jdbc.update("INSERT INTO note (body) VALUES (?)", "a"))
                    .isInstanceOf(DuplicateKeyException.class);
            assertThatThrownBy(() -> jdbc.execute("SELECT nothing")).isInstanceOf(BadSqlGrammarException.class);

            TransactionTemplate nested = new TransactionTemplate(new DataSourceTransactionManager(pool));
            nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
            nested.executeWithoutResult(outer -> {
                jdbc.update("DELETE FROM note WHERE body = 'a'");
                nested.executeWithoutResult(inner -> {
                    jdbc.update("DELETE FROM note");
                    inner.setRollbackOnly();
                });
            });
            nested.setReadOnly(true);
            assertThatThrownBy(() -> nested.executeWithoutResult(status -> jdbc.update("DELETE FROM note")))
                    .hasMessageContaining("read-only");
            assertThat(jdbc.update("UPDATE note SET body = upper(body)")).isEqualTo(2);
        }
    }
}
