package dev.asterism.frameworks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.junit.jupiter.api.Test;

class FlywayTest extends EmbeddedAndServed {
    private FluentConfiguration shop() {
        return Flyway.configure().dataSource(url, null, null).locations("flyway/shop");
    }

    @Test
    void migratesTwiceAndThenReadsAndWrites() throws SQLException {
        assertThat(shop().load().migrate().migrationsExecuted).isEqualTo(3);
        assertThat(shop().load().migrate().migrationsExecuted).isZero();
        assertThat(shop().load().validateWithResult().validationSuccessful).isTrue();
        run("INSERT INTO sale VALUES (1, 21)");
        assertThat(column("SELECT name FROM product ORDER BY id")).containsExactly("a;b", "it's;", " $$; ");
        assertThat(column("SELECT units || ' ' || band(units) FROM doubled")).containsExactly("42 many");
    }

    @Test
    void aFailedMigrationLeavesNothing() throws SQLException {
        Flyway flyway = shop().locations("flyway/shop", "flyway/broken").load();
        assertThatThrownBy(flyway::migrate).hasMessageContaining("22012");
        assertThat(column("SELECT version FROM flyway_schema_history")).containsExactly("1", "2");
        assertThat(column("SELECT table_name FROM information_schema.tables")).doesNotContain("half");
    }

    @Test
    void cleansEveryKindOfObjectFromItsOwnSchema() throws SQLException {
        run("CREATE SCHEMA \"odd \"\"one\"; CREATE TABLE sale (kept INTEGER)");
        Flyway flyway = shop().schemas("odd \"one").cleanDisabled(false).load();
        assertThat(flyway.migrate().migrationsExecuted).isEqualTo(3);
        flyway.clean();
        run("DROP SCHEMA \"odd \"\"one\"");
        assertThat(column("SELECT count(kept) FROM sale")).containsExactly("0");
    }

    @Test
    void aSchemaInUseNeedsABaseline() throws SQLException {
        run("CREATE TABLE older (a INTEGER)");
        assertThatThrownBy(shop().load()::migrate).hasMessageContaining("non-empty schema");
        shop().baselineOnMigrate(true).baselineVersion("0").load().migrate();
        assertThat(column("SELECT type FROM flyway_schema_history ORDER BY installed_rank"))
                .containsExactly("BASELINE", "SQL", "SQL", "SQL");
    }

    @Test
    void programsThatStartTogetherApplyEachMigrationOnce() throws SQLException {
        Flyway first = shop().schemas("fresh").load();
        Flyway second = shop().schemas("fresh").load();
        CompletableFuture<Integer> other = CompletableFuture.supplyAsync(() -> first.migrate().migrationsExecuted);
        assertThat(second.migrate().migrationsExecuted + other.join()).isEqualTo(3);
        assertThat(column("SELECT count(*) FROM fresh.product")).containsExactly("3");
    }
}
