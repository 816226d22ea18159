package dev.asterism.storage.write;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.constraint.ChangedKeys;
import dev.asterism.storage.constraint.Link;
import dev.asterism.storage.constraint.MissingParents;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.RowMarks;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.transaction.ChildRows;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.List;

/** Gathers a statement's rows beside the transaction, which sees nothing of them until all checks have passed. */
final class StatementChange implements TableChange {
    private final Workspace workspace;
    private final DatabaseState before;
    private final DatabaseState start;
    private final long tableId;
    private final boolean replacing;
    private final Scratch scratch;
    private final Inserter inserter;
    private final RowMarks deleted;
    private final RowMarks superseded;
    private final List<ChangedKeys> changedKeys;
    private final List<StatementChange> others = new ArrayList<>();
    private boolean over;

    /** When {@code replacing}, {@code start} has the table emptied and redefined already. */
    StatementChange(Workspace workspace, DatabaseState start, long tableId, boolean replacing, Scratch scratch) {
        this.workspace = workspace;
        this.before = workspace.state();
        this.start = start;
        this.tableId = tableId;
        this.replacing = replacing;
        this.scratch = scratch;
        TableState table = start.table(tableId);
        this.inserter = new Inserter(table, scratch);
        this.deleted = new RowMarks(table.parts());
        this.superseded = new RowMarks(table.parts());
        this.changedKeys = ChangedKeys.of(start, tableId);
    }

    @Override
    public void insert(Batch rows) {
        requireOpen();
        if (rows.rowCount() > 0) {
            List<FlatVector> columns = new ArrayList<>(rows.columnCount());
            for (int channel = 0; channel < rows.columnCount(); channel++) {
                columns.add(rows.flatColumn(channel));
            }
            inserter.add(columns, rows.rowCount());
        }
    }

    @Override
    public void adopt(List<StagedExtent> extents) {
        requireOpen();
        extents.forEach(inserter::adopt);
    }

    @Override
    public void delete(LongVector rowIds) {
        requireOpen();
        deleted.addAll(rowIds);
    }

    @Override
    public void supersede(LongVector rowIds) {
        requireOpen();
        superseded.addAll(rowIds);
    }

    @Override
    public void noteUpdates(LongVector rowIds, Batch newRows) {
        requireOpen();
        changedKeys.forEach(keys -> keys.add(rowIds.values(), newRows));
    }

    @Override
    public TableChange alongside(long otherTableId) {
        requireOpen();
        StatementChange other = new StatementChange(workspace, start, otherTableId, false, scratch);
        others.add(other);
        return other;
    }

    @Override
    public void finish(ChildRows childRows) {
        requireOpen();
        try {
            StatementEffects effects = new StatementEffects(start, scratch, childRows);
            addTo(effects);
            DatabaseState state = effects.finish();
            if (replacing) {
                checkChildren(state);
            }
            workspace.advance(before, workspace.settle(state, effects.changedTables(), scratch), scratch);
        } finally {
            close();
        }
    }

    private void addTo(StatementEffects effects) {
        effects.apply(tableId, deleted.build(), superseded.build(), changedKeys, inserter);
        others.forEach(other -> other.addTo(effects));
    }

    private void checkChildren(DatabaseState state) {
        for (Catalog.Reference reference : state.catalog().referencesTo(tableId)) {
            if (reference.foreignKey().enforced()) {
                MissingParents.checkStored(Link.of(state, reference.child().id(), reference.foreignKey()), scratch);
            }
        }
    }

    private void requireOpen() {
        if (over) {
            throw new IllegalStateException("the change is over");
        }
    }

    @Override
    public void close() {
        over = true;
        scratch.close();
    }
}
