package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createPairs;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.rows;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.file.HandleCache;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Plays a seeded history of commits, checkpoints and compactions, with an I/O error or a full heap at each step in turn.
 * The store goes on writing afterwards, and every crash from then on must leave exactly what it shows.
 */
class FaultSimulationTest {
    private static final long PLAIN = 1_000_001;
    private static final long SORTED = 1_000_002;
    private static final int ACTIONS = 14;
    /** Nothing is cached and few files stay open, so that reads and reopenings are steps too. */
    private static final StoreOptions OPTIONS = TINY.withCacheBytes(0);

    /** A change to the store, and the same change to the rows that are expected: for each table, values by key. */
    private record Action(String name, Consumer<Store> onStore, Consumer<Map<Long, Map<Long, Long>>> onRows) {}

    @ParameterizedTest
    @EnumSource(names = {"ERROR", "OUT_OF_MEMORY_BEFORE", "OUT_OF_MEMORY_AFTER"})
    void everyAcknowledgedCommitOutlastsAFaultAtAnyStep(SimulatedDisk.Fault fault) {
        simulate(fault, 1);
    }

    @Tag("long")
    @ParameterizedTest
    @EnumSource(names = {"ERROR", "OUT_OF_MEMORY_BEFORE", "OUT_OF_MEMORY_AFTER"})
    void manyHistories(SimulatedDisk.Fault fault) {
        IntStream.range(2, 10).forEach(seed -> simulate(fault, seed));
    }

    private static void simulate(SimulatedDisk.Fault fault, int seed) {
        List<Action> history = history(new Random(seed));
        SimulatedDisk healthy = prepared();
        healthy.countReads();
        try (Store store = open(healthy)) {
            history.forEach(action -> action.onStore().accept(store));
        }
        List<String> steps = healthy.steps();
        assertThat(steps)
                .contains("rename MANIFEST.next", "open folder")
                .anyMatch(step -> step.matches("read .*index"));
        for (int step = 0; step < steps.size(); step++) {
            // Reads of one file in a row fail alike.
            if (step == 0 || !steps.get(step).equals(steps.get(step - 1))) {
                new Run(fault, step, "seed %d, %s at step %d, %s".formatted(seed, fault, step, steps.get(step)))
                        .play(history);
            }
        }
    }

    private static final class Run {
        private final String where;
        private final Random random;
        private SimulatedDisk disk = prepared();
        private Map<Long, Map<Long, Long>> expected = Map.of(PLAIN, new TreeMap<>(), SORTED, new TreeMap<>());
        private Store store;

        Run(SimulatedDisk.Fault fault, int step, String where) {
            this.where = where;
            this.random = new Random(step);
            disk.countReads();
            disk.failAt(step, fault);
            try {
                store = open(disk);
            } catch (AsterismException | OutOfMemoryError e) {
                store = open(disk);
            }
        }

        void play(List<Action> history) {
            int checksLeft = 0;
            for (Action action : history) {
                Map<Long, Map<Long, Long>> after = new HashMap<>();
                expected.forEach((table, rows) -> after.put(table, new TreeMap<>(rows)));
                action.onRows().accept(after);
                try {
                    action.onStore().accept(store);
                    boolean committed = !after.equals(expected);
                    expected = after;
                    if (committed && checksLeft-- > 0) {
                        assertThat(afterCrash())
                                .as("%s, then %s", where, action.name())
                                .isEqualTo(expected);
                    }
                } catch (AsterismException | OutOfMemoryError e) {
                    assertThat(e).as(where).hasMessageContaining("injected");
                    goOnAfterFailure(after);
                    checksLeft = 2;
                }
            }
            disk.heal();
            if (store.whyNoWrites().isPresent()) {
                goOnAfterFailure(expected);
            }
            createPairs(store, "last", 1);
            assertThat(contents(store)).as(where).isEqualTo(expected).isEqualTo(afterCrash());
        }

        private void goOnAfterFailure(Map<Long, Map<Long, Long>> ifDone) {
            assertThat(contents(store)).as(where).isEqualTo(expected);
            assertThat(afterCrash()).as(where).isIn(expected, ifDone);
            if (store.whyNoWrites().isPresent()) {
                assertThat(where).as("only a failed sync stops writes").contains(", sync ");
                disk = disk.afterKill();
                store = open(disk);
                assertThat(contents(store)).as(where).isIn(expected, ifDone);
                expected = contents(store);
            }
        }

        private Map<Long, Map<Long, Long>> afterCrash() {
            SimulatedDisk crashed =
                    random.nextBoolean() ? disk.afterLosingUnsynced() : disk.afterScramblingUnsynced(random);
            assertThat(Store.check(crashed).problems()).as(where).isEmpty();
            try (Store recovered = Store.open(crashed, TINY)) {
                CopyRollup.isSaved(recovered, PLAIN);
                return contents(recovered);
            }
        }
    }

    private static Store open(SimulatedDisk disk) {
        return Store.open(disk, OPTIONS.withHandles(new HandleCache(8)));
    }

    /** Two empty tables, in a log that opening must replay. */
    private static SimulatedDisk prepared() {
        SimulatedDisk disk = new SimulatedDisk();
        Store store = Store.open(disk, TINY);
        createTable(store, pairs(PLAIN, "plain"));
        createTable(store, pairs(SORTED, "sorted").withSortColumns(List.of(1)));
        commit(store, transaction -> transaction.changeCatalog(CopyRollup::defineIn));
        return disk.afterKill();
    }

    private static List<Action> history(Random random) {
        List<Action> history = new ArrayList<>();
        for (int turn = 0; turn < ACTIONS; turn++) {
            long table = random.nextBoolean() ? PLAIN : SORTED;
            history.add(
                    switch (turn % 7) {
                        case 0 -> inserting(table, turn, 5 + random.nextInt(25), random);
                        case 1, 4 -> inserting(table, turn, 1 + random.nextInt(3), random);
                        case 2 -> deleting(table, 2 + random.nextInt(3), random.nextBoolean());
                        case 3 -> new Action("checkpoint", Store::checkpoint, rows -> {});
                        case 5 ->
                            random.nextInt(4) == 0 ? deleting(table, 1, false) : updating(table, 2 + random.nextInt(3));
                        default -> turn < 7 ? new Action("vacuum", Store::vacuum, rows -> {}) : snapshotting();
                    });
            if (turn % 7 == 1) {
                history.add(new Action("rollup", store -> CopyRollup.save(store, PLAIN), rows -> {}));
            }
        }
        return history;
    }

    private static Action inserting(long table, int turn, int count, Random random) {
        List<List<Object>> rows = new ArrayList<>();
        IntStream.range(0, count).forEach(key -> rows.add(row(100 * turn + key, random.nextInt(50))));
        Collections.shuffle(rows, random);
        return new Action(
                "insert",
                store -> commit(store, transaction -> insert(transaction, table, rows)),
                expected -> rows.forEach(row -> expected.get(table).put(key(row), (Long) row.get(1))));
    }

    /** A vacuum before the commit makes it follow its rows through position maps, which are on disk here. */
    private static Action deleting(long table, int every, boolean acrossVacuum) {
        return new Action(
                "delete",
                store -> commit(store, transaction -> {
                    delete(transaction, table, row -> key(row) % every == 0);
                    if (acrossVacuum) {
                        store.vacuum();
                    }
                }),
                expected -> expected.get(table).keySet().removeIf(key -> key % every == 0));
    }

    private static Action updating(long table, int every) {
        return new Action(
                "update",
                store -> commit(
                        store,
                        transaction -> update(
                                transaction, table, row -> key(row) % every == 1, row -> row(key(row), -key(row)))),
                expected -> expected.get(table).replaceAll((key, value) -> key % every == 1 ? -key : value));
    }

    private static Action snapshotting() {
        return new Action(
                "snapshot",
                store -> {
                    store.createSnapshot("kept", () -> {});
                    store.vacuum();
                    store.dropSnapshot("kept");
                },
                rows -> {});
    }

    private static Map<Long, Map<Long, Long>> contents(Store store) {
        Map<Long, Map<Long, Long>> contents = new HashMap<>();
        for (long table : List.of(PLAIN, SORTED)) {
            contents.put(table, rows(store, table).stream().collect(Collectors.toMap(Tables::key, row ->
                    (Long) row.get(1))));
        }
        return contents;
    }
}
