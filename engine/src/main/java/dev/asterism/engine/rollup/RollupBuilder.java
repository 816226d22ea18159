package dev.asterism.engine.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.rollup.GroupSet;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.rollup.RollupFiles;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.rollup.RollupWriter;
import dev.asterism.storage.rollup.RowChanges;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes versions of one rollup's rows. The caller closes each. */
record RollupBuilder(DefinedRollup defined, RollupFiles files, RollupRunner runner) {
    /** Changed facts that fill no more than this part of a block are not worth grouping, nor a second thread. */
    private static final int FEW_IN_A_BLOCK = 8;

    /** A version, and how many base rows were read to make it. */
    record Corrected(RollupRows rows, long baseRows) {}

    /** Sums up all the rows of a snapshot. */
    RollupRows build(Snapshot snapshot) {
        try (RollupWriter writer = files.write(defined.rollup.table(), runner.cancel()::check)) {
            sumUp(snapshot, List.of(), writer);
            return writer.finish(snapshot, defined.tableIds, new RollupRows.Facts(defined.fingerprint, 0, false));
        }
    }

    /**
     * Takes away what the changed facts gave in the basis, and adds what they give in a snapshot, which may be the older.
     *
     * @param isShared whether other sessions will read the result
     * @return null if more than {@code limit} base rows would be read
     */
    @Nullable
    Corrected correct(RollupRows earlier, Snapshot snapshot, long limit, boolean isShared) {
        int fact = defined.shape.fact(snapshot);
        RowChanges changes = ChangedFacts.of(defined, fact, earlier, snapshot, runner, limit);
        if (changes == null) {
            return null;
        }
        TableDefinition excerpt = defined.excerpts.get(fact);
        try (RollupWriter writer = files.appendTo(earlier, isShared, runner.cancel()::check)) {
            if (ChangedFacts.hasSameDimensions(defined, fact, earlier, snapshot)) {
                changes.all(excerpt).forEach(facts -> sumUpChanges(fact, facts, snapshot, true, writer));
            } else {
                Snapshot basis = new Overlay(snapshot, earlier::basis);
                sumUpChanges(fact, changes.removed(excerpt), basis, earlier.hasIndexesOf(snapshot), writer);
                sumUpChanges(fact, changes.added(excerpt), snapshot, true, writer);
            }
            RollupRows.Facts facts = earlier.facts();
            boolean isInDoubt = facts.isInDoubt() || (defined.isFragile && changes.hasRemovals());
            return new Corrected(
                    writer.finish(
                            snapshot,
                            defined.tableIds,
                            new RollupRows.Facts(
                                    defined.fingerprint, facts.corrections() + writer.rowCount(), isInDoubt)),
                    changes.count());
        }
    }

    /**
     * Puts rows beyond doubt, by computing again the groups whose totals a removal may have left wrong.
     *
     * @param snapshot one that the rows are based on
     * @return null if those groups have more than {@code limit} base rows
     */
    @Nullable
    Corrected mend(RollupRows rows, Snapshot snapshot, long limit, boolean isShared) {
        Snapshot stored = holding(rows, snapshot);
        GroupSet touched =
                groupsIn(defined.plan(List.of("removals"), () -> defined.plans.removals(rows.data())), stored);
        GroupSet damaged = touched.isEmpty() ? touched : groupsIn(defined.plans.damaged(rows.data(), touched), stored);
        try (RollupWriter writer = files.appendTo(rows, isShared, runner.cancel()::check)) {
            long baseRows = damaged.isEmpty() ? 0 : remove(defined.plans.rowsOf(rows.data(), damaged), stored, writer);
            if (baseRows > limit) {
                return null;
            }
            if (baseRows > 0) {
                sumUp(snapshot, damaged.conditions(defined.shape.keys()), writer);
            }
            long corrections = rows.facts().corrections() + writer.rowCount();
            return new Corrected(
                    writer.finish(rows, new RollupRows.Facts(defined.fingerprint, corrections, false)), baseRows);
        }
    }

    private GroupSet groupsIn(PhysicalPlan keys, Snapshot stored) {
        GroupSet groups = new GroupSet(defined.shape);
        runner.run(keys, stored, defined.zone, batch -> {
            groups.add(batch);
            return true;
        });
        return groups;
    }

    /** Removes the rows that a plan finds, and returns how many base rows they stand for. */
    private long remove(PhysicalPlan idsAndCounts, Snapshot stored, RollupWriter writer) {
        long[] baseRows = {0};
        runner.run(idsAndCounts, stored, defined.zone, batch -> {
            writer.remove(RollupRunner.longs(batch, 0));
            baseRows[0] += Arrays.stream(RollupRunner.longs(batch, 1)).sum();
            return true;
        });
        return baseRows[0];
    }

    /** The same totals with one row for each group. They must not be in doubt, since this hides what was removed. */
    RollupRows consolidate(RollupRows rows, Snapshot snapshot) {
        try (RollupWriter writer = files.write(defined.rollup.table(), runner.cancel()::check)) {
            write(defined.plans.consolidate(rows.data()), holding(rows, snapshot), writer);
            return writer.finish(rows, new RollupRows.Facts(defined.fingerprint, 0, false));
        }
    }

    private static Snapshot holding(RollupRows rows, Snapshot snapshot) {
        return new Overlay(snapshot, id -> rows.data());
    }

    private void sumUp(Snapshot snapshot, List<Expression> conditions, RollupWriter writer) {
        int fact = defined.shape.fact(snapshot);
        Snapshot whole = Overlay.withFacts(snapshot, defined.data(fact, snapshot));
        write(defined.plans.sumUp(fact, whole, conditions), whole, writer);
    }

    private void sumUpChanges(
            int fact, TableData facts, Snapshot dimensions, boolean usesIndexes, RollupWriter writer) {
        if (facts.rowCount() > 0) {
            Snapshot snapshot = Overlay.withFacts(dimensions, facts);
            boolean areFew = facts.rowCount() <= files.blockRows() / FEW_IN_A_BLOCK;
            RollupBuilder builder = areFew ? new RollupBuilder(defined, files, runner.alone()) : this;
            builder.write(defined.sumUpChanges(fact, snapshot, areFew, usesIndexes), snapshot, writer);
        }
    }

    private void write(PhysicalPlan plan, Snapshot snapshot, RollupWriter writer) {
        runner.run(plan, snapshot, defined.zone, batch -> {
            writer.append(batch);
            return true;
        });
    }
}
