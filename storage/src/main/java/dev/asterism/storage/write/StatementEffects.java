package dev.asterism.storage.write;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.Link;
import dev.asterism.storage.constraint.MissingParents;
import dev.asterism.storage.constraint.Orphans;
import dev.asterism.storage.constraint.UniqueKeys;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.RowMarks;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Applies a statement's rows to a state, follows its ON DELETE actions to their end, then checks every constraint. */
final class StatementEffects {
    private final Scratch scratch;
    private final BiConsumer<TableDefinition, Batch> checkRows;
    private final List<Effect> effects = new ArrayList<>();
    private DatabaseState state;

    private record Effect(
            long tableId,
            Map<Long, RowMask> deleted,
            Map<Long, RowMask> superseded,
            List<RowSelection> inserted,
            Map<List<Integer>, List<Run>> runs) {}

    StatementEffects(DatabaseState state, Scratch scratch, BiConsumer<TableDefinition, Batch> checkRows) {
        this.state = state;
        this.scratch = scratch;
        this.checkRows = checkRows;
    }

    void apply(long tableId, Map<Long, RowMask> deleted, Map<Long, RowMask> superseded, Inserter inserter) {
        Inserter.Inserted inserted =
                inserter.finish(state.table(tableId).withDeleted(deleted).withDeleted(superseded));
        if (!deleted.isEmpty() || !superseded.isEmpty() || !inserted.rows().isEmpty()) {
            state = state.with(inserted.table());
            effects.add(new Effect(tableId, deleted, superseded, inserted.rows(), inserted.runs()));
        }
    }

    DatabaseState finish() {
        // Actions add effects while we go through them.
        int next = 0;
        while (next < effects.size()) {
            Effect effect = effects.get(next++);
            for (Catalog.Reference reference : state.catalog().referencesTo(effect.tableId())) {
                if (reference.foreignKey().enforced() && acts(reference)) {
                    act(reference, effect.deleted());
                }
            }
        }
        for (Effect effect : effects) {
            UniqueKeys.checkInserted(state.table(effect.tableId()), effect.inserted(), effect.runs(), scratch);
            checkForeignKeys(effect);
        }
        return state;
    }

    Set<Long> changedTables() {
        return effects.stream().map(Effect::tableId).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean acts(Catalog.Reference reference) {
        return reference.foreignKey().onDelete() != ForeignKeyDefinition.OnDelete.RESTRICT;
    }

    private void act(Catalog.Reference reference, Map<Long, RowMask> deletedParents) {
        ForeignKeyDefinition foreignKey = reference.foreignKey();
        Link link = Link.of(state, reference.child().id(), foreignKey);
        TableState child = link.child();
        RowMarks marks = new RowMarks(child.parts());
        Orphans.find(link, deletedParents, scratch, marks::add);
        Map<Long, RowMask> orphans = marks.build();
        Inserter inserter = new Inserter(child, scratch);
        if (foreignKey.onDelete() == ForeignKeyDefinition.OnDelete.CASCADE) {
            apply(child.id(), orphans, Map.of(), inserter);
            return;
        }
        child.read(RowSelection.exactly(orphans), child.columnIds(), scratch, (columns, rowIds) -> {
            List<FlatVector> rewritten = new ArrayList<>(columns);
            for (int columnId : foreignKey.columnIds()) {
                int position = child.definition().position(columnId);
                rewritten.set(
                        position,
                        ConstantVector.ofNull(columns.get(position).layout(), rowIds.length)
                                .flatten());
            }
            inserter.add(rewritten, rowIds.length);
            checkRows.accept(child.definition(), Batch.of(rowIds.length, rewritten));
        });
        apply(child.id(), Map.of(), orphans, inserter);
    }

    private void checkForeignKeys(Effect effect) {
        for (ForeignKeyDefinition foreignKey :
                state.table(effect.tableId()).definition().foreignKeys()) {
            if (foreignKey.enforced() && !effect.inserted().isEmpty()) {
                MissingParents.check(Link.of(state, effect.tableId(), foreignKey), effect.inserted(), scratch);
            }
        }
        if (effect.deleted().isEmpty() && effect.superseded().isEmpty()) {
            return;
        }
        for (Catalog.Reference reference : state.catalog().referencesTo(effect.tableId())) {
            if (reference.foreignKey().enforced()) {
                Link link = Link.of(state, reference.child().id(), reference.foreignKey());
                Orphans.refuse(link, effect.superseded(), scratch);
                if (!acts(reference)) {
                    Orphans.refuse(link, effect.deleted(), scratch);
                }
            }
        }
    }
}
