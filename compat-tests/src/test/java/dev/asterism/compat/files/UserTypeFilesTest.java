package dev.asterism.compat.files;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON, enums, domains and intervals go to files and come back. */
class UserTypeFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {"csv", "text", "parquet"})
    void valuesComeBackAsTheyWere(String format, @TempDir Path folder) throws SQLException {
        String file = "'%s' (FORMAT %s)".formatted(folder.resolve("rows"), format);
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(
                    connection,
                    "CREATE TYPE answer AS ENUM ('yes', 'NULL', 'no, \"never\"')",
                    "CREATE DOMAIN small AS INTEGER DEFAULT 7 CHECK (VALUE < 10)",
                    "CREATE TABLE t (n small, j JSON, b JSONB, a answer, i INTERVAL)",
                    """
                    INSERT INTO t VALUES (1, E'{"a":\\n 1e2}', '{"a": "x\\\\y"}', 'no, "never"', '-1 mon 2 days 00:00:00.000001'),
                        (2, 'null', 'null', 'NULL', '0'), (3, NULL, NULL, NULL, NULL), (4, '"é"', '[1.50]', 'yes', '25 hours')""",
                    "CREATE TABLE back (LIKE t)",
                    "COPY t TO " + file,
                    "COPY back FROM " + file);
            String all = "SELECT *, j IS NULL, b IS NULL FROM %s ORDER BY n";
            assertThat(rows(connection, all.formatted("back"))).isEqualTo(rows(connection, all.formatted("t")));

            run(connection, "COPY (SELECT n + 10 AS n, j, b, a, i FROM t) TO " + file);
            assertFails("23514", () -> run(connection, "COPY back FROM " + file));

            run(connection, "COPY (SELECT a, b FROM t) TO " + file, "TRUNCATE back", "COPY back (a, b) FROM " + file);
            assertThat(rows(connection, "SELECT DISTINCT n FROM back")).containsExactly("7");
        }
    }
}
