package dev.asterism.engine.cache;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.limit.DeepStack;
import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans, shared by a database's sessions. A plan holds no data, so a change of rows never makes it wrong; it is made
 * again only because it may have become slow.
 */
public final class PlanCache<P> {
    /** Weights are characters of SQL, and this much for each node of the plan. */
    private static final int NODE_WEIGHT = 64;

    private static final int CAPACITY = 512 << 10;
    /** A table that grows or shrinks by this factor is planned for again. */
    private static final int STALE_FACTOR = 2;
    /** Below this many rows every plan is quick. */
    private static final int FEW_ROWS = 100;

    /** Catalogs are equal only when they are the same object, so DDL, committed or not, gives a new key. */
    private record Key(
            String text,
            List<DataType> valueTypes,
            Catalog catalog,
            String schema,
            @Nullable String temporarySchema,
            boolean starRewrite,
            boolean optionalRules) {}

    private record Entry<P>(P planned, Map<Long, Long> rowsOfTable, List<AttachedTable> attached, boolean deep) {}

    private final BoundedCache<Key, Entry<P>> entries = new BoundedCache<>(CAPACITY);
    private final Function<P, PhysicalPlan> physicalPlan;

    public PlanCache(Function<P, PhysicalPlan> physicalPlan) {
        this.physicalPlan = physicalPlan;
    }

    public P get(Syntax syntax, PlanningContext context, Supplier<P> planner) {
        Snapshot snapshot = context.snapshot();
        List<DataType> valueTypes = Stream.concat(context.parameters().stream(), syntax.liftedValues().stream())
                .map(TypedValue::type)
                .toList();
        Key key = new Key(
                syntax.cacheKey(),
                valueTypes,
                snapshot.catalog(),
                context.schema(),
                context.temporarySchema(),
                context.starRewrite(),
                context.optionalRules());
        Entry<P> entry = entries.get(key);
        if (entry != null && isFresh(entry, snapshot) && areUnchanged(entry.attached(), context)) {
            if (entry.deep()) {
                Watch.needDeepStack();
            }
            return entry.planned();
        }
        P planned = planner.get();
        Map<Long, Long> rowsOfTable = new HashMap<>();
        Set<PhysicalPlan> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        collect(physicalPlan.apply(planned), nodes);
        for (PhysicalPlan node : nodes) {
            if (node instanceof ScanExec scan) {
                rowsOfTable.put(scan.tableId(), snapshot.data(scan.tableId()).rowCount());
            }
        }
        // An entry keeps its catalog alive, so a large catalog counts against it.
        int weight = key.text().length()
                + NODE_WEIGHT * nodes.size()
                + 4 * snapshot.catalog().tables().size();
        entries.put(
                key,
                new Entry<>(planned, rowsOfTable, context.attachedTables().found(), DeepStack.isCurrent()),
                weight);
        return planned;
    }

    private static void collect(PhysicalPlan plan, Set<PhysicalPlan> nodes) {
        if (nodes.add(plan)) {
            plan.inputs().forEach(input -> collect(input, nodes));
        }
    }

    private static boolean areUnchanged(List<AttachedTable> tables, PlanningContext context) {
        for (AttachedTable table : tables) {
            if (!context.attachedTables().find(table.name()).equals(Optional.of(table))) {
                return false;
            }
        }
        return true;
    }

    private boolean isFresh(Entry<P> entry, Snapshot snapshot) {
        for (Map.Entry<Long, Long> table : entry.rowsOfTable().entrySet()) {
            long then = table.getValue() + FEW_ROWS;
            long now = snapshot.data(table.getKey()).rowCount() + FEW_ROWS;
            if (Math.max(then, now) > STALE_FACTOR * Math.min(then, now)) {
                return false;
            }
        }
        return true;
    }
}
