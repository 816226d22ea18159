package dev.asterism.engine.rollup;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.RollupPlans;
import dev.asterism.planner.rollup.Measure;
import dev.asterism.planner.rollup.Rollup;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A rollup as one catalog defines it, with the plans that have been made for it. Threads may share it. */
public final class DefinedRollup {
    /** A plan is made again when its facts or its tables are this many bits larger or smaller. */
    private static final int BITS_OF_A_SIZE = 3;

    final Rollup rollup;
    final RollupShape shape;
    final ZoneId zone;
    final String fingerprint;
    final RollupPlans plans;
    final Set<Long> tableIds;
    final boolean isFragile;
    private final boolean readsZone;
    private final Map<List<Object>, PhysicalPlan> sums = new ConcurrentHashMap<>();

    DefinedRollup(ViewDefinition view, RollupShape shape, ZoneId zone) {
        this.rollup = new Rollup(shape.asTable(view.id(), new RelationName(view.schema(), view.name())), shape);
        this.shape = shape;
        this.zone = zone;
        this.fingerprint = shape.fingerprint(zone);
        this.plans = new RollupPlans(rollup);
        this.tableIds = shape.tableIds();
        this.isFragile = shape.measures().stream().anyMatch(Measure::isFragile);
        this.readsZone = shape.readsZone();
    }

    long id() {
        return rollup.id();
    }

    boolean serves(ZoneId sessionZone) {
        return !readsZone || sessionZone.getRules().equals(zone.getRules());
    }

    List<TableData> tables(Snapshot snapshot) {
        return tableIds.stream().map(snapshot::data).toList();
    }

    long factCount(Snapshot snapshot) {
        return data(shape.fact(snapshot), snapshot).rowCount();
    }

    TableData data(int place, Snapshot snapshot) {
        return snapshot.data(shape.tables().get(place).id());
    }

    /** {@link RollupPlans#sumUp}, for tables of about the snapshot's sizes. */
    PhysicalPlan sumUp(int fact, Snapshot snapshot, boolean subtracts, boolean usesIndexes) {
        long allRows =
                tableIds.stream().mapToLong(id -> snapshot.data(id).rowCount()).sum();
        return sums.computeIfAbsent(
                List.of(
                        fact,
                        subtracts,
                        usesIndexes,
                        size(snapshot.data(RollupPlans.FACTS).rowCount()),
                        size(allRows)),
                key -> plans.sumUp(fact, snapshot, subtracts, usesIndexes, List.of()));
    }

    private static int size(long rows) {
        return Long.numberOfLeadingZeros(rows) / BITS_OF_A_SIZE;
    }
}
