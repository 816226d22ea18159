package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.oracle.ScratchDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Restores what a real {@code pg_dump} writes, unedited, and compares every table, view and sequence with the original. */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class DumpTest {
    private static final String RELATIONS =
            "SELECT format('%I.%I', nspname, relname) FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace"
                    + " WHERE relkind IN ('r', 'v', 'm') AND nspname NOT IN ('pg_catalog', 'information_schema')";

    /** Each depends on a sequence, a default, a key's action or a function having been restored. */
    private static final String CHANGES = """
            INSERT INTO customer (code, name, since, seen, token) VALUES (3, 'Cy', NULL, NULL, NULL);
            INSERT INTO "Back Office"."order" (customer, day, price, units) VALUES (4, '2024-03-01', 1, 2);
            UPDATE customer SET id = 30 WHERE id = 3;
            INSERT INTO scalars (id, big) VALUES (5, nextval('unused'));
            REFRESH MATERIALIZED VIEW totals;
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "false, --format=plain",
        "true, --quote-all-identifiers",
        "true, --column-inserts",
        "false, --clean --if-exists --encoding=UTF8"
    })
    void restoresWithEqualRows(boolean remote, String options) throws Exception {
        try (ScratchDatabase source = new ScratchDatabase();
                LocalServer server = LocalServer.start()) {
            psql(
                    source,
                    "--file",
                    Path.of(DumpTest.class.getResource("/dump/source.sql").toURI())
                            .toString());
            Path dump = Files.writeString(
                    folder.resolve("dump.sql"),
                    output(Stream.concat(Stream.of("pg_dump", source.uri()), Stream.of(options.split(" ")))));
            String url = (remote ? server.server().url() : "jdbc:asterism:file:" + folder.resolve("data"))
                    + "?time_zone=UTC";

            asterism("sql", url, "-f", dump.toString()).succeeded();
            assertEqualRows(source, url, "text");

            psql(source, "--command", CHANGES);
            asterism("sql", url, "-c", CHANGES).succeeded();
            assertEqualRows(source, url, "csv");
            Map.of(
                            "INSERT INTO customer (code, name) VALUES (1, 'Twin')", "23505",
                            "INSERT INTO customer (code, name, \"Home Town\") VALUES (9, 'Di', 'York')", "23514",
                            "INSERT INTO scalars (id, made) VALUES (9, 1800)", "23514",
                            "DELETE FROM customer WHERE id = 2", "23503")
                    .forEach((sql, state) -> Exit.assertOneLine(1, state, asterism("sql", url, "-c", sql)));
        }
    }

    private void assertEqualRows(ScratchDatabase source, String url, String format)
            throws IOException, InterruptedException {
        List<String> relations = psql(source, "--command", RELATIONS).lines().toList();
        assertThat(relations).hasSizeGreaterThan(10);
        SoftAssertions softly = new SoftAssertions();
        for (String relation : relations) {
            String copy = "COPY (SELECT * FROM " + relation + ") TO STDOUT (HEADER, FORMAT " + format + ")";
            softly.assertThat(asterism("sql", url, "-c", copy).succeeded().lines())
                    .as(relation)
                    .containsExactlyInAnyOrderElementsOf(
                            psql(source, "--command", copy).lines().toList());
        }
        softly.assertAll();
    }

    private static String psql(ScratchDatabase database, String option, String value)
            throws IOException, InterruptedException {
        return output(Stream.of("psql", database.uri(), "-XqAt", "--set=ON_ERROR_STOP=on", option, value));
    }

    private static String output(Stream<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command.toList()).redirectErrorStream(true);
        builder.environment().putAll(Map.of("PGTZ", "UTC", "PGCLIENTENCODING", "UTF8"));
        Process process = builder.start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(text).isZero();
        return text;
    }
}
