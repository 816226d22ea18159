package dev.asterism.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.client.BatchTypes;
import dev.asterism.engine.client.Parameters;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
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
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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

            String shifted = sql + " + INTERVAL '1' YEAR";
            assertThat(plan(store, shifted.formatted(2010), true)).isSameAs(plan(store, shifted.formatted(2020), true));
        }
    }

    @Test
    void aLongStatementIsParsedAndPlannedOnce() {
        try (Store store = Store.inMemory(StoreOptions.defaults());
                Snapshot snapshot = store.snapshot()) {
            StatementCache statements = new StatementCache();
            PlanningContext context = new PlanningContext(snapshot, "public", List.of(), true, true);
            List<String> work = new ArrayList<>();
            for (int from = 10_000; from < 10_003; from++) {
                String sql = IntStream.range(from, from + 8000)
                        .mapToObj(String::valueOf)
                        .collect(Collectors.joining(", ", "SELECT a FROM (VALUES (1)) v (a) WHERE a IN (", ")"));
                Statement.Query query = (Statement.Query) statements.get(sql, text -> {
                    work.add("parse");
                    return planner.parse(text);
                });
                cache.get(query.syntax(), context, null, () -> {
                    work.add("plan");
                    return planner.plan(query, context);
                });
            }
            assertThat(work).containsExactly("parse", "plan");
        }
    }

    @Test
    void theRowsOfABatchGetOneTypeWhereThatChangesNothing() {
        Statement.Planned update =
                (Statement.Planned) planner.parse("UPDATE t SET a = ?, b = ?, c = ? / 2 WHERE d = ?");
        List<List<TypedValue>> rows = Stream.of(
                        List.<Object>of(1, 1, 1, 1),
                        List.<Object>of(2L, new BigDecimal("2.5"), 2L, new BigDecimal("2.25")))
                .map(row -> Parameters.of(row, ZoneOffset.UTC))
                .toList();
        BatchTypes.unify(rows, update.syntax().parameters());
        assertThat(rows.get(0))
                .extracting(TypedValue::type)
                .containsExactly(DataType.BIGINT, DataType.NUMERIC, DataType.INTEGER, DataType.decimal(18, 2));
        assertThat(rows.get(1))
                .extracting(TypedValue::type)
                .containsExactly(DataType.BIGINT, DataType.NUMERIC, DataType.BIGINT, DataType.decimal(18, 2));
    }
}
