package dev.asterism.engine.rollup;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.RollupPlans;
import dev.asterism.planner.rollup.Measure;
import dev.asterism.planner.rollup.Rollup;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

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
    final FactSearches searches;
    private final boolean readsZone;
    /** By place, what plans see of some of a table's rows. */
    final List<TableDefinition> excerpts;

    private final Map<Integer, List<RollupShape.Link>> links = new ConcurrentHashMap<>();
    private final Map<List<Object>, PhysicalPlan> kept = new ConcurrentHashMap<>();

    DefinedRollup(ViewDefinition view, RollupShape shape, ZoneId zone, FactSearches searches) {
        this.searches = searches;
        this.rollup = new Rollup(shape.asTable(view.id(), new RelationName(view.schema(), view.name())), shape);
        this.shape = shape;
        this.zone = zone;
        this.fingerprint = shape.fingerprint(zone);
        this.plans = new RollupPlans(rollup);
        this.tableIds = shape.tableIds();
        this.isFragile = shape.measures().stream().anyMatch(Measure::isFragile);
        this.excerpts = IntStream.range(0, shape.tables().size())
                .mapToObj(plans::excerpt)
                .toList();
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

    List<RollupShape.Link> linksFrom(int fact) {
        return links.computeIfAbsent(fact, shape::linksFrom);
    }

    /** {@link RollupPlans#sumUpChanges}, for tables of about the snapshot's sizes. */
    PhysicalPlan sumUpChanges(int fact, Snapshot snapshot, boolean areFew, boolean usesIndexes) {
        long allRows = 0;
        for (long id : tableIds) {
            allRows += snapshot.data(id).rowCount();
        }
        return plan(
                List.of(
                        "sums",
                        fact,
                        areFew,
                        usesIndexes,
                        areFew ? 0 : size(snapshot.data(RollupPlans.FACTS).rowCount()),
                        size(allRows)),
                () -> plans.sumUpChanges(fact, snapshot, areFew, usesIndexes));
    }

    /** A plan that is made once. The key tells it from the others. */
    PhysicalPlan plan(List<Object> key, Supplier<PhysicalPlan> planner) {
        return kept.computeIfAbsent(key, same -> planner.get());
    }

    private static int size(long rows) {
        return Long.numberOfLeadingZeros(rows) / BITS_OF_A_SIZE;
    }
}
