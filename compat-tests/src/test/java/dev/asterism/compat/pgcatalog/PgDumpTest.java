package dev.asterism.compat.pgcatalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.ScratchDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** A real {@code pg_dump} of an Asterism database restores, unedited, into PostgreSQL and into Asterism. */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class PgDumpTest {
    private static final String OF_USERS = "relnamespace IN ('public'::regnamespace, 'sales'::regnamespace)";
    private static final List<String> DEFINITIONS = List.of(
            "SELECT conrelid::regclass::text, conname, contype, conkey, CASE WHEN contype <> 'c' THEN pg_get_constraintdef(k.oid) END FROM pg_constraint k JOIN pg_class c ON c.oid = conrelid WHERE "
                    + OF_USERS,
            "SELECT relname, indrelid::regclass, indkey, indisunique, indpred IS NULL FROM pg_index JOIN pg_class c ON c.oid = indexrelid WHERE "
                    + OF_USERS,
            "SELECT relname, attname, format_type(atttypid, atttypmod), attnotnull, atthasdef, attidentity, attacl IS NULL, col_description(c.oid, attnum) FROM pg_attribute JOIN pg_class c ON c.oid = attrelid WHERE attnum > 0 AND relkind = 'r' AND "
                    + OF_USERS,
            "SELECT sequencename, start_value, increment_by, last_value FROM pg_sequences",
            "SELECT tablename, policyname, cmd FROM pg_policies");

    @TempDir
    Path folder;

    @Test
    void restoresWithEqualRowsAndKeys() throws Exception {
        try (LocalServer source = LocalServer.start();
                LocalServer copy = LocalServer.start();
                ScratchDatabase postgresql = new ScratchDatabase();
                Connection writer = source.connect();
                Connection original = Model.throughPgjdbc(source);
                Connection restored = Model.throughPgjdbc(copy)) {
            Model.run(writer, "model.sql");
            Model.run(writer, "ours.sql");
            String script = folder.resolve("dump.sql").toString();
            String archive = folder.resolve("dump.archive").toString();

            // PostgreSQL has no role "admin" to give the tables to.
            run("pg_dump", "--format=custom", "--file", archive, Model.uri(source));
            run("pg_restore", "--no-owner", "--exit-on-error", "--dbname", postgresql.uri(), archive);
            assertEqual(original, postgresql.connection());

            run("pg_dump", "--file", script, Model.uri(source));
            run("psql", "-Xq", "--set=ON_ERROR_STOP=on", "--file", script, Model.uri(copy));
            assertEqual(original, restored);
        }
    }

    private static void assertEqual(Connection original, Connection restored) throws SQLException {
        List<String> queries = new ArrayList<>(Sql.rows(
                original,
                "SELECT 'SELECT to_jsonb(r) FROM ' || oid::regclass || ' r' FROM pg_class WHERE relkind IN ('r', 'v', 'm') AND "
                        + OF_USERS));
        assertThat(queries).hasSize(10);
        queries.addAll(DEFINITIONS);
        Sql.run(original, "SET TIME ZONE 'UTC'");
        Sql.run(restored, "SET TIME ZONE 'UTC'");
        SoftAssertions softly = new SoftAssertions();
        for (String query : queries) {
            softly.assertThat(Sql.rows(restored, query))
                    .as(query)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(Sql.rows(original, query));
        }
        softly.assertAll();
    }

    private static void run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
