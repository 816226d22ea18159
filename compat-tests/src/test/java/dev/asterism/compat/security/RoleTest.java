package dev.asterism.compat.security;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.inBackground;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.jdbc.AsterismConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What each role may do. */
@Timeout(120)
class RoleTest {
    private static final List<String> WRITES = List.of(
            "INSERT INTO t VALUES (2)",
            "INSERT INTO t VALUES (3) RETURNING i",
            "WITH w AS (SELECT 4 AS i) INSERT INTO t SELECT i FROM w",
            "UPDATE t SET i = i + 10",
            "DELETE FROM t WHERE i = 12",
            "MERGE INTO t USING (SELECT 5 AS j) s ON i = j WHEN NOT MATCHED THEN INSERT VALUES (j)",
            "EXPLAIN ANALYZE DELETE FROM t",
            "COPY t FROM 'in.csv' (FORMAT csv, HEADER true)",
            "TRUNCATE t",
            "CREATE TABLE u AS SELECT * FROM t",
            "CREATE TEMPORARY TABLE scratch (i INT)",
            "CREATE VIEW v AS SELECT * FROM t",
            "CREATE INDEX ON t (i)",
            "CREATE SCHEMA s",
            "ALTER TABLE t ADD COLUMN j INT",
            "COMMENT ON TABLE t IS 'x'",
            "CHECKPOINT",
            "VACUUM",
            "DROP TABLE t CASCADE");

    private Path files;
    private GuardedServer guarded;
    private Connection admin;
    private Connection writer;
    private Connection reader;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException, SQLException {
        files = Files.createDirectory(folder.resolve("files"));
        Files.writeString(files.resolve("in.csv"), "i\n7\n");
        guarded = new GuardedServer(folder);
        guarded.database().restrictFiles(List.of(files));
        guarded.database().allowAttaching(List.of("jdbc:h2:mem:"));
        admin = guarded.connect("ada");
        writer = guarded.connect("will");
        reader = guarded.connect("rita");
        run(admin, "CREATE TABLE t (i INT)", "INSERT INTO t VALUES (1)");
    }

    @AfterEach
    void stop() throws SQLException {
        for (Connection connection : List.of(admin, writer, reader)) {
            connection.close();
        }
        guarded.close();
    }

    @Test
    void aReaderReadsAndAWriterWrites() throws SQLException {
        run(
                reader,
                "BEGIN",
                "SAVEPOINT s",
                "SELECT * FROM t",
                "EXPLAIN ANALYZE SELECT * FROM t",
                "EXPLAIN DELETE FROM t",
                "DESCRIBE t",
                "SHOW TABLES",
                "SET threads = 1",
                "COMMIT");
        for (String write : WRITES) {
            assertFails("42501", () -> run(reader, write)).as(write).hasMessageContaining("read-only");
            run(writer, write);
        }
    }

    @Test
    void aReaderCannotLiftItself() throws SQLException {
        reader.setReadOnly(false);
        run(
                reader,
                "RESET ALL",
                "SET SESSION CHARACTERISTICS AS TRANSACTION READ WRITE",
                "BEGIN READ WRITE",
                "SET TRANSACTION READ WRITE");
        for (String lift : List.of(
                "SET ROLE admin",
                "SET role = 'admin'",
                "SET user = 'ada'",
                "SET SESSION AUTHORIZATION ada",
                "SET temp_directory = '" + files + "'")) {
            assertThatThrownBy(() -> run(reader, lift)).as(lift).isInstanceOf(SQLException.class);
        }
        assertFails(
                "55P02",
                () -> GuardedServer.connect(
                        guarded.server().url() + "?role=admin", "rita", GuardedServer.passwordOf("rita")));
        assertFails("42501", () -> run(reader, "DELETE FROM t"));
        try (Statement batch = reader.createStatement()) {
            batch.addBatch("DELETE FROM t");
            assertFails("42501", batch::executeBatch);
        }
        assertThat(value(reader, "SELECT current_user, count(*) FROM t")).isEqualTo("rita|1");
    }

    @Test
    void aReaderUsesNoFiles() throws SQLException {
        run(writer, "COPY t TO 'in.parquet' (FORMAT parquet)");
        for (String use : List.of(
                "SELECT * FROM read_csv('in.csv')",
                "SELECT * FROM read_parquet('in.parquet')",
                "EXPLAIN SELECT * FROM read_csv('in.csv')",
                "COPY t TO 'out.csv' (FORMAT csv)")) {
            // The writer goes first, so that a cached plan would show.
            run(writer, use);
            assertFails("42501", () -> run(reader, use));
        }
        assertFails(
                        "42501",
                        () -> reader.unwrap(AsterismConnection.class)
                                .load("t", files.resolve("in.csv"), Map.of(), bytes -> {}))
                .hasMessageContaining("may not load files");
    }

    @Test
    void onlyAnAdminBacksUp() throws SQLException {
        assertFails("42501", () -> run(writer, "BACKUP TO 'copy'")).hasMessageContaining("admin");
        assertThat(files.resolve("copy")).doesNotExist();
        run(admin, "BACKUP TO 'copy'");
    }

    @Test
    void onlyAnAdminAttaches() throws SQLException {
        for (String statement : List.of("ATTACH 'jdbc:h2:mem:roles' AS other", "DETACH other")) {
            assertFails("42501", () -> run(reader, statement));
            assertFails("42501", () -> run(writer, statement)).hasMessageContaining("admin");
            run(admin, statement);
        }
    }

    @Test
    void onlyAnAdminSeesAndKillsOtherUsersWork() throws Exception {
        Future<?> endless = inBackground(() -> assertFails("57014", () -> run(writer, Sql.ENDLESS)));
        String find = "SELECT query_id FROM information_schema.running_queries WHERE user_name = 'will'";
        await(() -> !rows(admin, find).isEmpty());
        String query = value(admin, find);
        String session = value(admin, "SELECT session_id FROM information_schema.sessions WHERE user_name = 'will'");
        try {
            for (String view : List.of("sessions", "running_queries", "recent_queries")) {
                assertThat(rows(reader, "SELECT DISTINCT user_name FROM information_schema." + view))
                        .as(view)
                        .containsExactly("rita");
            }
            assertFails("42501", () -> run(reader, "KILL QUERY " + query));
            assertFails("42501", () -> run(reader, "KILL SESSION " + session));
        } finally {
            try (Connection second = guarded.connect("will")) {
                run(second, "KILL QUERY " + query);
            }
        }
        endless.get();
        run(admin, "KILL SESSION " + session);
        assertFails("57P01", () -> run(writer, "SELECT 1"));
    }
}
