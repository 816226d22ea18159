package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.execution.WritePlanner;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.schema.Access;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.privilege.Privilege;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.transaction.Transaction;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What names mean, what is said of those that mean nothing, and the ids behind them. */
class NamesTest {
    private static final String[] SHOP = {
        "CREATE TABLE shop (shop_id INTEGER PRIMARY KEY, name TEXT, town TEXT)",
        "CREATE TABLE sale (shop_id INTEGER REFERENCES shop ON DELETE CASCADE, name TEXT, units INTEGER)",
        "CREATE STAR SCHEMA flat ON sale (JOIN shop ON sale.shop_id = shop.shop_id)",
        "CREATE VIEW towns AS SELECT town FROM flat",
        "CREATE SCHEMA archive",
        "CREATE TABLE archive.refund (units INTEGER)"
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT * FROM sales                               | 42P01 | "sale"
            SELECT * FROM refund                              | 42P01 | "archive.refund"
            SELECT * FROM archiv.refund                       | 42P01 | "archive.refund"
            SELECT * FROM information_schema.colums           | 42P01 | "information_schema.columns"
            WITH totals AS (SELECT 1) SELECT * FROM total     | 42P01 | "totals"
            INSERT INTO shops VALUES (1)                      | 42P01 | "shop"
            DROP VIEW town                                    | 42P01 | "towns"
            DESCRIBE flatt                                    | 42P01 | "flat"
            SELECT sales.units FROM sale                      | 42P01 | "sale"
            SELECT shop.name FROM flat                        | 42P01 | "shop_name"
            SELECT unit FROM sale                             | 42703 | "units"
            SELECT (SELECT s.twon) FROM shop s                | 42703 | "town"
            SELECT name FROM flat                             | 42703 | "sale_name" or "shop_name"
            SELECT shop_town FROM flat                        | 42703 | "town"
            SELECT * FROM sale JOIN shop USING (shopid)       | 42703 | "shop_id"
            UPDATE sale SET unit = 1                          | 42703 | "units"
            CREATE INDEX i ON sale (unit)                     | 42703 | "units"
            CREATE STAR SCHEMA s ON sale (JOIN shop ON unit = shop.shop_id) | 42703 | "units"
            CREATE TABLE archiv.t (a INTEGER)                 | 3F000 | "archive"
            SELECT lenght(name) FROM sale                     | 42883 | "length"
            SELECT row_numbr() OVER ()                        | 42883 | "row_number"
            SELECT * FROM customer                            | 42P01 |
            SELECT x FROM sale                                | 42703 |
            SELECT abs(TRUE)                                  | 42883 |
            """)
    void suggestsTheNameThatWasProbablyMeant(String statement, String state, String meant) throws SQLException {
        try (Sql sql = Sql.open("mem:")) {
            sql.run(SHOP);
            String message = sql.fails(state, statement);
            if (meant == null) {
                assertThat(message).doesNotContain("did you mean");
            } else {
                assertThat(message).contains("(did you mean " + meant + "?)");
            }
        }
    }

    @Test
    void aViewKeepsItsIdThroughReplacementAndReopening() throws SQLException {
        run(SHOP);
        Map<String, Long> first = ids();
        run(
                "CREATE OR REPLACE VIEW towns AS SELECT town FROM shop",
                "COMMENT ON VIEW towns IS 'all'",
                "CREATE OR REPLACE STAR SCHEMA flat ON sale (LEFT JOIN shop ON sale.shop_id = shop.shop_id)");
        assertThat(ids()).isEqualTo(first);
        assertThat(first.values()).hasSize(5).doesNotHaveDuplicates().allMatch(id -> id > 0);

        run("DROP VIEW towns", "CREATE VIEW towns AS SELECT town FROM shop");
        assertThat(ids().get("towns")).isNotIn(first.values());
    }

    @Test
    void viewsOfAnEarlierReleaseGetIdsOnOpening() throws SQLException {
        run(SHOP);
        try (Store store = Store.open(folder, StoreOptions.defaults());
                Transaction transaction = store.begin()) {
            for (ViewDefinition view : transaction.snapshot().catalog().views()) {
                transaction.changeCatalog(catalog -> catalog.withView(view.withId(ViewDefinition.NO_ID)));
            }
            transaction.commit();
        }
        run("SELECT * FROM towns");
        Map<String, Long> given = ids();
        run("SELECT * FROM towns");

        assertThat(given.values()).doesNotHaveDuplicates().allMatch(id -> id > 0);
        assertThat(ids()).isEqualTo(given);
    }

    @Test
    void aPlanRecordsWhatItReadsAndWrites() throws SQLException {
        run(SHOP);
        Map<String, Long> ids = ids();
        Long sale = ids.get("sale");
        Long shop = ids.get("shop");
        Planner planner = new Planner();
        try (Store store = Store.open(folder, StoreOptions.defaults());
                Snapshot snapshot = store.snapshot()) {
            PlanningContext context = new PlanningContext(snapshot, "public", List.of(), true, true);
            WritePlanner writes = new WritePlanner(snapshot.catalog(), context.authority());
            Statement.Query query = (Statement.Query) planner.parse("SELECT 1 FROM towns, sale WHERE FALSE");
            Statement.Insert insert = (Statement.Insert) planner.parse("INSERT INTO sale SELECT shop_id FROM shop");
            Statement.Change delete = (Statement.Change) planner.parse("DELETE FROM shop");

            assertThat(relations(planner.plan(query, context).summary().access()))
                    .containsExactlyInAnyOrder(
                            List.of(Privilege.SELECT, ids.get("towns"), Authority.OWN),
                            List.of(Privilege.SELECT, sale, Authority.OWN),
                            List.of(Privilege.SELECT, ids.get("flat"), ids.get("towns")),
                            List.of(Privilege.SELECT, sale, ids.get("flat")),
                            List.of(Privilege.SELECT, shop, ids.get("flat")));
            assertThat(relations(
                            writes.of(planner.plan(insert, context)).summary().access()))
                    .containsExactlyInAnyOrder(
                            List.of(Privilege.SELECT, shop, Authority.OWN),
                            List.of(Privilege.INSERT, sale, Authority.OWN));
            assertThat(relations(planner.plan(delete, context).summary().access()))
                    .contains(List.of(Privilege.DELETE, shop, Authority.OWN));
        }
    }

    @Test
    void aSessionCannotNameTheTemporaryTablesOfAnother() throws SQLException {
        try (Sql one = Sql.open("mem:names");
                Sql other = Sql.open("mem:names")) {
            one.run("CREATE TEMPORARY TABLE t AS SELECT 1 AS a");
            String name = one.rows("SELECT table_schema FROM information_schema.tables WHERE table_name = 't'")
                            .get(0) + ".t";

            assertThat(one.rows("SELECT a FROM " + name)).containsExactly("1");
            other.fails("42P01", "SELECT a FROM " + name);
            other.fails("42P01", "DELETE FROM " + name);
            assertThat(other.fails("42P01", "SELECT a FROM t")).doesNotContain("pg_temp");
        }
    }

    private void run(String... statements) throws SQLException {
        try (Sql sql = Sql.open("file:" + folder)) {
            sql.run(statements);
        }
    }

    private Map<String, Long> ids() {
        Map<String, Long> ids = new HashMap<>();
        try (Store store = Store.open(folder, StoreOptions.defaults());
                Snapshot snapshot = store.snapshot()) {
            snapshot.catalog().tables().forEach(table -> ids.put(table.name(), table.id()));
            snapshot.catalog().views().forEach(view -> ids.put(view.name(), view.id()));
        }
        return ids;
    }

    private static Stream<List<Object>> relations(Access access) {
        return access.needs().stream()
                .filter(need -> need.object().kind() == Securable.Kind.TABLE)
                .map(need -> List.<Object>of(need.privilege(), need.object().id(), need.view()))
                .distinct();
    }
}
