package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.constraint.Link;
import dev.asterism.storage.constraint.MissingParents;
import dev.asterism.storage.constraint.Orphans;
import dev.asterism.storage.constraint.PartialKeys;
import dev.asterism.storage.constraint.UniqueKeys;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.journal.SequenceCounters;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import java.util.ArrayList;
import java.util.List;

/**
 * Moves a transaction's changes from the version that it started on to the latest, or finds that they conflict.
 *
 * <p>Each statement checked its constraints against its own snapshot. Here they are checked again, but only where
 * another commit wrote to a table that they depend on.
 */
final class Rebase {
    private final Version start;
    private final DatabaseState base;
    private final DatabaseState own;
    private final List<TableDelta> deltas = new ArrayList<>();

    Rebase(Version start, DatabaseState own) {
        this.start = start;
        this.base = start.state();
        this.own = own;
        for (TableState table : own.newSince(base)) {
            deltas.add(new TableDelta(base.find(table.id()), table));
        }
    }

    /** The state that the commit will make, though with the new rows still in the transaction's own tails. */
    DatabaseState onto(DatabaseState latest, Scratch scratch) {
        if (latest.equals(base)) {
            return own;
        }
        deltas.forEach(delta -> requireCompatible(delta, latest));
        DatabaseState merged = latest.withCatalog(CatalogMerge.merge(base.catalog(), own.catalog(), latest.catalog()));
        for (TableDelta delta : deltas) {
            merged = merged.with(delta.moveOnto(merged.table(delta.tableId()), start.relocations(), scratch));
        }
        try {
            for (TableDelta delta : deltas) {
                checkAsChild(delta, merged, latest, scratch);
                checkAsParent(delta, merged, latest, scratch);
            }
        } catch (AsterismException e) {
            boolean broken = e.state() == SqlState.UNIQUE_VIOLATION || e.state() == SqlState.FOREIGN_KEY_VIOLATION;
            throw broken ? Conflicts.of(e) : e;
        }
        return merged;
    }

    List<TableDelta> deltas() {
        return deltas;
    }

    /** Adds the tables' edits, for the latest state under the commit's catalog. */
    void encode(DatabaseState latest, SequenceCounters counters, Stored.Edit.Builder edit, Scratch scratch) {
        for (TableDelta delta : deltas) {
            TableState table = latest.table(delta.tableId());
            edit.addTables(delta.encode(table, scratch));
            counters.addTo(edit, latest.catalog().partsOf(table.id()).stream(), SequenceCounter::toLog);
        }
        // A checkpoint stores no position for a sequence that is not committed yet.
        counters.addTo(
                edit,
                own.catalog().objectsChangedSince(base.catalog()).stream()
                        .flatMap(id -> own.catalog().findObject(id).stream()),
                SequenceCounter::toLog);
    }

    private void requireCompatible(TableDelta delta, DatabaseState latest) {
        TableState before = base.find(delta.tableId());
        if (before == null) {
            return;
        }
        TableState now = latest.find(delta.tableId());
        String name = before.definition().name();
        if (now == null || now.epoch() != before.epoch() || !now.definition().equals(before.definition())) {
            throw Conflicts.definition(name);
        }
        boolean alters = !own.table(delta.tableId()).definition().equals(before.definition());
        if ((alters || delta.replacesRows() || delta.buildsIndex()) && now.writes() != before.writes()) {
            throw Conflicts.rows(name);
        }
    }

    private boolean wasWritten(long tableId, DatabaseState latest) {
        TableState before = base.find(tableId);
        TableState now = latest.find(tableId);
        return now != null && (before == null || now.writes() != before.writes());
    }

    private void checkAsChild(TableDelta delta, DatabaseState merged, DatabaseState latest, Scratch scratch) {
        TableState table = merged.table(delta.tableId());
        if (wasWritten(table.id(), latest)) {
            UniqueKeys.checkInserted(table, delta.inserted(), delta.runs(), scratch);
            PartialKeys.checkInserted(merged.catalog(), table, delta.inserted(), scratch);
        }
        for (ForeignKeyDefinition foreignKey : table.definition().foreignKeys()) {
            if (foreignKey.enforced() && wasWritten(foreignKey.parentTableId(), latest)) {
                Link link = Link.of(merged, table.id(), foreignKey);
                if (declares(base, table.id(), foreignKey)) {
                    MissingParents.check(link, delta.inserted(), scratch);
                } else {
                    MissingParents.checkStored(link, scratch);
                }
            }
        }
    }

    private void checkAsParent(TableDelta delta, DatabaseState merged, DatabaseState latest, Scratch scratch) {
        for (Catalog.Reference reference : merged.catalog().referencesTo(delta.tableId())) {
            long childId = reference.child().id();
            ForeignKeyDefinition foreignKey = reference.foreignKey();
            if (foreignKey.enforced() && (wasWritten(childId, latest) || !declares(own, childId, foreignKey))) {
                Link link = Link.of(merged, childId, foreignKey);
                if (delta.replacesRows()) {
                    MissingParents.checkStored(link, scratch);
                } else {
                    Orphans.refuse(link, delta.deleted(), scratch);
                }
            }
        }
    }

    private static boolean declares(DatabaseState state, long tableId, ForeignKeyDefinition foreignKey) {
        TableState table = state.find(tableId);
        return table != null && table.definition().foreignKeys().contains(foreignKey);
    }
}
