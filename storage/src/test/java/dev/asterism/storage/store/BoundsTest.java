package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.table;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.file.HandleCache;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What grows with the data stays within a bound: handles, a transaction's files, and what is on the heap. */
class BoundsTest {
    private final SimulatedDisk disk = new SimulatedDisk();

    @Test
    void manyFilesNeedFewHandlesAndAreSyncedBeforeTheyLoseThem() {
        int[] most = {0};
        disk.beforeStep(step -> most[0] = Math.max(most[0], disk.openHandles()));
        Store store = Store.open(disk, TINY.withCacheBytes(0).withHandles(new HandleCache(12)));
        long table = createPairs(store, "t", 2400);
        assertThat(rows(store, table)).isEqualTo(range(0, 2400));
        assertThat(disk.named(".extent")).hasSize(100);
        assertThat(Math.max(most[0], disk.openHandles())).isLessThanOrEqualTo(12);
        assertThat(rows(Store.open(disk.afterLosingUnsynced(), TINY), table)).hasSize(2400);
    }

    @Test
    void runningOutOfHandlesFailsOneStatement() {
        Store store = Store.open(disk, TINY);
        long table = createPairs(store, "t", 240);
        disk.limitHandles(1);
        assertFails(
                SqlState.IO_ERROR,
                "Too many open files",
                () -> commit(store, transaction -> insert(transaction, table, range(240, 250))));
        assertFails(SqlState.IO_ERROR, "Too many open files", store::checkpoint);
        disk.limitHandles(4);
        commit(store, transaction -> insert(transaction, table, range(240, 480)));
        store.checkpoint();
        assertThat(rows(store, table)).isEqualTo(range(0, 480));
    }

    @Test
    void aTransactionKeepsOnlyTheFilesThatItCanStillRead() {
        Store store = Store.open(disk, TINY);
        long table = createPairs(store, "t", 0);
        commit(store, transaction -> {
            insert(transaction, table, range(0, 24));
            Transaction.Savepoint first = transaction.savepoint();
            setAll(transaction, table, -1);
            Snapshot second = transaction.snapshot();
            for (int value = 0; value < 20; value++) {
                setAll(transaction, table, value);
            }
            assertThat(disk.named(".extent"))
                    .as("the savepoint's, the snapshot's and the last two")
                    .hasSizeLessThanOrEqualTo(4);
            assertThat(rows(second, table))
                    .hasSize(24)
                    .allMatch(row -> row.get(1).equals(-1L));
            second.close();
            first.rollBack();
            first.close();
            assertThat(disk.named(".extent")).hasSize(1);
        });
        assertThat(rows(store, table)).isEqualTo(range(0, 24));
        assertSound(disk);
    }

    private static void setAll(Transaction transaction, long table, int value) {
        update(transaction, table, row -> true, row -> row(key(row), value));
    }

    @Test
    void anIdleTransactionsPositionMapsGoToDiskAndStillFindItsRows() {
        StoreOptions options = MANUAL.withBlockRows(64).withCacheBytes(256 << 10);
        MemoryPool pool = options.cache().pool();
        Store store = Store.open(disk, options);
        long table = createTable(store, pairs(store.newTableId(), "t").withSortColumns(List.of(1)));
        commit(store, transaction -> insert(transaction, table, range(0, 3000)));
        try (Transaction idle = store.begin()) {
            delete(idle, table, row -> key(row) % 100 == 99);
            for (int round = 0; round < 10; round++) {
                long moved = round;
                commit(
                        store,
                        transaction ->
                                update(transaction, table, row -> key(row) == 2000 + moved, row -> row(key(row), -1)));
                store.vacuum();
                assertThat(pool.committed()).isLessThanOrEqualTo(pool.capacity() / 32);
            }
            assertThat(disk.named(".moves")).hasSize(10);
            idle.commit();
        }
        assertThat(rows(store, table)).hasSize(2970).noneMatch(row -> key(row) % 100 == 99);
        assertThat(disk.named(".moves")).isEmpty();
        store.close();
        assertThat(pool.committed()).isZero();
    }

    @Test
    void theTailsOfAllTablesStayWithinTheBudgetBesideIdleReaders() {
        StoreOptions options = StoreOptions.defaults().withCacheBytes(16 << 20);
        MemoryPool pool = options.cache().pool();
        List<Snapshot> readers = new ArrayList<>();
        try (Store store = Store.open(disk, options)) {
            List<Long> tables = IntStream.range(0, 20)
                    .mapToObj(table -> createPairs(store, "t" + table, 0))
                    .toList();
            for (int from = 0; from < 20_000; from += 1000) {
                List<List<Object>> rows = range(from, from + 1000);
                for (long table : tables) {
                    commit(store, transaction -> insert(transaction, table, rows));
                    assertThat(pool.committed()).isLessThan(pool.capacity() * 3 / 4);
                }
                if (from % 5000 == 0) {
                    readers.add(store.snapshot());
                }
            }
            assertThat(pool.committed()).isPositive();
            assertThat(rows(readers.get(1), tables.get(0))).isEqualTo(range(0, 6000));
            assertThat(rows(store, tables.get(19))).isEqualTo(range(0, 20_000));
        }
        assertThat(pool.committed()).isZero();
    }

    @Test
    void aTransactionSealsItsTailsOnceTheyAreLargeTogether() {
        try (Store store = Store.open(disk, MANUAL.withCacheBytes(16 << 20))) {
            List<Long> tables = IntStream.range(0, 100)
                    .mapToObj(table -> createTable(
                            store, table(store.newTableId(), "t" + table, DataType.BIGINT, DataType.BIGINT)))
                    .toList();
            List<List<Object>> rows = range(0, 8000);
            commit(
                    store,
                    transaction -> tables.forEach(table -> {
                        insert(transaction, table, rows);
                        assertThat(transaction.heldBytes()).isLessThan(9 << 20);
                    }));
            assertThat(rows(store, tables.get(0))).isEqualTo(rows).isEqualTo(rows(store, tables.get(99)));
        }
    }

    @Test
    void directoriesAreCachedWithinTheirShare() {
        StoreOptions options = MANUAL.withBlockRows(4).withExtentRows(4).withCacheBytes(8 << 20);
        try (Store store = Store.open(disk, options)) {
            long table = createPairs(store, "t", 8000);
            assertThat(rows(store, table)).isEqualTo(range(0, 8000)).isEqualTo(rows(store, table));
            assertThat(options.cache().directoryBytes()).isBetween(3L << 20, 4L << 20);
        }
        assertThat(options.cache().directoryBytes()).isZero();
    }
}
