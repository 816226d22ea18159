package dev.asterism.engine.cache;

import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.PlanSummary;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.optimize.DisabledRules;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.statement.TextReading;
import dev.asterism.planner.statement.TypedValue;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plans, shared by a database's sessions. A plan holds no data, so a change of rows never makes it wrong; it is made
 * again only because it may have become slow.
 */
public final class PlanCache<P> {
    /** What a plan takes for each character of its statement, and for each of its nodes. */
    private static final int CHARACTER_BYTES = 10;

    private static final int NODE_BYTES = 640;

    /** An entry keeps its catalog alive. Catalogs share their tables, but not their list of views. */
    private static final int VIEW_BYTES = 40;

    /** How many plans a statement may have at once, for values that select very different numbers of rows. */
    private static final int MOST_VARIANTS = 8;

    /** Catalogs are equal only when they are the same object, so DDL, committed or not, gives a new key. The text has the types of its lifted values. */
    private record Key(
            String text,
            List<DataType> parameterTypes,
            Catalog catalog,
            List<String> schemas,
            @Nullable String temporarySchema,
            boolean starRewrite,
            boolean optionalRules,
            DisabledRules disabledRules,
            @Nullable Map<Long, String> unusableRollups,
            Object audience) {
        Key forAudience(Object other) {
            return new Key(
                    text,
                    parameterTypes,
                    catalog,
                    schemas,
                    temporarySchema,
                    starRewrite,
                    optionalRules,
                    disabledRules,
                    unusableRollups,
                    other);
        }

        // A record's own two methods are slow until they are fully compiled, and every statement calls them.
        @Override
        public int hashCode() {
            return 31 * (31 * text.hashCode() + catalog.hashCode())
                    + parameterTypes.hashCode()
                    + Objects.hashCode(temporarySchema)
                    + schemas.hashCode()
                    + audience.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && text.equals(key.text)
                    && parameterTypes.equals(key.parameterTypes)
                    && catalog.equals(key.catalog)
                    && Objects.equals(schemas, key.schemas)
                    && Objects.equals(temporarySchema, key.temporarySchema)
                    && starRewrite == key.starRewrite
                    && optionalRules == key.optionalRules
                    && Objects.equals(disabledRules, key.disabledRules)
                    && Objects.equals(unusableRollups, key.unusableRollups)
                    && audience.equals(key.audience);
        }
    }

    private record Entry<P>(P planned, Assumptions assumptions, List<AttachedTable> attached, long bytes) {}

    private final Variants<Key, Entry<P>> entries = new Variants<>(MOST_VARIANTS, Entry::bytes);

    private final Function<P, PhysicalPlan> physicalPlan;
    private final Function<P, RollupChoice.Reliance> rollups;
    private final Function<P, PlanSummary> summary;

    public PlanCache(
            Function<P, PhysicalPlan> physicalPlan,
            Function<P, PlanSummary> summary,
            Function<P, RollupChoice.Reliance> rollups) {
        this.rollups = rollups;
        this.physicalPlan = physicalPlan;
        this.summary = summary;
    }

    public PlanSummary summaryOf(P planned) {
        return summary.apply(planned);
    }

    /** The rollups that cannot be used are null if none may be. */
    public P get(
            Syntax syntax, PlanningContext context, @Nullable Map<Long, String> unusableRollups, Supplier<P> planner) {
        Snapshot snapshot = context.snapshot();
        List<TypedValue> given = context.parameters();
        List<TypedValue> lifted = syntax.liftedValues();
        List<DataType> parameterTypes = new ArrayList<>(given.size());
        List<@Nullable Object> values = new ArrayList<>(given.size() + lifted.size());
        for (TypedValue value : given) {
            parameterTypes.add(value.type());
            values.add(value.value());
        }
        for (TypedValue value : lifted) {
            values.add(value.value());
        }
        Key key = new Key(
                syntax.cacheKey(),
                parameterTypes,
                snapshot.catalog(),
                context.schemas(),
                context.temporarySchema(),
                context.starRewrite(),
                context.optionalRules(),
                context.disabledRules(),
                unusableRollups,
                List.of());
        List<Entry<P>> known = entries.get(key);
        // Roles that are under other policies than the first to come keep their plans apart.
        if (!known.isEmpty() && !suits(known.get(0), context)) {
            key = key.forAudience(summaryOf(known.get(0).planned()).access().audienceOf(context.authority()));
            known = entries.get(key);
        }
        List<Entry<P>> variants = new ArrayList<>(0);
        for (Entry<P> entry : known) {
            if (suits(entry, context)
                    && entry.assumptions().holdFor(snapshot)
                    && areUnchanged(entry.attached(), context)) {
                // A string that cannot be read is planned for, so that the binder says where it stands.
                if (areReadable(entry, values)
                        && rollups.apply(entry.planned()).suits(values)
                        && entry.assumptions().holdFor(values)) {
                    return entry.planned();
                }
                variants.add(entry);
            }
        }
        P planned = planner.get();
        if (context.files().anyDescribed() || context.earlyRows().anyRead()) {
            return planned;
        }
        Set<PhysicalPlan> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        collect(physicalPlan.apply(planned), nodes);
        long bytes = (long) CHARACTER_BYTES * key.text().length()
                + (long) NODE_BYTES * nodes.size()
                + (long) VIEW_BYTES * snapshot.catalog().views().size();
        Assumptions assumptions = new Assumptions(nodes, snapshot, values);
        entries.put(
                key, new Entry<>(planned, assumptions, context.attachedTables().found(), bytes), variants);
        return planned;
    }

    private boolean suits(Entry<P> entry, PlanningContext context) {
        return summaryOf(entry.planned()).access().suits(context.authority());
    }

    private boolean areReadable(Entry<P> entry, List<@Nullable Object> values) {
        for (TextReading reading : summaryOf(entry.planned()).readings()) {
            if (!reading.accepts(values)) {
                return false;
            }
        }
        return true;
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
}
