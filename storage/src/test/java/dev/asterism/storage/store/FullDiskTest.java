package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.truncate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.journal.DiskReserve;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a full disk, commits that remove rows work, and the room is back when they return. */
class FullDiskTest {
    private static final int ROWS = 200_000;

    private final SimulatedDisk disk = new SimulatedDisk();
    private final Store store = Store.open(disk, StoreOptions.defaults().withExtentRows(ROWS / 2));
    private final Random random = new Random(1);
    private final long big = createTable(store, pairs(store.newTableId(), "big"));
    private final long small = createTable(store, pairs(store.newTableId(), "small"));
    private int smallRows;

    @AfterEach
    void close() {
        assertSound(disk);
        store.close();
    }

    private List<List<Object>> noise(int from, int count) {
        return IntStream.range(from, from + count)
                .mapToObj(key -> row(key, random.nextLong()))
                .toList();
    }

    private void insertSmall(int count) {
        commit(store, transaction -> insert(transaction, small, noise(smallRows, count)));
        smallRows += count;
    }

    /** Leaves rows in the log, so that the next manifest must hold them, and not a byte free. */
    private void fill() {
        commit(store, transaction -> insert(transaction, big, noise(0, ROWS)));
        for (int batch = 0; batch < 6; batch++) {
            insertSmall(5000);
        }
        assertThat(store.whyNoWrites()).isEmpty();
        disk.leaveRoom(0);
        assertFails(SqlState.DISK_FULL, "full", () -> insertSmall(1));
        assertThat(store.whyNoWrites()).contains("its disk is full");
    }

    @ParameterizedTest
    @ValueSource(strings = {"drop", "truncate", "delete all", "delete most", "delete some"})
    void removingRowsGivesTheRoomBack(String how) {
        fill();
        commit(store, transaction -> {
            switch (how) {
                case "drop" -> transaction.changeCatalog(catalog -> catalog.withoutTable(big));
                case "truncate" -> truncate(transaction, big);
                case "delete all" -> delete(transaction, big, row -> true);
                case "delete most" -> delete(transaction, big, row -> key(row) % 5 > 1);
                default -> delete(transaction, big, row -> key(row) % 5 > 3);
            }
        });
        int kept = switch (how) {
            case "delete most" -> ROWS / 5 * 2;
            case "delete some" -> ROWS / 5 * 4;
            default -> 0;
        };
        assertThat(disk.usableBytes()).isGreaterThan((ROWS - kept) * (Long.BYTES - 1L));
        assertThat(store.whyNoWrites()).isEmpty();
        insertSmall(2000);
        try (Store recovered = Store.open(disk.afterLosingUnsynced(), MANUAL)) {
            assertThat(rows(recovered, small)).hasSize(smallRows);
            if (!how.equals("drop")) {
                assertThat(rows(recovered, big)).hasSize(kept);
            }
        }
    }

    @Test
    void rowsThatAreOnlyInTheLogGiveTheirRoomBack() {
        fill();
        commit(store, transaction -> truncate(transaction, small));
        insertSmall(5000);
        assertThat(rows(store, small)).hasSize(5000);
    }

    @Test
    void rowsThatAreOnlyInTheManifestGiveTheirRoomBack() {
        for (int batch = 0; batch < 4; batch++) {
            int from = batch * 5000;
            insertSmall(5000);
            commit(store, transaction -> insert(transaction, big, noise(from, 5000)));
        }
        store.close();
        SimulatedDisk closed = disk.afterKill();
        try (Store reopened = Store.open(closed, StoreOptions.defaults())) {
            closed.leaveRoom(0);
            commit(reopened, transaction -> truncate(transaction, small));
            assertThat(closed.usableBytes()).isGreaterThan(smallRows * (Long.BYTES - 1L));
        }
    }

    /** As one that was restored, or that an earlier release made. */
    @Test
    void aDatabaseThatCameWithoutAReserveHasOneBeforeItsFirstWrite() throws IOException {
        commit(store, transaction -> insert(transaction, big, noise(0, ROWS)));
        SimulatedDisk copy = disk.afterKill();
        copy.delete(DiskReserve.FILE);
        try (Store reopened = Store.open(copy, StoreOptions.defaults())) {
            copy.leaveRoom(0);
            commit(reopened, transaction -> transaction.changeCatalog(catalog -> catalog.withoutTable(big)));
            assertThat(copy.usableBytes()).isGreaterThan(ROWS * Long.BYTES / 2);
        }
    }

    @Test
    void aDatabaseThatIsOpenedOnAFullDiskCanDropATable() {
        fill();
        SimulatedDisk killed = disk.afterKill();
        killed.leaveRoom(0);
        try (Store reopened = Store.open(killed, StoreOptions.defaults())) {
            commit(reopened, transaction -> transaction.changeCatalog(catalog -> catalog.withoutTable(big)));
            assertThat(killed.usableBytes()).isGreaterThan(ROWS * Long.BYTES / 2);
        }
    }

    @Test
    void removingTheReserveByHandLosesNothing() throws IOException {
        insertSmall(1);
        disk.delete(DiskReserve.FILE);
        fill();
        assertThat(disk.list()).contains(DiskReserve.FILE);
    }
}
