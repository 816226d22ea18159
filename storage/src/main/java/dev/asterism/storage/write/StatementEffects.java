package dev.asterism.storage.write;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.constraint.ChangedKeys;
import dev.asterism.storage.constraint.Link;
import dev.asterism.storage.constraint.MissingParents;
import dev.asterism.storage.constraint.Orphans;
import dev.asterism.storage.constraint.PartialKeys;
import dev.asterism.storage.constraint.UniqueKeys;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.RowMarks;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.transaction.ChildRows;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Applies a statement's rows to a state, follows the actions of foreign keys to their end, then checks every constraint. */
final class StatementEffects {
    /** Keys that refer to each other in a circle can pass an update round for ever. */
    private static final int MOST_UPDATE_STEPS = 10_000;

    private final Scratch scratch;
    private final ChildRows childRows;
    private final List<Effect> effects = new ArrayList<>();
    private DatabaseState state;
    private int updateSteps;

    private record Effect(
            long tableId,
            Map<Long, RowMask> deleted,
            Map<Long, RowMask> superseded,
            List<ChangedKeys> changedKeys,
            List<RowSelection> inserted,
            Map<List<Integer>, List<Run>> runs) {}

    StatementEffects(DatabaseState state, Scratch scratch, ChildRows childRows) {
        this.state = state;
        this.scratch = scratch;
        this.childRows = childRows;
    }

    void apply(
            long tableId,
            Map<Long, RowMask> deleted,
            Map<Long, RowMask> superseded,
            List<ChangedKeys> changedKeys,
            Inserter inserter) {
        Inserter.Inserted inserted =
                inserter.finish(state.table(tableId).withDeleted(deleted).withDeleted(superseded));
        if (!deleted.isEmpty() || !superseded.isEmpty() || !inserted.rows().isEmpty()) {
            state = state.with(inserted.table());
            effects.add(new Effect(tableId, deleted, superseded, changedKeys, inserted.rows(), inserted.runs()));
        }
    }

    DatabaseState finish() {
        // Actions add effects while we go through them.
        int next = 0;
        while (next < effects.size()) {
            Effect effect = effects.get(next++);
            for (Catalog.Reference reference : state.catalog().referencesTo(effect.tableId())) {
                if (reference.foreignKey().enforced() && acts(reference)) {
                    followDeletes(reference, effect.deleted());
                }
            }
            effect.changedKeys().stream().filter(keys -> !keys.isEmpty()).forEach(this::followUpdates);
        }
        for (Effect effect : effects) {
            UniqueKeys.checkInserted(state.table(effect.tableId()), effect.inserted(), effect.runs(), scratch);
            PartialKeys.checkInserted(state.catalog(), state.table(effect.tableId()), effect.inserted(), scratch);
            checkForeignKeys(effect);
        }
        return state;
    }

    Set<Long> changedTables() {
        return effects.stream().map(Effect::tableId).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static boolean acts(Catalog.Reference reference) {
        return reference.foreignKey().onDelete() != ForeignKeyDefinition.Action.RESTRICT;
    }

    private void followDeletes(Catalog.Reference reference, Map<Long, RowMask> deletedParents) {
        ForeignKeyDefinition foreignKey = reference.foreignKey();
        Link link = Link.of(state, reference.child().id(), foreignKey);
        TableState child = link.child();
        RowMarks marks = new RowMarks(child.parts());
        Orphans.find(link, deletedParents, scratch, marks::add);
        if (foreignKey.onDelete() == ForeignKeyDefinition.Action.CASCADE) {
            apply(child.id(), marks.build(), Map.of(), List.of(), new Inserter(child, scratch));
        } else {
            rewrite(reference, foreignKey.onDelete(), marks.build(), rows -> Map.of());
        }
    }

    private void followUpdates(ChangedKeys keys) {
        Catalog.Reference reference = keys.reference();
        if (++updateSteps > MOST_UPDATE_STEPS) {
            throw new AsterismException(
                    SqlState.STATEMENT_TOO_COMPLEX,
                    "ON UPDATE actions go on for more than %d steps, at foreign key \"%s\""
                            .formatted(MOST_UPDATE_STEPS, reference.foreignKey().name()));
        }
        RowMarks marks = new RowMarks(state.table(reference.child().id()).parts());
        Function<Batch, Map<Integer, FlatVector>> parentValues = keys.findChildren(state, scratch, marks::add);
        rewrite(reference, reference.foreignKey().onUpdate(), marks.build(), parentValues);
    }

    /** Gives some of a child's rows another foreign key, which may in turn be a key that others refer to. */
    private void rewrite(
            Catalog.Reference reference,
            ForeignKeyDefinition.Action action,
            Map<Long, RowMask> children,
            Function<Batch, Map<Integer, FlatVector>> parentValues) {
        TableState child = state.table(reference.child().id());
        Inserter inserter = new Inserter(child, scratch);
        List<ChangedKeys> changedKeys = ChangedKeys.of(state, child.id());
        child.read(RowSelection.exactly(children), child.columnIds(), scratch, (columns, rowIds) -> {
            List<FlatVector> cleared = new ArrayList<>(columns);
            for (int columnId : reference.foreignKey().columnIds()) {
                int position = child.definition().position(columnId);
                cleared.set(
                        position,
                        ConstantVector.ofNull(columns.get(position).layout(), rowIds.length)
                                .flatten());
            }
            Batch rows = childRows.rewrite(
                    reference,
                    action,
                    Batch.of(rowIds.length, cleared),
                    parentValues.apply(Batch.of(rowIds.length, columns)));
            inserter.add(
                    IntStream.range(0, columns.size())
                            .mapToObj(rows::flatColumn)
                            .toList(),
                    rowIds.length);
            changedKeys.forEach(keys -> keys.add(rowIds, rows));
        });
        apply(child.id(), Map.of(), children, changedKeys, inserter);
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
