package dev.asterism.storage.store;

import static dev.asterism.storage.store.Tables.TINY;
import static dev.asterism.storage.store.Tables.alter;
import static dev.asterism.storage.store.Tables.assertFails;
import static dev.asterism.storage.store.Tables.commit;
import static dev.asterism.storage.store.Tables.createTable;
import static dev.asterism.storage.store.Tables.delete;
import static dev.asterism.storage.store.Tables.insert;
import static dev.asterism.storage.store.Tables.key;
import static dev.asterism.storage.store.Tables.keyed;
import static dev.asterism.storage.store.Tables.pairs;
import static dev.asterism.storage.store.Tables.range;
import static dev.asterism.storage.store.Tables.referring;
import static dev.asterism.storage.store.Tables.row;
import static dev.asterism.storage.store.Tables.table;
import static dev.asterism.storage.store.Tables.truncate;
import static dev.asterism.storage.store.Tables.update;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition.Action;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Pairs of concurrent transactions, each committed in both orders, with and without a vacuum between. */
class ConflictTest {
    private static final long PARENT = 1_000_001;
    private static final long CHILD = 1_000_002;
    private static final long LOOSE = 1_000_003;

    private final List<SimulatedDisk> disks = new ArrayList<>();

    @AfterEach
    void everyConstraintStillHolds() {
        disks.forEach(Tables::assertSound);
    }

    /** A parent of 30 rows; a child that refers to its row 0; and a table with no constraint, which names row 7. */
    private Store newStore() {
        SimulatedDisk disk = new SimulatedDisk();
        disks.add(disk);
        Store store = Store.open(disk, TINY);
        createTable(store, pairs(PARENT, "parent"));
        createTable(store, referring(pairs(CHILD, "child"), 1, PARENT, Action.RESTRICT));
        createTable(store, table(LOOSE, "loose", DataType.BIGINT, DataType.BIGINT));
        commit(store, transaction -> insert(transaction, PARENT, range(0, 28)));
        commit(store, transaction -> {
            insert(transaction, PARENT, range(28, 30));
            insert(transaction, CHILD, range(0, 1));
            insert(transaction, LOOSE, range(7, 8));
        });
        commit(store, transaction -> delete(transaction, PARENT, row -> key(row) == 2));
        return store;
    }

    private void race(Consumer<Transaction> one, Consumer<Transaction> other, Consumer<Transaction> commitLater) {
        for (int variant = 0; variant < 4; variant++) {
            try (Store store = newStore();
                    Transaction first = store.begin();
                    Transaction second = store.begin()) {
                (variant % 2 == 0 ? one : other).accept(first);
                (variant % 2 == 0 ? other : one).accept(second);
                first.commit();
                if (variant >= 2) {
                    store.vacuum();
                }
                commitLater.accept(second);
            }
        }
    }

    private void assertConflict(Consumer<Transaction> one, Consumer<Transaction> other) {
        race(one, other, later -> assertFails(SqlState.WRITE_CONFLICT, "retry", later::commit));
    }

    private void assertBothCommit(Consumer<Transaction> one, Consumer<Transaction> other) {
        race(one, other, Transaction::commit);
    }

    private static Consumer<Transaction> deleting(int key) {
        return transaction -> delete(transaction, PARENT, row -> key(row) == key);
    }

    private static Consumer<Transaction> updating(int key) {
        return transaction -> update(transaction, PARENT, row -> key(row) == key, row -> row(key, -1));
    }

    private static Consumer<Transaction> inserting(long table, List<List<Object>> rows) {
        return transaction -> insert(transaction, table, rows);
    }

    private static Consumer<Transaction> altering(long table, UnaryOperator<TableDefinition> change) {
        return transaction -> alter(transaction, table, change);
    }

    private static Consumer<Transaction> defining(UnaryOperator<Catalog> change) {
        return transaction -> transaction.changeCatalog(change);
    }

    @Test
    void writersOfOneRow() {
        for (int key : new int[] {5, 29}) {
            assertConflict(deleting(key), deleting(key));
            assertConflict(updating(key), deleting(key));
            assertConflict(updating(key), updating(key));
            assertBothCommit(updating(key), deleting(key - 1));
        }
    }

    @Test
    void insertsOfOneKey() {
        assertConflict(inserting(PARENT, range(40, 41)), inserting(PARENT, range(40, 41)));
        assertConflict(inserting(PARENT, range(40, 41)), inserting(PARENT, range(35, 70)));
        assertConflict(inserting(PARENT, range(40, 70)), inserting(PARENT, range(69, 99)));
        assertBothCommit(inserting(PARENT, range(40, 70)), inserting(PARENT, range(70, 99)));
    }

    @Test
    void aParentsDeleteAndAChildsInsert() {
        assertConflict(deleting(7), inserting(CHILD, range(7, 8)));
        assertConflict(deleting(7), inserting(CHILD, range(3, 20)));
        assertBothCommit(deleting(8), inserting(CHILD, range(7, 8)));
        assertBothCommit(updating(7), inserting(CHILD, range(7, 8)));
        assertConflict(
                transaction -> {
                    delete(transaction, CHILD, row -> true);
                    truncate(transaction, PARENT);
                },
                inserting(CHILD, range(7, 8)));
    }

    @Test
    void aNewForeignKeyAndAParentsDelete() {
        Consumer<Transaction> addingKey = altering(LOOSE, table -> referring(table, 1, PARENT, Action.CASCADE));
        assertConflict(addingKey, deleting(7));
        assertBothCommit(addingKey, deleting(8));
    }

    @Test
    void ddlAndWritesToItsTable() {
        Consumer<Transaction> unique = altering(LOOSE, table -> keyed(table, KeyDefinition.Kind.UNIQUE, 0));
        assertConflict(unique, inserting(LOOSE, range(7, 8)));
        assertConflict(transaction -> truncate(transaction, LOOSE), inserting(LOOSE, range(1, 2)));
        assertBothCommit(
                altering(PARENT, table -> keyed(table, KeyDefinition.Kind.UNIQUE, 1)), inserting(LOOSE, range(1, 2)));
    }

    @Test
    void twoChangesOfTheCatalog() {
        Consumer<Transaction> dropping = defining(catalog -> catalog.withoutTable(LOOSE));
        Consumer<Transaction> creating = defining(catalog -> catalog.withTable(pairs(2_000_001, "new")));
        ViewDefinition view =
                new ViewDefinition("public", "v", "", List.of(), List.of(new RelationName("public", "loose")), null);
        assertBothCommit(dropping, creating);
        assertConflict(creating, defining(catalog -> catalog.withTable(pairs(2_000_002, "NEW"))));
        assertConflict(dropping, altering(LOOSE, table -> table.withComment("kept")));
        assertConflict(dropping, defining(catalog -> catalog.withView(view)));
        assertConflict(
                defining(catalog -> catalog.withoutTable(CHILD).withoutTable(PARENT)),
                altering(LOOSE, table -> referring(table, 1, PARENT, Action.RESTRICT)));
    }
}
