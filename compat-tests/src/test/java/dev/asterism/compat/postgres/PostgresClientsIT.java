package dev.asterism.compat.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.ScratchDatabase;
import dev.asterism.compat.server.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs real clients against a server process and against PostgreSQL. Each reflects a star schema, reads every type, writes and
 * meets an error, and must print the same for both. {@code bin/install-clients} makes the folder that the property names.
 */
@Tag("clients")
@Timeout(120)
@EnabledIfSystemProperty(named = "clients.folder", matches = ".+")
class PostgresClientsIT {
    private static final Path SCRIPTS = ServerProcess.ROOT
            .resolve("compat-tests/src/test/resources/postgres")
            .toAbsolutePath();

    @TempDir
    static Path folder;

    private static ServerProcess server;

    /** Uses a database, and tells what it saw. */
    private interface Client {
        String run(Address address) throws Exception;
    }

    @BeforeAll
    static void start() throws Exception {
        server = new ServerProcess(folder, 0, "256m");
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Test
    void psql() throws Exception {
        compare(
                "23503",
                address -> run(
                        address,
                        "psql",
                        "--no-psqlrc",
                        "--file",
                        SCRIPTS.resolve("psql.sql").toString()));
    }

    @Test
    void pgjdbc() throws Exception {
        compare("23505", PgjdbcClient::run);
    }

    @ParameterizedTest
    @CsvSource({
        "psycopg2_client.py, 23502",
        "psycopg3_client.py, 23505",
        "sqlalchemy_client.py, 23503",
        "odbc_client.py, 23505"
    })
    void python(String script, String state) throws Exception {
        compare(
                state,
                address -> run(
                        address,
                        installed("conda/bin/python"),
                        SCRIPTS.resolve(script).toString()));
    }

    @Test
    void node() throws Exception {
        compare(
                "23505",
                address -> run(
                        address,
                        installed("conda/bin/node"),
                        SCRIPTS.resolve("node_client.js").toString()));
    }

    private static String installed(String path) {
        return Path.of(System.getProperty("clients.folder"), path)
                .toAbsolutePath()
                .toString();
    }

    private static void compare(String stateOfItsError, Client client) throws Exception {
        try (ScratchDatabase scratch = new ScratchDatabase();
                Connection owner = DriverManager.getConnection(server.url())) {
            Address theirs = Address.of(scratch);
            Address ours = new Address(server.port(), "asterism", theirs.user(), server.password());
            Sql.run(owner, "CREATE USER %s SUPERUSER PASSWORD '%s'".formatted(ours.user(), ours.password()));
            try {
                Future<String> expected = Sql.inBackground(() -> transcript(client, theirs));
                assertThat(transcript(client, ours)).isEqualTo(expected.get()).contains(stateOfItsError, "a0eebc99");
            } finally {
                Sql.run(owner, "DROP OWNED BY " + ours.user() + " CASCADE", "DROP USER " + ours.user());
            }
        }
    }

    private static String transcript(Client client, Address address) throws Exception {
        try (Connection connection = address.connect()) {
            Sql.run(connection, Files.readString(SCRIPTS.resolve("star.sql")));
        }
        return client.run(address).replace("A0EEBC99", "a0eebc99");
    }

    private static String run(Address address, String... command) throws Exception {
        Path home = Files.createTempDirectory(folder, "client");
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment()
                .putAll(Map.of(
                        "PGHOST", "127.0.0.1",
                        "PGPORT", Integer.toString(address.port()),
                        "PGDATABASE", address.database(),
                        "PGUSER", address.user(),
                        "PGPASSWORD", address.password(),
                        "PGOPTIONS", "-c TimeZone=Europe/Paris",
                        "LC_ALL", "C.UTF-8",
                        "HOME", home.toString(),
                        "NODE_PATH", installed("node/node_modules")));
        Path log = home.resolve("output");
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            process.getOutputStream().close();
            int status = process.waitFor();
            assertThat(status)
                    .as("%s on %s: %s", command[command.length - 1], address.database(), Files.readString(log))
                    .isZero();
            return Files.readString(log);
        } finally {
            process.destroyForcibly();
        }
    }
}
