package dev.asterism.compat.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.script.Rendering;
import dev.asterism.compat.script.Script;
import dev.asterism.compat.script.ScriptRunner;
import dev.asterism.compat.setup.Target;
import dev.asterism.engine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every later release must open each {@code archive/version-N}: a database with every type and stored feature that its format
 * added, copied while it was open after {@code version-N.sql}, so that the last statements are only in its log. None is ever made
 * again.
 */
class ArchivedDatabaseTest {
    private static final Path ARCHIVE = Path.of("src/test/resources/archive");

    @TempDir
    private Path folder;

    private void copyArchive(String version) throws IOException {
        try (Stream<Path> files = Files.list(ARCHIVE.resolve(version))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
    }

    @Test
    void itsViewsFollowRenamesAndItsIdentityColumnHasASequence() throws IOException, SQLException {
        copyArchive("version-1");
        String url = "jdbc:asterism:file:" + folder;
        List<String> queries = List.of("SELECT * FROM %s.by_town ORDER BY 1", "SELECT * FROM %s.sales ORDER BY 1");
        List<List<String>> before = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url)) {
            for (String query : queries) {
                before.add(Sql.rows(connection, query.formatted("retail")));
            }
            Sql.run(
                    connection,
                    "ALTER TABLE retail.sale RENAME TO ticket",
                    "ALTER TABLE retail.shop RENAME COLUMN shop_id TO id",
                    "ALTER TABLE retail.shop RENAME COLUMN town TO units",
                    "ALTER SCHEMA retail RENAME TO trade");
        }
        try (Connection connection = DriverManager.getConnection(url)) {
            for (int i = 0; i < queries.size(); i++) {
                assertThat(Sql.rows(connection, queries.get(i).formatted("trade")))
                        .isNotEmpty()
                        .isEqualTo(before.get(i));
            }
            assertThat(Sql.value(connection, "SELECT nextval(pg_get_serial_sequence('trade.shop', 'id'))"))
                    .isEqualTo("5");
        }
        assertThat(Database.check(folder).problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-1", "version-2"})
    void theArchiveIsSoundAndHoldsItsRowsAndRules(String version) throws IOException, SQLException {
        copyArchive(version);
        assertThat(Database.check(folder).problems()).isEmpty();
        checkAfter(version, List.of());
        assertThat(Database.check(folder).problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-1", "version-2"})
    void theSameStatementsMakeTheSameDatabaseToday(String version) throws SQLException {
        checkAfter(
                version, List.of(Script.resource("/archive/" + version + ".sql").split(";\\s*")));
    }

    private void checkAfter(String version, List<String> statements) throws SQLException {
        try (Connection attached = DriverManager.getConnection("jdbc:h2:mem:archived", "reader", "kept");
                Statement other = attached.createStatement();
                Connection connection = DriverManager.getConnection("jdbc:asterism:file:" + folder + "?time_zone=UTC");
                Statement statement = connection.createStatement()) {
            other.execute("CREATE TABLE customer AS SELECT 'Ada' AS name");
            for (String sql : statements) {
                statement.execute(sql);
            }
            Findings findings = new Findings(version);
            Script checks = Script.parse(version, Script.resource("/archive/" + version + ".slt"), engine -> false);
            new ScriptRunner(Target.of(connection), Rendering.EXACT, findings).run(checks.steps());
            findings.assertNoFailure();
        }
    }
}
