package dev.asterism.compat.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamedSnapshotTest {
    @Test
    void snapshotsAreMadeListedAndDropped(@TempDir Path folder) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:file:" + folder);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE snapshot AS SELECT 1 AS snapshot");
            statement.execute("CREATE SNAPSHOT Nightly");
            statement.execute("CREATE SNAPSHOT IF NOT EXISTS nightly");
            assertFails("42710", statement, "CREATE SNAPSHOT NIGHTLY");
            assertFails("22023", statement, "CREATE SNAPSHOT " + "é".repeat(32));
            try (ResultSet listed =
                    statement.executeQuery("SELECT string_agg(snapshot_name, ',') FROM information_schema.snapshots"
                            + " WHERE bytes > 0 AND created BETWEEN now() - INTERVAL '1' HOUR AND now()")) {
                listed.next();
                assertThat(listed.getString(1)).isEqualTo("Nightly");
            }

            statement.execute("BEGIN READ ONLY");
            assertFails("25006", statement, "DROP SNAPSHOT nightly");
            statement.execute("ROLLBACK");
            statement.execute("DROP SNAPSHOT nightly");
            statement.execute("DROP SNAPSHOT IF EXISTS nightly");
            assertFails("42704", statement, "DROP SNAPSHOT nightly");
        }
    }

    @Test
    void aDatabaseInMemoryHasNone() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:");
                Statement statement = connection.createStatement()) {
            assertFails("0A000", statement, "CREATE SNAPSHOT s");
        }
    }

    private static void assertFails(String state, Statement statement, String sql) {
        assertThatThrownBy(() -> statement.execute(sql))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        failure -> assertThat(failure.getSQLState()).isEqualTo(state));
    }
}
