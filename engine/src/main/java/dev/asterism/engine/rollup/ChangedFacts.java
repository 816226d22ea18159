package dev.asterism.engine.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.rollup.RowChanges;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fact rows whose part in a rollup differs between its basis and a snapshot: those that were added or removed,
 * and those that reach a changed row of a dimension. It may find more than those, which costs only time.
 */
final class ChangedFacts {
    /** A dimension's changes are compared on the heap, so there is a limit, and each counts for this many facts. */
    private static final long DIMENSION_ROW_COST = 8;

    private static final long MOST_DIMENSION_ROWS = 1 << 16;

    private final DefinedRollup defined;
    private final RollupRows earlier;
    private final Snapshot snapshot;
    private final RollupRunner runner;
    private final long limit;
    private final List<RollupShape.Link> links;

    private ChangedFacts(
            DefinedRollup defined, int fact, RollupRows earlier, Snapshot snapshot, RollupRunner runner, long limit) {
        this.defined = defined;
        this.earlier = earlier;
        this.snapshot = snapshot;
        this.runner = runner;
        this.limit = limit;
        this.links = defined.linksFrom(fact);
    }

    /** Null if they are more than the limit. */
    static @Nullable RowChanges of(
            DefinedRollup defined, int fact, RollupRows earlier, Snapshot snapshot, RollupRunner runner, long limit) {
        return new ChangedFacts(defined, fact, earlier, snapshot, runner, limit).find(fact);
    }

    /** Whether every table but the one at the fact's place is as it was. */
    static boolean hasSameDimensions(DefinedRollup defined, int fact, RollupRows earlier, Snapshot snapshot) {
        for (int place = 0; place < defined.shape.tables().size(); place++) {
            long id = defined.shape.tables().get(place).id();
            if (place != fact && !earlier.basis(id).equals(snapshot.data(id))) {
                return false;
            }
        }
        return true;
    }

    private @Nullable RowChanges find(int fact) {
        RowChanges changes = changesOf(fact);
        boolean isFew = changes.count() <= limit
                && (hasSameDimensions(defined, fact, earlier, snapshot)
                        || readReaching(fact, List.of(), batch -> {
                            changes.touch(RollupRunner.longs(batch, 0));
                            return changes.count() <= limit;
                        }));
        return isFew ? changes : null;
    }

    private RowChanges changesOf(int place) {
        return earlier.changesIn(snapshot, defined.shape.tables().get(place).id());
    }

    /** Reads the rows of a table that reach a changed row of one below it. Returns false if that was too much. */
    private boolean readReaching(int place, List<Expression> values, Predicate<Batch> receiver) {
        for (RollupShape.Link link : links) {
            if (link.parent() != place) {
                continue;
            }
            Set<List<@Nullable Object>> keys = changedKeys(link);
            if (keys == null) {
                return false;
            }
            keys.removeIf(key -> key.contains(null));
            // If the rows are spread evenly over the keys, looking for them would be in vain.
            double share = (double) keys.size()
                    / (double) Math.max(1, defined.data(link.table(), snapshot).rowCount());
            if (share * (double) defined.data(place, snapshot).rowCount() > (double) limit) {
                return false;
            }
            if (!keys.isEmpty()
                    && !runner.run(
                            defined.plans.find(place, defined.data(place, snapshot), among(link, keys), values),
                            snapshot,
                            defined.zone,
                            receiver)) {
                return false;
            }
        }
        return true;
    }

    /** A list for each part of the key. Rows that mix the parts of several keys pass too. */
    private static List<Expression> among(RollupShape.Link link, Set<List<@Nullable Object>> keys) {
        List<Expression> conditions = new ArrayList<>();
        for (JoinCondition.Key equality : link.keys()) {
            int part = conditions.size();
            conditions.add(new In(
                    equality.left(),
                    keys.stream()
                            .<Expression>map(key ->
                                    new Literal(key.get(part), equality.right().type()))
                            .distinct()
                            .toList()));
        }
        return conditions;
    }

    /** The keys of a dimension's rows that changed, or that reach one that did; null if they are too many. */
    private @Nullable Set<List<@Nullable Object>> changedKeys(RollupShape.Link link) {
        long most = Math.min(limit / DIMENSION_ROW_COST, MOST_DIMENSION_ROWS);
        RowChanges changes = changesOf(link.table());
        if (changes.count() > most) {
            return null;
        }
        List<Expression> key =
                link.keys().stream().map(JoinCondition.Key::right).toList();
        Set<List<@Nullable Object>> keys = new HashSet<>();
        if (changes.count() > 0) {
            // A row that was only moved, or changed in columns that the rollup does not read, cancels out.
            List<Column> channels = defined.shape.channels();
            List<Expression> values = Columns.concat(
                    key,
                    defined.shape.channelsOf(link.table()).stream()
                            .mapToObj(channels::get)
                            .toList());
            Map<List<@Nullable Object>, Long> balance = new HashMap<>();
            for (TableData rows : changes.all(defined.excerpts.get(link.table()))) {
                PhysicalPlan plan = defined.plan(
                        List.of("changes", link.table(), link.parent()),
                        () -> defined.plans.changes(link.table(), rows, values));
                runner.run(plan, Overlay.withFacts(snapshot, rows), defined.zone, batch -> {
                    box(batch, values, (row, sign) -> balance.merge(row, sign, Long::sum));
                    return true;
                });
            }
            balance.values().removeIf(count -> count == 0);
            balance.keySet().forEach(row -> keys.add(row.subList(0, key.size())));
        }
        boolean isFew = readReaching(link.table(), key, batch -> {
            box(batch, key, (row, id) -> keys.add(row));
            return keys.size() <= most;
        });
        return isFew ? keys : null;
    }

    /** Hands on each row's values, and the number that stands before them. */
    private static void box(Batch batch, List<Expression> values, ObjLongConsumer<List<@Nullable Object>> receiver) {
        long[] numbers = RollupRunner.longs(batch, 0);
        for (int row = 0; row < batch.rowCount(); row++) {
            List<@Nullable Object> boxed = new ArrayList<>();
            for (Expression value : values) {
                boxed.add(Values.read(value.type(), batch.flatColumn(1 + boxed.size()), row));
            }
            receiver.accept(boxed, numbers[row]);
        }
    }
}
