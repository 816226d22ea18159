package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.alter;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.find;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.table;
import static dev.asterism.storage.store.Tables.truncate;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What each kind of change writes, and how long files and cached blocks stay. */
class LifecycleTest {
    private final SimulatedDisk disk = new SimulatedDisk();
    private final StoreOptions options = TINY.withCacheBytes(1 << 20);
    private final Store store = Store.open(disk, options);

    private List<String> stepsOf(Runnable work) {
        int before = disk.steps().size();
        work.run();
        return disk.steps().stream()
                .skip(before)
                .map(step -> step.replaceAll("[0-9]", ""))
                .toList();
    }

    private List<Object> boundsAndBlocks(long table) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.data(table).segments().stream()
                    .flatMap(segment -> Stream.of(segment.bounds(0), segment.read(0, 0)))
                    .toList();
        }
    }

    @Test
    void aDeleteWritesOnlyMarkersAndKeepsBoundsAndCachedBlocks() {
        long table = createPairs(store, "t", 100);
        List<Object> before = boundsAndBlocks(table);
        List<String> extents = disk.named(".extent");
        assertThat(stepsOf(() -> {
                    try (Transaction rolledBack = store.begin()) {
                        delete(rolledBack, table, row -> true);
                    }
                }))
                .isEmpty();
        assertThat(stepsOf(() -> commit(store, transaction -> delete(transaction, table, row -> key(row) % 3 == 0))))
                .containsExactly("write .wal", "sync .wal");
        assertThat(stepsOf(store::checkpoint)).noneMatch(step -> step.endsWith(".extent"));
        assertThat(disk.named(".extent")).isEqualTo(extents);
        assertThat(boundsAndBlocks(table)).isEqualTo(before);
    }

    @Test
    void aLoadInKeyOrderLogsOnlyNamesAndNeedsNoIndexFile() {
        long table = createPairs(store, "t", 480);
        commit(store, transaction -> insert(transaction, table, range(480, 960)));
        store.checkpoint();
        assertThat(disk.named(".extent")).hasSize(40);
        assertThat(disk.named(".index")).isEmpty();
    }

    @Test
    void smallCommitsEndUpInFewFiles() {
        long table = createPairs(store, "t", 0);
        List<List<Object>> rows =
                IntStream.range(0, 200).mapToObj(i -> row(i * 77 % 200, i)).toList();
        for (List<Object> row : rows) {
            commit(store, transaction -> insert(transaction, table, List.of(row)));
            store.checkpoint();
        }
        assertThat(rows(store, table)).isEqualTo(rows);
        assertThat(disk.named(".extent").size()).isLessThanOrEqualTo(2 * 200 / 24);
        assertThat(disk.named(".index").size()).isLessThanOrEqualTo(3 * 200 / 24);
    }

    @Test
    void filesOutliveTheirLastReaderAndNoLonger() {
        long table = createPairs(store, "t", 48);
        List<String> first = disk.named(".extent");
        Snapshot reader = store.snapshot();
        // A version also keeps the files of the transactions that start on it, so move past the reader's.
        createPairs(store, "other", 0);
        for (int round = 0; round < 3; round++) {
            commit(store, transaction -> update(transaction, table, row -> true, row -> row(key(row), -1)));
            store.vacuum();
        }
        assertThat(disk.named(".extent"))
                .as("the reader's and the newest")
                .hasSize(4)
                .containsAll(first);
        assertThat(rows(reader, table)).isEqualTo(range(0, 48));
        reader.close();
        assertThat(disk.named(".extent")).hasSize(2).doesNotContainAnyElementsOf(first);
    }

    @Test
    void aTransactionsSnapshotOutlivesItsCommitOrRollback() {
        long table = createPairs(store, "t", 0);
        for (boolean commits : new boolean[] {false, true}) {
            Snapshot own;
            try (Transaction transaction = store.begin()) {
                insert(transaction, table, range(0, 30));
                own = transaction.snapshot();
                if (commits) {
                    transaction.commit();
                }
            }
            commit(store, transaction -> truncate(transaction, table));
            store.checkpoint();
            assertThat(rows(own, table)).isEqualTo(range(0, 30));
            own.close();
            assertThat(disk.named(".extent")).isEmpty();
            assertThat(options.cache().bytes()).isZero();
        }
    }

    @Test
    void rolledBackRowsNeverReachAnotherVersion() {
        long table = createPairs(store, "t", 0);
        commit(store, transaction -> {
            insert(transaction, table, range(0, 1));
            Transaction.Savepoint savepoint = transaction.savepoint();
            insert(transaction, table, range(1, 3));
            try (Snapshot undone = transaction.snapshot()) {
                assertThat(rows(undone, table)).isEqualTo(range(0, 3));
                savepoint.rollBack();
                insert(transaction, table, List.of(row(1, -1), row(2, -2)));
                assertThat(rows(transaction, table)).containsExactly(row(0, 0), row(1, -1), row(2, -2));
                assertThat(rows(undone, table)).isEqualTo(range(0, 3));
            }
            assertThat(rows(store, table)).isEmpty();
        });
    }

    @Test
    void theCacheIsBoundedAndAClosedStoreLeavesIt() {
        StoreOptions small = TINY.withCacheBytes(1000);
        try (Store other = Store.open(new SimulatedDisk(), small)) {
            long table = createPairs(other, "t", 500);
            assertThat(rows(other, table)).isEqualTo(range(0, 500));
            assertThat(small.cache().bytes()).isBetween(800L, 1000L);
        }
        assertThat(small.cache().bytes()).isZero();
    }

    @Test
    void columnsComeAndGoWithoutARewrite() {
        long table = createPairs(store, "t", 5);
        commit(store, transaction -> insert(transaction, table, range(5, 6)));
        assertThat(stepsOf(() -> commit(store, transaction -> {
                    alter(transaction, table, old -> old.withColumns(List.of(old.column(0))));
                    alter(
                            transaction,
                            table,
                            old -> old.withColumns(List.of(
                                    old.column(0),
                                    new ColumnDefinition(
                                            old.nextColumnId(),
                                            "added",
                                            DataType.VARCHAR,
                                            false,
                                            null,
                                            null,
                                            null,
                                            "old"))));
                    insert(transaction, table, List.of(row(6, "new")));
                })))
                .containsExactly("write .wal", "sync .wal");
        List<List<Object>> expected = IntStream.range(0, 7)
                .mapToObj(key -> row(key, key < 6 ? "old" : "new"))
                .toList();
        commit(store, transaction -> alter(transaction, table, old -> keyed(old, KeyDefinition.Kind.INDEX, 2)));
        try (Store recovered = Store.open(disk.afterKill(), TINY);
                Snapshot snapshot = recovered.snapshot()) {
            assertThat(rows(snapshot, table)).isEqualTo(expected);
            assertThat(find(
                            snapshot,
                            table,
                            snapshot.catalog().table(table).keys().get(1),
                            row("old")))
                    .hasSize(6);
        }
        store.vacuum();
        assertThat(rows(store, table)).isEqualTo(expected);
        assertSound(disk);
    }

    @Test
    void aCancelledIndexBuildLeavesNothing() {
        long table = createPairs(store, "t", 0);
        commit(
                store,
                transaction -> insert(
                        transaction,
                        table,
                        IntStream.range(0, 90).mapToObj(i -> row(i, -i)).toList()));
        List<String> files = disk.list();
        commit(store, transaction -> {
            transaction.onProgress(() -> {
                if (disk.named(".index").size() > 1) {
                    throw new AsterismException(SqlState.QUERY_CANCELLED, "cancelled");
                }
            });
            assertFails(
                    SqlState.QUERY_CANCELLED,
                    "cancelled",
                    () -> alter(transaction, table, old -> keyed(old, KeyDefinition.Kind.INDEX, 1)));
        });
        assertThat(disk.list()).isEqualTo(files);
    }
}
