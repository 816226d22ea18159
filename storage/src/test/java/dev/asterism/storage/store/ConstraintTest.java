package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.alter;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.find;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.referring;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.table;
import static dev.asterism.storage.store.Tables.truncate;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.ForeignKeyDefinition.Action;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConstraintTest {
    private final SimulatedDisk disk = new SimulatedDisk();
    private final Store store = Store.open(disk, TINY);

    @AfterEach
    void theDatabaseIsSound() {
        store.close();
        assertSound(disk);
    }

    private long child(String name, long parent, Action action, boolean indexed, List<List<Object>> rows) {
        TableDefinition table = referring(pairs(store.newTableId(), name), 1, parent, action);
        long id = createTable(store, indexed ? keyed(table, KeyDefinition.Kind.INDEX, 1, 0) : table);
        commit(store, transaction -> insert(transaction, id, rows));
        return id;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 60})
    void aFailedStatementLeavesNothingAndTheTransactionGoesOn(int goodRows) {
        long table = createPairs(store, "t", 30);
        List<String> files = disk.list();
        commit(store, transaction -> {
            for (List<Object> bad : List.of(row(5, 0), row(100, 0), row(null, 0))) {
                List<List<Object>> rows = new ArrayList<>(range(100, 100 + goodRows));
                rows.add(bad);
                assertFails(
                        bad.get(0) == null ? SqlState.NOT_NULL_VIOLATION : SqlState.UNIQUE_VIOLATION,
                        bad.get(0) == null ? "\"c0\"" : "(c0)=(" + bad.get(0) + ")",
                        () -> insert(transaction, table, rows));
            }
            insert(transaction, table, range(30, 31));
        });
        assertThat(disk.list()).isEqualTo(files);
        assertThat(rows(store, table)).isEqualTo(range(0, 31));
    }

    @Test
    void aLoadInKeyOrderMayNotRepeatAKeyAnywhere() {
        TableDefinition definition = table(store.newTableId(), "t", DataType.BIGINT, DataType.VARCHAR);
        long table = createTable(store, keyed(definition, KeyDefinition.Kind.PRIMARY_KEY, 0, 1));
        List<List<Object>> distinct = IntStream.range(0, 30)
                .mapToObj(i -> row(i / 3, "line " + i % 3))
                .toList();
        // Inside a block, between blocks and between extents.
        for (int repeated = 0; repeated < distinct.size(); repeated++) {
            List<List<Object>> rows = new ArrayList<>(distinct);
            rows.add(repeated, rows.get(repeated));
            assertFails(
                    SqlState.UNIQUE_VIOLATION,
                    "line " + repeated % 3,
                    () -> commit(store, transaction -> insert(transaction, table, rows)));
        }
        commit(store, transaction -> insert(transaction, table, distinct));
    }

    @Test
    void keysAreCheckedAtTheEndOfTheStatement() {
        long table = createPairs(store, "t", 30);
        commit(store, transaction -> update(transaction, table, row -> true, row -> row(key(row) + 1, key(row) + 1)));
        assertThat(rows(store, table)).isEqualTo(range(1, 31));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 30})
    void aKeyWithANullEqualsNoOther(int copies) {
        TableDefinition definition = table(store.newTableId(), "t", DataType.BIGINT, DataType.BIGINT);
        long table = createTable(store, keyed(definition, KeyDefinition.Kind.UNIQUE, 0, 1));
        for (List<Object> row : List.of(row(null, 1), row(1, null), row(null, null))) {
            commit(store, transaction -> insert(transaction, table, Collections.nCopies(copies, row)));
        }
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(find(
                            snapshot,
                            table,
                            snapshot.catalog().table(table).keys().get(0),
                            row(1)))
                    .hasSize(copies);
        }
    }

    @Test
    void newConstraintsAreCheckedAgainstLiveRows() {
        long parent = createPairs(store, "parent", 9);
        long table = createPairs(store, "t", 9);
        commit(store, transaction -> {
            insert(transaction, table, List.of(row(20, 3), row(21, null), row(22, 77)));
            UnaryOperator<TableDefinition> unique = old -> keyed(old, KeyDefinition.Kind.UNIQUE_INDEX, 1);
            UnaryOperator<TableDefinition> required =
                    old -> old.withColumns(List.of(old.column(0), old.column(1).withNullable(false)));
            UnaryOperator<TableDefinition> referring = old -> referring(old, 1, parent, Action.RESTRICT);
            assertFails(SqlState.UNIQUE_VIOLATION, "(c1)=(3)", () -> alter(transaction, table, unique));
            assertFails(SqlState.NOT_NULL_VIOLATION, "c1", () -> alter(transaction, table, required));
            assertFails(SqlState.FOREIGN_KEY_VIOLATION, "(c1)=(77)", () -> alter(transaction, table, referring));
            delete(transaction, table, row -> key(row) >= 20);
            List.of(unique, required, referring).forEach(change -> alter(transaction, table, change));
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void foreignKeysHoldInBothDirections(boolean indexed) {
        long parent = createPairs(store, "parent", 30);
        long child = child("child", parent, Action.RESTRICT, indexed, range(0, 10));
        commit(store, transaction -> {
            SqlState broken = SqlState.FOREIGN_KEY_VIOLATION;
            assertFails(broken, "(c1)=(30)", () -> insert(transaction, child, range(30, 31)));
            assertFails(broken, "(c1)=(30)", () -> insert(transaction, child, range(10, 31)));
            assertFails(broken, "(c0)=(9)", () -> delete(transaction, parent, row -> key(row) >= 9));
            assertFails(broken, "child_fkey", () -> truncate(transaction, parent));
            assertFails(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "child_fkey",
                    () -> transaction.changeCatalog(catalog -> catalog.withoutTable(parent)));
            assertFails(
                    SqlState.DEPENDENT_OBJECTS_EXIST,
                    "child_fkey",
                    () -> alter(transaction, parent, table -> table.withKeys(List.of())));
            insert(transaction, child, List.of(row(50, null)));
            update(transaction, parent, row -> true, row -> row(key(row), 0));
            delete(transaction, parent, row -> key(row) >= 10);
        });
    }

    @Test
    void aLargeLoadChecksEveryReference() {
        try (Store large = Store.inMemory(MANUAL)) {
            long parent = createPairs(large, "parent", 100);
            long child = createTable(large, referring(pairs(large.newTableId(), "child"), 1, parent, Action.RESTRICT));
            List<List<Object>> rows = new ArrayList<>();
            IntStream.range(0, 3000).forEach(key -> rows.add(row(key, key % 7 == 0 ? null : key % 100)));
            for (long missing : new long[] {100, -1, 256 + 5, 1L << 40}) {
                rows.set(2999, row(2999, missing));
                assertFails(
                        SqlState.FOREIGN_KEY_VIOLATION,
                        "(c1)=(" + missing + ")",
                        () -> commit(large, transaction -> insert(transaction, child, rows)));
            }
            commit(large, transaction -> insert(transaction, child, rows.subList(0, 2999)));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void deleteActionsFollowTheirChain(boolean indexed) {
        long parent = createPairs(store, "parent", 12);
        long child = child("child", parent, Action.CASCADE, indexed, range(0, 12));
        long grandchild = child("grandchild", child, Action.SET_NULL, indexed, range(4, 7));
        commit(store, transaction -> {
            assertFails(
                    SqlState.FOREIGN_KEY_VIOLATION,
                    "(c0)=(3)",
                    () -> update(transaction, parent, row -> key(row) == 3, row -> row(33, 3)));
            delete(transaction, parent, row -> key(row) >= 5);
        });
        assertThat(rows(store, child)).isEqualTo(range(0, 5));
        assertThat(rows(store, grandchild)).containsExactly(row(4, 4), row(5, null), row(6, null));
    }

    @Test
    void whatCouldNotBeReadBackIsRefused() {
        long id = store.newTableId();
        assertFails(SqlState.INVALID_ENCODING, "Unicode", () -> createTable(store, pairs(id, "t\uD800")));
        assertFails(SqlState.FEATURE_NOT_SUPPORTED, "NULL", () -> createTable(store, table(id, "t", DataType.NULL)));
    }

    @Test
    void aTableMayReferToItself() {
        long id = store.newTableId();
        createTable(store, referring(pairs(id, "tree"), 1, id, Action.CASCADE));
        commit(store, transaction -> {
            insert(
                    transaction,
                    id,
                    IntStream.range(0, 40)
                            .mapToObj(key -> row(key, Math.min(39, key + 1)))
                            .toList());
            delete(transaction, id, row -> key(row) == 37);
        });
        assertThat(rows(store, id)).containsExactly(row(38, 39), row(39, 39));
    }
}
