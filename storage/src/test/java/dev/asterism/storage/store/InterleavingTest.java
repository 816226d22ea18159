package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.MANUAL;
import static dev.asterism.storage.store.Tables.alter;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.assertSound;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.find;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.select;
import static dev.asterism.storage.store.Tables.table;
import static dev.asterism.storage.store.Tables.truncate;
import static dev.asterism.storage.store.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random interleavings of transactions, savepoints, index changes, compaction and restarts, against a model of snapshot
 * isolation. Commits also happen in the middle of compactions.
 */
class InterleavingTest {
    @Test
    void agreesWithTheModel() {
        IntStream.range(0, 12).forEach(InterleavingTest::run);
    }

    @Test
    @Tag("long")
    void agreesWithTheModelForManySeeds() {
        IntStream.range(12, 500).forEach(InterleavingTest::run);
    }

    private static void run(int seed) {
        try {
            new Simulation(new Random(seed), seed % 3 == 2).run(250);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("seed " + seed, e);
        }
    }

    /** Rows are (key, text, serial). The serial is new for each version of a row, and so names it. */
    private static final class Simulation {
        private static final int KEYS = 400;

        private final Random random;
        private final List<Open> open = new ArrayList<>();
        private SimulatedDisk disk = new SimulatedDisk();
        private Store store;
        private final long table;
        private Set<List<Object>> committed = new HashSet<>();
        private long serial;
        private int writes;
        private int redefinitions;

        private final class Open {
            final Transaction transaction = store.begin();
            final Set<List<Object>> base = committed;
            final int writesAtStart = writes;
            final int redefinitionsAtStart = redefinitions;
            Set<List<Object>> rows = committed;
            boolean redefines;
            Runnable rollBack = () -> {};
        }

        /** Compaction moves the rows of a table that is sorted, here by its text. */
        Simulation(Random random, boolean sorted) {
            this.random = random;
            store = Store.open(disk, options());
            TableDefinition definition =
                    table(store.newTableId(), "t", DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT);
            List<Integer> order = sorted ? List.of(definition.columns().get(1).id()) : List.of();
            table = createTable(store, keyed(definition.withSortColumns(order), KeyDefinition.Kind.PRIMARY_KEY, 0));
        }

        private StoreOptions options() {
            return MANUAL.withBlockRows(2 + random.nextInt(7))
                    .withExtentRows(5 + random.nextInt(60))
                    .withCacheBytes(random.nextBoolean() ? 2000 : 1 << 20);
        }

        void run(int steps) {
            for (int step = 0; step < steps; step++) {
                switch (random.nextInt(40)) {
                    case 0, 1 -> whileCommitting(store::checkpoint);
                    case 2 -> whileCommitting(store::vacuum);
                    case 3 -> {
                        if (random.nextInt(3) == 0) {
                            restart();
                        }
                    }
                    default -> work();
                }
            }
            restart();
            store.vacuum();
            store.close();
            assertThat(disk.openHandles()).isZero();
            assertThat(disk.named("")).hasSize(Store.check(disk).files());
        }

        /** Slips transactions in as the compaction makes its first file. */
        private void whileCommitting(Runnable compaction) {
            disk.beforeStep(step -> {
                if (step.startsWith("create") && step.endsWith(".extent")) {
                    disk.beforeStep(later -> {});
                    IntStream.range(0, 6).forEach(i -> work());
                }
            });
            compaction.run();
            disk.beforeStep(later -> {});
        }

        private void restart() {
            open.forEach(each -> each.transaction.close());
            open.clear();
            if (random.nextBoolean()) {
                store.close();
            }
            disk = disk.afterScramblingUnsynced(random);
            assertSound(disk);
            store = Store.open(disk, options());
            try (Snapshot snapshot = store.snapshot()) {
                verify(snapshot, committed);
            }
        }

        private void work() {
            if (open.isEmpty() || (open.size() < 3 && random.nextInt(5) == 0)) {
                open.add(new Open());
            }
            Open own = open.get(random.nextInt(open.size()));
            switch (random.nextInt(20)) {
                case 0, 1, 2, 3, 4 -> finish(own);
                case 5 -> mark(own);
                case 6 -> own.rollBack.run();
                case 7, 8, 9 -> remove(own, false);
                case 10, 11, 12 -> remove(own, true);
                case 13 -> {
                    if (random.nextInt(3) == 0) {
                        redefine(own);
                    }
                }
                default -> add(own);
            }
            if (open.contains(own)) {
                try (Snapshot snapshot = own.transaction.snapshot()) {
                    verify(snapshot, own.rows);
                }
            }
        }

        private void mark(Open own) {
            Transaction.Savepoint savepoint = own.transaction.savepoint();
            Set<List<Object>> rows = own.rows;
            boolean redefines = own.redefines;
            own.rollBack = () -> {
                savepoint.rollBack();
                own.rows = rows;
                own.redefines = redefines;
            };
        }

        private List<Object> newRow(long key) {
            return row(key, random.nextInt(8) == 0 ? null : "text " + random.nextInt(6), ++serial);
        }

        private void add(Open own) {
            Set<Long> taken = own.rows.stream().map(Tables::key).collect(Collectors.toCollection(HashSet::new));
            boolean careless = random.nextInt(6) == 0;
            boolean ordered = random.nextBoolean();
            boolean duplicate = false;
            List<List<Object>> added = new ArrayList<>();
            long key = random.nextInt(KEYS);
            for (int count = random.nextInt(3) == 0 ? random.nextInt(40) : 1 + random.nextInt(3); count > 0; count--) {
                key = ordered ? key + 1 : random.nextInt(KEYS);
                boolean free = taken.add(key);
                if (free || careless) {
                    duplicate |= !free;
                    added.add(newRow(key));
                }
            }
            if (duplicate) {
                assertFails(SqlState.UNIQUE_VIOLATION, "t_key0", () -> insert(own.transaction, table, added));
            } else {
                insert(own.transaction, table, added);
                own.rows = new HashSet<>(own.rows);
                own.rows.addAll(added);
            }
        }

        private void remove(Open own, boolean replacing) {
            int modulus = 1 + random.nextInt(random.nextBoolean() ? 10 : 100);
            int rest = random.nextInt(modulus);
            Predicate<List<Object>> which = row -> key(row) % modulus == rest;
            Set<List<Object>> rows = new HashSet<>(own.rows);
            rows.removeIf(which);
            if (replacing) {
                update(own.transaction, table, which, old -> {
                    List<Object> changed = newRow(key(old));
                    rows.add(changed);
                    return changed;
                });
            } else {
                delete(own.transaction, table, which);
            }
            own.rows = rows;
        }

        private void redefine(Open own) {
            if (random.nextInt(5) == 0) {
                truncate(own.transaction, table);
                own.rows = Set.of();
            } else {
                for (int toggles = 1 + random.nextInt(2); toggles > 0; toggles--) {
                    alter(
                            own.transaction,
                            table,
                            definition -> (definition.keys().size() == 1
                                            ? keyed(definition, KeyDefinition.Kind.INDEX, 1, 2)
                                            : definition.withKeys(
                                                    definition.keys().subList(0, 1)))
                                    .withComment("change " + ++serial));
                }
            }
            own.redefines = true;
        }

        private void finish(Open own) {
            open.remove(own);
            if (random.nextInt(8) == 0) {
                own.transaction.close();
                return;
            }
            Set<List<Object>> removed = new HashSet<>(own.base);
            removed.removeAll(own.rows);
            Set<List<Object>> merged = new HashSet<>(committed);
            merged.removeAll(removed);
            own.rows.stream().filter(row -> !own.base.contains(row)).forEach(merged::add);
            boolean changes = own.redefines || !own.rows.equals(own.base);
            boolean mustFail = !committed.containsAll(removed)
                    || merged.stream().map(Tables::key).distinct().count() < merged.size()
                    || (own.redefines && !committed.equals(own.base));
            boolean mayFail = mustFail
                    || redefinitions != own.redefinitionsAtStart
                    || (own.redefines && writes != own.writesAtStart);
            try {
                own.transaction.commit();
                assertThat(changes && mustFail).as("a conflict was missed").isFalse();
                committed = merged;
                writes++;
                redefinitions += own.redefines ? 1 : 0;
            } catch (AsterismException e) {
                assertThat(e.state()).as(e.getMessage()).isEqualTo(SqlState.WRITE_CONFLICT);
                assertThat(mayFail).as(e.getMessage()).isTrue();
            }
            try (Snapshot snapshot = store.snapshot()) {
                verify(snapshot, committed);
            }
        }

        private void verify(Snapshot snapshot, Set<List<Object>> expected) {
            Map<Long, List<Object>> rows = select(snapshot, table, row -> true);
            assertThat(new HashSet<>(rows.values())).isEqualTo(expected);
            assertThat(snapshot.data(table).rowCount()).isEqualTo(rows.size()).isEqualTo(expected.size());
            for (KeyDefinition key : snapshot.catalog().table(table).keys()) {
                int column = key.columnIds().get(0);
                for (int probes = 0; probes < 4; probes++) {
                    Object value = column == 0 ? (Object) (long) random.nextInt(KEYS) : "text " + random.nextInt(7);
                    assertThat(find(snapshot, table, key, List.of(value)).stream()
                                    .sorted()
                                    .toList())
                            .isEqualTo(rows.keySet().stream()
                                    .filter(id -> value.equals(rows.get(id).get(column)))
                                    .sorted()
                                    .toList());
                }
            }
        }
    }
}
