package dev.asterism.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PlanCacheTest {
    private final Planner planner = new Planner();
    private final PlanCache<PlannedQuery> cache =
            new PlanCache<>(PlannedQuery::plan, PlannedQuery::summary, PlannedQuery::rollups);

    private PlannedQuery plan(Store store, String sql, boolean starRewrite) {
        Statement.Query query = (Statement.Query) planner.parse(sql);
        try (Snapshot snapshot = store.snapshot()) {
            PlanningContext context = new PlanningContext(snapshot, "public", List.of(), starRewrite, true);
            return cache.get(query.syntax(), context, null, () -> planner.plan(query, context));
        }
    }

    private static void commit(Store store, Consumer<Transaction> work) {
        try (Transaction transaction = store.begin()) {
            work.accept(transaction);
            transaction.commit();
        }
    }

    private static void insert(Store store, long table, int rows) {
        commit(store, transaction -> {
            try (TableChange change = transaction.change(table)) {
                change.insert(
                        Batch.of(rows, LongVector.of(LongStream.range(0, rows).toArray())));
                change.finish();
            }
        });
    }

    @Test
    void aPlanLastsUntilItsCatalogSettingsOrTableSizesChange() {
        try (Store store = Store.inMemory(StoreOptions.defaults())) {
            List<ColumnDefinition> columns = List.of(new ColumnDefinition(0, "a", DataType.INTEGER, true, null, null));
            TableDefinition table = new TableDefinition(
                    store.newTableId(), "public", "t", columns, List.of(), List.of(), List.of(), null);
            commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withTable(table)));
            String sql = "SELECT a FROM t WHERE a = 1";
            PlannedQuery first = plan(store, sql, true);

            insert(store, table.id(), 10);
            assertThat(plan(store, "SELECT a FROM t WHERE a = 2", true)).isSameAs(first);
            assertThat(plan(store, "SELECT a FROM t WHERE a = 2.5", true)).isNotSameAs(first);
            assertThat(plan(store, sql, false)).isNotSameAs(first);

            insert(store, table.id(), 1000);
            PlannedQuery afterGrowth = plan(store, sql, true);
            assertThat(afterGrowth).isNotSameAs(first);

            commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withSchema("other")));
            assertThat(plan(store, sql, true)).isNotSameAs(afterGrowth);
        }
    }

    @Test
    void valuesThatSelectFarMoreOrFewerRowsHavePlansOfTheirOwn() {
        try (Store store = Store.inMemory(StoreOptions.defaults())) {
            List<ColumnDefinition> columns = List.of(new ColumnDefinition(0, "day", DataType.DATE, true, null, null));
            TableDefinition table = new TableDefinition(
                    store.newTableId(), "public", "t", columns, List.of(), List.of(), List.of(), null);
            commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withTable(table)));
            insert(store, table.id(), 20_000);
            String sql = "SELECT day FROM t WHERE day < DATE '%d-01-01'";

            PlannedQuery few = plan(store, sql.formatted(1971), true);
            PlannedQuery many = plan(store, sql.formatted(2020), true);
            assertThat(many).isNotSameAs(few);
            assertThat(plan(store, sql.formatted(1972), true)).isSameAs(few);
            assertThat(plan(store, sql.formatted(2010), true)).isSameAs(many);
        }
    }
}
