package dev.asterism.compat.memory;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.engine.Database;
import dev.asterism.engine.ResourceUsage;
import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream that is loaded waits in the database's temporary space. */
@Timeout(120)
@ParameterizedClass
@ValueSource(booleans = {false, true})
class UploadsTest {
    private static final int MEGABYTE = 1 << 20;

    @Parameter
    boolean remote;

    @TempDir
    Path folder;

    private Path temp;
    private LocalServer server;
    private Connection connection;

    @BeforeEach
    void open() throws SQLException, IOException {
        temp = folder.resolve("temp");
        Database database = Database.inMemory(Map.of("temp_directory", temp.toString(), "temp_limit", "3m"));
        server = new LocalServer(database, DatabaseServer.start(database, ServerOptions.loopback(0)));
        connection = remote
                ? server.connect()
                : DriverManager.getConnection("jdbc:asterism:mem:?temp_limit=3m&temp_directory=" + temp);
        run(connection, "CREATE TABLE t (n BIGINT)");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        server.close();
    }

    /** What has no name cannot outlive a kill. */
    @Test
    void anUploadIsCountedAndHasNoName() throws SQLException, IOException {
        long before = ResourceUsage.inThisJvm().temporaryBytes();
        List<Long> counted = new ArrayList<>();
        long rows = load("1234567\n".repeat(MEGABYTE / 4), Map.of(), bytes -> {
            counted.add(ResourceUsage.inThisJvm().temporaryBytes() - before);
            assertThat(temp).isEmptyDirectory();
        });
        assertThat(rows).isEqualTo(MEGABYTE / 4);
        assertThat(counted).contains(1L * MEGABYTE, 2L * MEGABYTE);
        assertThat(Files.getPosixFilePermissions(temp)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void anUploadPastTheLimitFailsAndGivesItsRoomBack() throws SQLException {
        assertFails("53100", () -> load("1234567\n".repeat(MEGABYTE / 2), Map.of(), bytes -> {}))
                .hasMessageContaining("temp_limit");
        assertThat(load("1234567\n".repeat(MEGABYTE / 4), Map.of(), bytes -> {}))
                .isEqualTo(MEGABYTE / 4);
    }

    @Test
    void manyRejectsComeBackWhole() throws SQLException, IOException {
        Path rejects = folder.resolve("rejects.csv");
        Map<String, String> options = Map.of("rejects", rejects.toString(), "header", "false");
        assertThat(load(("1\n" + "x".repeat(300) + "\n").repeat(3000), options, bytes -> {}))
                .isEqualTo(3000);
        assertThat(Files.size(rejects)).isGreaterThan(MEGABYTE);
        assertThat(Files.readAllLines(rejects)).hasSize(3001);
    }

    private long load(String text, Map<String, String> options, LongConsumer bytesCopied) throws SQLException {
        InputStream content = new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
        return connection
                .unwrap(AsterismConnection.class)
                .load("t", content, "stream", options, bytesCopied)
                .rows();
    }
}
