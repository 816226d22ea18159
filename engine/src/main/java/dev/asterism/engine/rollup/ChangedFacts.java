package dev.asterism.engine.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.catalog.ColumnDefinition;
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
        if (changes.count() > limit) {
            return null;
        }
        if (!hasSameDimensions(defined, fact, earlier, snapshot)) {
            for (RollupShape.Link link : linksBelow(fact)) {
                Set<List<@Nullable Object>> keys = changedKeys(link);
                if (keys == null || !touchFacts(link, keys, changes)) {
                    return null;
                }
            }
        }
        return changes;
    }

    private RowChanges changesOf(int place) {
        return earlier.changesIn(snapshot, defined.shape.tables().get(place).id());
    }

    private List<RollupShape.Link> linksBelow(int place) {
        return links.stream().filter(link -> link.parent() == place).toList();
    }

    /** Adds the facts that have some keys to the changes. Returns false if that makes them too many. */
    private boolean touchFacts(RollupShape.Link link, Set<List<@Nullable Object>> keys, RowChanges changes) {
        FactSearches.Subject subject = keys.isEmpty() ? null : subjectOf(link);
        if (subject != null) {
            for (FactSearches.Search search : defined.searches.of(subject)) {
                if (keys.containsAll(search.keys()) && changes.areOthersIn(search.table())) {
                    search.rowIds().forEach(changes::touch);
                    keys.removeAll(search.keys());
                }
            }
        }
        List<long[]> found = new ArrayList<>();
        boolean isFew = changes.count() <= limit
                && readReferring(link, keys, List.of(), batch -> {
                    long[] rowIds = RollupRunner.longs(batch, 0);
                    found.add(rowIds);
                    changes.touch(rowIds);
                    return changes.count() <= limit;
                });
        if (isFew && subject != null && !keys.isEmpty()) {
            defined.searches.add(new FactSearches.Search(subject, keys, defined.data(link.parent(), snapshot), found));
        }
        return isFew;
    }

    /** Null if the fact's side of a link is more than columns. */
    private FactSearches.@Nullable Subject subjectOf(RollupShape.Link link) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (JoinCondition.Key equality : link.keys()) {
            if (!(equality.left() instanceof Column column)) {
                return null;
            }
            columns.add(defined.shape.columns().get(column.channel()).column());
        }
        return new FactSearches.Subject(
                defined.shape.tables().get(link.parent()).id(),
                columns,
                link.keys().stream().map(equality -> equality.right().type()).toList());
    }

    /** Reads the rows of a link's parent that have some keys. Returns false if that was too much. */
    private boolean readReferring(
            RollupShape.Link link,
            Set<List<@Nullable Object>> keys,
            List<Expression> values,
            Predicate<Batch> receiver) {
        if (keys.isEmpty()) {
            return true;
        }
        TableData parent = defined.data(link.parent(), snapshot);
        // If the rows are spread evenly over the keys, looking for them would be in vain.
        double share = (double) keys.size()
                / (double) Math.max(1, defined.data(link.table(), snapshot).rowCount());
        return share * (double) parent.rowCount() <= (double) limit
                && runner.run(
                        defined.plans.find(link.parent(), parent, among(link, keys), values),
                        snapshot,
                        defined.zone,
                        receiver);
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
        for (RollupShape.Link below : linksBelow(link.table())) {
            Set<List<@Nullable Object>> theirs = changedKeys(below);
            if (theirs == null
                    || !readReferring(below, theirs, key, batch -> {
                        box(batch, key, (row, id) -> keys.add(row));
                        return keys.size() <= most;
                    })) {
                return null;
            }
        }
        keys.removeIf(each -> each.contains(null));
        return keys;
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
