package dev.asterism.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import liquibase.Scope;
import liquibase.command.CommandScope;
import liquibase.database.Database;
import liquibase.database.DatabaseFactory;
import liquibase.database.jvm.JdbcConnection;
import liquibase.lockservice.LockService;
import liquibase.lockservice.LockServiceFactory;
import liquibase.resource.DirectoryResourceAccessor;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiquibaseTest extends EmbeddedAndServed {
    private static final String CHANGES = "liquibase/changelog.yaml";

    @BeforeAll
    static void sendNoAnalytics() {
        System.setProperty("liquibase.analytics.enabled", "false");
    }

    private CommandScope command(String name) throws Exception {
        return new CommandScope(name).addArgumentValue("url", url).setOutput(OutputStream.nullOutputStream());
    }

    private void update() throws Exception {
        command("update").addArgumentValue("changelogFile", CHANGES).execute();
    }

    @Test
    void updatesTwiceAndRollsBack() throws Exception {
        update();
        update();
        assertThat(column("SELECT id FROM databasechangelog ORDER BY orderexecuted"))
                .containsExactly("tables", "rows", "view");
        assertThat(column("SELECT name FROM country ORDER BY code")).containsExactly("Germany", "France", "Italy");
        run("INSERT INTO person (country, photo) VALUES ('it', X'00ff')");
        assertThat(column("SELECT name FROM italians")).containsExactly("Ada", "nobody");

        command("rollbackCount")
                .addArgumentValue("changelogFile", CHANGES)
                .addArgumentValue("count", 1)
                .execute();
        assertThat(
                        column(
                                "SELECT column_name FROM information_schema.columns WHERE table_name IN ('person', 'italians')"))
                .hasSize(18)
                .doesNotContain("born", "birthday");
    }

    @Test
    void aGeneratedChangelogMakesTheSameSchema(@TempDir Path folder) throws Exception {
        String columns = """
                SELECT concat_ws(' ', table_name, column_name, data_type, character_maximum_length, numeric_scale, is_nullable, is_identity)
                FROM information_schema.columns WHERE table_schema = 'public' ORDER BY table_name, ordinal_position""";
        String keys = "SELECT constraint_name FROM information_schema.table_constraints ORDER BY 1";
        update();
        List<String> madeColumns = column(columns);
        List<String> madeKeys = column(keys);
        command("generateChangelog")
                .addArgumentValue(
                        "changelogFile", folder.resolve("generated.yaml").toString())
                .execute();
        command("dropAll").execute();
        assertThat(column(columns)).isEmpty();

        Scope.child(
                Scope.Attr.resourceAccessor,
                new DirectoryResourceAccessor(folder),
                () -> command("update")
                        .addArgumentValue("changelogFile", "generated.yaml")
                        .execute());
        assertThat(column(columns)).isEqualTo(madeColumns);
        assertThat(column(keys)).isEqualTo(madeKeys);
        assertThat(column("SELECT nextval('ticket') FROM generate_series(1, 2)"))
                .containsExactly("10", "15");
    }

    @Test
    void theLoserOfARaceForTheLockWaits() throws Exception {
        try (Database database = DatabaseFactory.getInstance()
                .findCorrectDatabaseImplementation(new JdbcConnection(DriverManager.getConnection(url)))) {
            LockService lock = LockServiceFactory.getInstance().getLockService(database);
            lock.init();
            // The claim makes Liquibase's commit fail, as another program's earlier commit would.
            connection.setAutoCommit(false);
            assertThat(column("SELECT id FROM databasechangeloglock FOR UPDATE"))
                    .hasSize(1);
            assertThat(lock.acquireLock()).isFalse();
            connection.rollback();
            assertThat(lock.acquireLock()).isTrue();
        }
    }
}
