package dev.asterism.engine.rollup;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.rollup.Measure;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.rollup.RollupFiles;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.rollup.RollupWriter;
import dev.asterism.storage.rollup.RowChanges;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes versions of one rollup's rows. The caller closes each. */
record RollupBuilder(DefinedRollup defined, RollupFiles files, RollupRunner runner) {
    /** A version, and how many base rows were read to make it. */
    record Corrected(RollupRows rows, long baseRows) {}

    /** Sums up all the rows of a snapshot. */
    RollupRows build(Snapshot snapshot) {
        int fact = defined.shape.fact(snapshot);
        try (RollupWriter writer = files.write(defined.rollup.table(), runner.cancel()::check)) {
            sumUp(fact, defined.data(fact, snapshot), snapshot, false, true, writer);
            return writer.finish(
                    snapshot, defined.tableIds, new RollupRows.Facts(defined.fingerprint, 0, false, false));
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
        TableDefinition excerpt = defined.plans.excerpt(fact);
        try (RollupWriter writer = files.appendTo(earlier, isShared, runner.cancel()::check)) {
            Snapshot basis = new Overlay(snapshot, earlier::basis);
            sumUp(fact, changes.removed(excerpt), basis, true, earlier.hasIndexesOf(snapshot), writer);
            RollupRows.Facts facts = earlier.facts();
            boolean hasRemovals = facts.hasRemovals() || writer.rowCount() > 0;
            sumUp(fact, changes.added(excerpt), snapshot, false, true, writer);
            return new Corrected(
                    writer.finish(
                            snapshot,
                            defined.tableIds,
                            new RollupRows.Facts(
                                    defined.fingerprint,
                                    facts.corrections() + writer.rowCount(),
                                    hasRemovals,
                                    facts.lostExtremes())),
                    changes.count());
        }
    }

    /** The same totals with one row for each group. */
    RollupRows consolidate(RollupRows rows, Snapshot snapshot) {
        boolean lostExtremes = !hasExtremes(rows, snapshot);
        try (RollupWriter writer = files.write(defined.rollup.table(), runner.cancel()::check)) {
            write(defined.plans.consolidate(rows.data()), holding(rows, snapshot), writer);
            return writer.finish(rows, new RollupRows.Facts(defined.fingerprint, 0, false, lostExtremes));
        }
    }

    /** Whether the measures that cannot be subtracted from are still right. A least value is, unless it was itself removed. */
    boolean hasExtremes(RollupRows rows, Snapshot snapshot) {
        List<Measure> fragile = defined.shape.measures().stream()
                .filter(measure -> !measure.isSubtractable())
                .toList();
        if (rows.facts().lostExtremes() || fragile.isEmpty() || !rows.facts().hasRemovals()) {
            return !rows.facts().lostExtremes();
        }
        return fragile.stream().allMatch(Measure::isExtreme)
                && runner.run(
                        defined.plans.lostExtremes(rows.data()), holding(rows, snapshot), defined.zone, lost -> false);
    }

    private static Snapshot holding(RollupRows rows, Snapshot snapshot) {
        return new Overlay(snapshot, id -> rows.data());
    }

    private void sumUp(
            int fact,
            TableData facts,
            Snapshot dimensions,
            boolean subtracts,
            boolean usesIndexes,
            RollupWriter writer) {
        if (facts.rowCount() > 0) {
            Snapshot snapshot = Overlay.withFacts(dimensions, facts);
            write(defined.sumUp(fact, snapshot, subtracts, usesIndexes), snapshot, writer);
        }
    }

    private void write(PhysicalPlan plan, Snapshot snapshot, RollupWriter writer) {
        runner.run(plan, snapshot, defined.zone, batch -> {
            writer.append(batch);
            return true;
        });
    }
}
