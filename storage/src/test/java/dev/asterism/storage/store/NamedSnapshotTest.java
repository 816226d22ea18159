package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.commit.NamedSnapshots;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.file.StagingFolder;
import dev.asterism.storage.share.SharedFolder;
import dev.asterism.storage.share.SharedState;
import dev.asterism.storage.share.StagingWriter;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NamedSnapshotTest {
    @Test
    void filesStayUntilTheLastSnapshotAndTheLastReaderLetGo() {
        SimulatedDisk disk = new SimulatedDisk();
        try (Store store = Store.open(disk, TINY)) {
            long table = createPairs(store, "t", 60);
            assertThat(store.createSnapshot("one", () -> {})).isTrue();
            assertThat(store.createSnapshot("ONE", () -> {})).isFalse();
            store.createSnapshot("two", () -> {});
            List<String> held = disk.named(".extent");
            try (Snapshot reader = store.snapshot()) {
                commit(store, transaction -> Tables.truncate(transaction, table));
                store.vacuum();
                store.dropSnapshot("one");
                try (Store restarted = Store.open(disk.afterLosingUnsynced(), TINY)) {
                    assertThat(restarted.namedSnapshots())
                            .extracting(NamedSnapshots.Summary::name)
                            .containsExactly("two");
                }
                store.dropSnapshot("two");
                assertThat(disk.named(".extent")).isEqualTo(held);
                assertThat(rows(reader, table)).hasSize(60);
            }
            assertThat(disk.named(".extent")).isEmpty();
            assertThat(store.dropSnapshot("two")).isFalse();
        }
    }

    @Test
    void aPowerCutAtAnyStepLeavesASnapshotWholeOrAbsent() {
        for (int step = 0; ; step++) {
            SimulatedDisk disk = new SimulatedDisk();
            Store store = Store.open(disk, TINY);
            long table = createPairs(store, "t", 30);
            commit(store, transaction -> insert(transaction, table, range(30, 32)));
            disk.failAt(step, SimulatedDisk.Fault.POWER_CUT);
            boolean finished = true;
            try {
                store.createSnapshot("s", () -> {});
                commit(store, transaction -> delete(transaction, table, row -> key(row) % 2 == 0));
                store.vacuum();
                store.dropSnapshot("s");
            } catch (AsterismException e) {
                finished = false;
            }
            SimulatedDisk after = disk.afterScramblingUnsynced(new Random(step));
            Store.open(after, TINY).close();
            // The check reads every file that a snapshot names.
            Tables.assertSound(after);
            if (finished) {
                return;
            }
        }
    }

    @Test
    void anotherReaderSeesTheSnapshotAcrossRestartsAndOnlyUntilItIsDropped(@TempDir Path folder) {
        long table;
        try (Store store = Store.open(folder, TINY)) {
            table = createPairs(store, "t", 60);
            commit(store, transaction -> delete(transaction, table, row -> key(row) >= 2));
            store.createSnapshot("../a b", () -> {});
            commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withoutTable(table)));
        }
        SharedFolder shared = new SharedFolder(folder, TINY);
        try (Store store = Store.open(folder, TINY)) {
            assertFails(SqlState.OBJECT_IN_USE, "is locked", shared::closed);
            SharedState state = shared.named("../A B");
            TableData rows = shared.open(state.excerpt(table, state.parts(table)));
            assertThat(rows.rowCount()).isEqualTo(2);
            assertThat(Values.read(
                            DataType.BIGINT,
                            rows.segments().get(0).read(0, 0).load().flatten(),
                            1))
                    .isEqualTo(1L);
            store.dropSnapshot("../a b");
            assertFails(
                    SqlState.IO_ERROR,
                    "it is gone",
                    () -> rows.segments().get(0).read(1, 0));
        }
    }

    @Test
    void aDamagedSnapshotIsNamedAndCostsNoFileUntilItIsRemoved(@TempDir Path folder) throws IOException {
        long table;
        try (Store store = Store.open(folder, TINY)) {
            table = createPairs(store, "t", 60);
            store.createSnapshot("s", () -> {});
            commit(store, transaction -> delete(transaction, table, row -> key(row) >= 2));
            store.vacuum();
        }
        Path file = folder.resolve("SNAPSHOT-s");
        byte[] whole = Files.readAllBytes(file);
        List<byte[]> damaged = new ArrayList<>(List.of(Arrays.copyOf(whole, whole.length + 1)));
        for (int place = 0; place < whole.length; place++) {
            byte[] flipped = whole.clone();
            flipped[place] ^= 1;
            damaged.addAll(List.of(flipped, Arrays.copyOf(whole, place)));
        }
        SharedFolder shared = new SharedFolder(folder, TINY);
        for (byte[] bytes : damaged) {
            Files.write(file, bytes);
            assertFails(SqlState.DATA_CORRUPTED, "SNAPSHOT-s", () -> shared.named("s"));
            assertFails(SqlState.DATA_CORRUPTED, "SNAPSHOT-s", () -> Store.open(folder, TINY));
        }
        assertThat(Store.check(folder).problems()).singleElement().asString().contains("SNAPSHOT-s");

        Files.write(file, whole);
        assertThat(Store.check(folder).problems()).isEmpty();

        Files.delete(file);
        try (Store store = Store.open(folder, TINY)) {
            assertThat(store.namedSnapshots()).isEmpty();
            assertThat(rows(store, table)).isEqualTo(range(0, 2));
        }
    }

    @Test
    void aCancelledSnapshotIsNotMade() {
        try (Store store = Store.open(new SimulatedDisk(), TINY)) {
            createPairs(store, "t", 2);
            Runnable cancelled = () -> {
                throw new AsterismException(SqlState.QUERY_CANCELLED, "cancelled");
            };
            assertFails(SqlState.QUERY_CANCELLED, "cancelled", () -> store.createSnapshot("s", cancelled));
            assertThat(store.namedSnapshots()).isEmpty();
        }
    }

    @Test
    void stagedExtentsAreCheckedWhenAdoptedAndCollectedIfTheyNeverAre(@TempDir Path folder) {
        try (Store store = Store.open(folder, TINY)) {
            long table = createPairs(store, "t", 2);
            StagingFolder staging = StagingFolder.create(folder);
            Consumer<List<StagedExtent>> adopt = extents -> commit(store, transaction -> {
                try (TableChange change = transaction.change(table)) {
                    change.adopt(extents);
                    change.finish();
                }
            });
            assertFails(
                    SqlState.NOT_NULL_VIOLATION,
                    "c0",
                    () -> adopt.accept(stage(staging, table, List.of(row(null, 1)))));
            assertFails(SqlState.UNIQUE_VIOLATION, "c0", () -> adopt.accept(stage(staging, table, range(1, 50))));
            adopt.accept(stage(staging, table, range(2, 50)));
            stage(staging, table, range(50, 60));
            assertThat(rows(store, table)).isEqualTo(range(0, 50));
        }
        Store.open(folder, TINY).close();
        assertThat(folder.resolve("STAGING")).doesNotExist();
        assertThat(Store.check(folder).problems()).isEmpty();
    }

    private static List<StagedExtent> stage(StagingFolder staging, long tableId, List<List<Object>> rows) {
        TableDefinition table = Tables.pairs(tableId, "t");
        Batch batch = Tables.batch(table, rows);
        try (StagingWriter writer = new StagingWriter(staging, TableState.empty(table), TINY)) {
            writer.append(List.of(batch.flatColumn(0), batch.flatColumn(1)), rows.size());
            return writer.finish();
        }
    }
}
