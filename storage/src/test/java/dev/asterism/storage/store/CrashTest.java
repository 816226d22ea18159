package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.alter;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A disk that fails at every step in turn: each acknowledged commit is there, and any other is whole or absent. */
class CrashTest {
    private static final long FIRST = 1_000_001;
    private static final long SECOND = 1_000_002;

    /** Between them these make every kind of file and record. */
    private static final List<Consumer<Store>> SCRIPT = List.of(
            store -> commit(
                    store,
                    transaction -> transaction.changeCatalog(catalog -> CopyRollup.defineIn(catalog)
                            .withTable(pairs(FIRST, "first"))
                            .withTable(pairs(SECOND, "second")))),
            store -> commit(store, transaction -> insert(transaction, FIRST, range(0, 2))),
            store -> commit(store, transaction -> {
                insert(transaction, FIRST, shuffled(range(10, 40)));
                insert(transaction, SECOND, range(0, 3));
            }),
            store -> commit(store, transaction -> delete(transaction, FIRST, row -> key(row) % 3 == 0)),
            Store::checkpoint,
            store ->
                    commit(store, transaction -> update(transaction, FIRST, row -> key(row) == 11, row -> row(11, -1))),
            store -> commit(
                    store,
                    transaction -> alter(transaction, FIRST, table -> keyed(table, KeyDefinition.Kind.INDEX, 1))),
            Store::vacuum,
            store -> CopyRollup.save(store, FIRST),
            store -> commit(store, transaction -> transaction.changeCatalog(catalog -> catalog.withoutTable(SECOND))),
            store -> commit(store, transaction -> insert(transaction, FIRST, range(50, 51))));

    private static List<List<Object>> shuffled(List<List<Object>> rows) {
        List<List<Object>> shuffled = new ArrayList<>(rows);
        Collections.shuffle(shuffled, new Random(1));
        return shuffled;
    }

    @ParameterizedTest
    @EnumSource(names = {"ERROR", "POWER_CUT", "FULL"})
    void survivesAFaultAtEveryStep(SimulatedDisk.Fault fault) {
        SimulatedDisk healthy = new SimulatedDisk();
        List<Object> states = new ArrayList<>();
        try (Store store = Store.open(healthy, TINY)) {
            states.add(contents(store));
            for (Consumer<Store> action : SCRIPT) {
                action.accept(store);
                states.add(contents(store));
            }
        }
        Random random = new Random(1);
        for (int step = 0; step < healthy.steps().size(); step++) {
            SimulatedDisk disk = new SimulatedDisk();
            disk.failAt(step, fault);
            int acknowledged = runUntilFailure(disk, states);
            List<Object> allowed = states.subList(acknowledged, Math.min(states.size(), acknowledged + 2));
            String where = "%s at %s".formatted(fault, healthy.steps().get(step));
            assertThat(recover(disk.afterLosingUnsynced())).as(where).isIn(allowed);
            assertThat(recover(disk.afterScramblingUnsynced(random))).as(where).isIn(allowed);

            // What a restart after a kill has shown or committed must outlast a power cut that follows it.
            SimulatedDisk killed = disk.afterKill();
            try (Store store = Store.open(killed, TINY)) {
                assertThat(contents(store)).as(where).isIn(allowed).isEqualTo(recover(killed.afterLosingUnsynced()));
                createPairs(store, "after", 1);
                assertThat(contents(store)).as(where).isEqualTo(recover(killed.afterLosingUnsynced()));
            }
        }
    }

    @Test
    void survivesAPowerCutAtEveryStepOfRecovery() {
        SimulatedDisk disk = new SimulatedDisk();
        Store store = Store.open(disk, TINY);
        SCRIPT.forEach(action -> action.accept(store));
        Object expected = contents(store);
        try (Store restarted = Store.open(disk.afterLosingUnsynced(), TINY)) {
            assertThat(CopyRollup.isSaved(restarted, FIRST)).isTrue();
        }
        insert(store.begin(), FIRST, range(100, 130));
        SimulatedDisk probe = disk.afterKill();
        Store.open(probe, TINY).close();
        for (int step = 0; step < probe.steps().size(); step++) {
            SimulatedDisk killed = disk.afterKill();
            killed.failAt(step, SimulatedDisk.Fault.POWER_CUT);
            try {
                Store.open(killed, TINY).close();
            } catch (AsterismException e) {
                assertThat(e.state()).isEqualTo(SqlState.IO_ERROR);
            }
            assertThat(recover(killed.afterScramblingUnsynced(new Random(step))))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aFullDiskFailsOneStatementAndLeavesNothing() {
        SimulatedDisk disk = new SimulatedDisk();
        try (Store store = Store.open(disk, TINY)) {
            for (Consumer<Store> action : SCRIPT) {
                Object before = contents(store);
                List<String> files = disk.list();
                int failures = 0;
                while (!succeedsWithRoomFor(failures, disk, () -> action.accept(store))) {
                    assertThat(contents(store)).isEqualTo(before).isEqualTo(recover(disk.afterKill()));
                    assertThat(disk.list()).isEqualTo(files);
                    failures++;
                }
                assertThat(failures).isPositive();
            }
        }
        assertThat(disk.openHandles()).isZero();
    }

    private static boolean succeedsWithRoomFor(int steps, SimulatedDisk disk, Runnable action) {
        disk.failAt(steps, SimulatedDisk.Fault.FULL);
        try {
            action.run();
            return true;
        } catch (AsterismException e) {
            assertThat(e.state()).isEqualTo(SqlState.DISK_FULL);
            return false;
        } finally {
            disk.heal();
        }
    }

    @Test
    void aFailedSyncIsFinal() {
        SimulatedDisk disk = new SimulatedDisk();
        Store store = Store.open(disk, TINY);
        long table = createPairs(store, "t", 2);
        disk.failAt(1, SimulatedDisk.Fault.ERROR);
        assertFails(
                SqlState.IO_ERROR,
                "cannot sync",
                () -> commit(store, transaction -> insert(transaction, table, range(2, 3))));
        List<String> steps = disk.steps();

        assertThat(rows(store, table)).isEqualTo(range(0, 2));
        assertFails(
                SqlState.IO_ERROR,
                "opened again",
                () -> commit(store, transaction -> insert(transaction, table, range(3, 4))));
        assertFails(SqlState.IO_ERROR, "opened again", store::checkpoint);
        store.close();
        assertThat(disk.steps()).isEqualTo(steps);
    }

    /** Returns how many actions succeeded. A failed one must not show in the running store. */
    private static int runUntilFailure(SimulatedDisk disk, List<Object> states) {
        int done = 0;
        try {
            Store store = Store.open(disk, TINY);
            try {
                for (; done < SCRIPT.size(); done++) {
                    SCRIPT.get(done).accept(store);
                }
            } finally {
                assertThat(contents(store)).isEqualTo(states.get(done));
            }
            store.close();
        } catch (AsterismException e) {
            assertThat(e.state()).isIn(SqlState.IO_ERROR, SqlState.DISK_FULL);
        }
        return done;
    }

    /** Also shows that the recovered database is sound, takes writes, and keeps no stray file. */
    private static Object recover(SimulatedDisk disk) {
        Object contents;
        try (Store store = Store.open(disk, TINY)) {
            contents = contents(store);
            CopyRollup.isSaved(store, FIRST);
            createPairs(store, "later", 1);
            store.vacuum();
        }
        CheckReport report = Store.check(disk);
        assertThat(report.problems()).isEmpty();
        assertThat(disk.list()).as("data files, the manifest and the log").hasSize(report.files());
        return contents;
    }

    private static Object contents(Store store) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.catalog().tables().stream()
                    .collect(Collectors.toMap(table -> table, table -> rows(snapshot, table.id())));
        }
    }
}
