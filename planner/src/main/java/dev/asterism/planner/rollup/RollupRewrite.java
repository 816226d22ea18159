package dev.asterism.planner.rollup;

import dev.asterism.executor.explain.ExpressionPrinter;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds the plan of one {@link RollupAnswer}: the rollup's rows, the query's other joins and conditions, and an aggregate that merges. */
final class RollupRewrite {
    private final AggregateNode aggregate;
    private final JoinedRows query;
    private final Rollup rollup;
    private final RowMatch match;
    private final RollupChoice choice;
    private final ColumnIds ids;
    private final List<Column> stored;
    private final RollupColumns columns;
    private final Merger merger;

    RollupRewrite(
            AggregateNode aggregate,
            JoinedRows query,
            Rollup rollup,
            RowMatch match,
            RollupChoice choice,
            ColumnIds ids) {
        this.aggregate = aggregate;
        this.query = query;
        this.rollup = rollup;
        this.match = match;
        this.choice = choice;
        this.ids = ids;
        this.stored = ids.create(
                rollup.table().columns().stream().map(ColumnDefinition::type).toList());
        this.columns = new RollupColumns(rollup.shape(), stored, match, choice, this::describe);
        this.merger = new Merger(ids, columns::partial, match.notNull);
    }

    RollupAnswer answer() {
        List<Definition<Expression>> keys = aggregate.keys.stream()
                .map(key -> new Definition<>(key.column(), columns.of(match.ofQuery(key.value()))))
                .toList();
        List<Expression> conditions = match.remaining.stream().map(columns::of).toList();
        List<JoinedRows.Part> others = match.others.stream()
                .map(part -> new JoinedRows.Part(
                        part.rows(),
                        part.kind(),
                        part.on().stream().map(match::ofQuery).map(columns::of).toList()))
                .toList();
        List<Definition<Expression>> results = aggregate.calls.stream()
                .map(call -> new Definition<>(
                        call.column(),
                        result(Substitution.reading(match::ofQuery).read(call.value()))))
                .toList();
        List<Expression> hasRows = hasRows();

        List<Expression> read = Columns.concat(Definition.values(keys), conditions);
        others.forEach(part -> read.addAll(part.on()));
        merger.calls().forEach(call -> read.addAll(call.value().arguments()));
        PlanNode rows = rows(Columns.ids(read));
        for (JoinedRows.Part other : others) {
            if (query.hasBarrier() && !other.on().stream().allMatch(Terms::isHarmless)) {
                throw new Mismatch("conditions that can fail must keep their order");
            }
            rows = new JoinNode(other.kind(), rows, other.rows(), other.on());
        }
        PlanNode groups = new AggregateNode(filter(rows, conditions), keys, merger.calls(), aggregate.groupingSets);
        return new RollupAnswer(
                ComputeNode.of(FilterNode.of(groups, hasRows), results),
                new RollupChoice.Use(rollup, columns.readsFragile()));
    }

    private Expression result(AggregateCall call) {
        if (!Formulas.takesDistinctValues(call)) {
            return new Formulas(merger::total, match.notNull, !aggregate.isScalar() && aggregate.groupingSets == null)
                    .of(call);
        }
        List<Expression> values =
                Formulas.arguments(call).stream().map(columns::occurring).toList();
        return merger.aggregate(
                new AggregateCall(call.function(), values, call.distinct(), null, List.of(), call.type()));
    }

    /** A group whose rows cancel each other is gone, unless it is a grand total. */
    private List<Expression> hasRows() {
        if (aggregate.isScalar()) {
            return List.of();
        }
        List<Expression> reasons = new ArrayList<>(List.of(merger.hasRows()));
        AggregateNode.GroupingSets grouping = aggregate.groupingSets;
        for (int set = 0; grouping != null && set < grouping.sets().size(); set++) {
            if (grouping.sets().get(set).isEmpty()) {
                reasons.add(
                        new Comparison(Relation.EQUAL, grouping.position(), new Literal((long) set, DataType.INTEGER)));
            }
        }
        return List.of(Terms.or(reasons));
    }

    private PlanNode rows(BitSet read) {
        StoredTable table = new StoredTable(rollup.table(), choice.offer().rows(rollup));
        List<Column> keys = stored.subList(0, rollup.shape().keys().size());
        if (keys.stream().anyMatch(key -> read.get(key.channel()) && !KeyForm.equalMeansSame(key.type()))) {
            // Equal keys that are written differently stay apart, so that none shows whose rows are gone.
            return NetRows.of(rollup.shape(), table, stored, Columns.ids(keys), ids, aggregate.getCluster());
        }
        return columns.needsNetRows()
                ? NetRows.of(rollup.shape(), table, stored, read, ids, aggregate.getCluster())
                : NetRows.stored(table, stored, aggregate.getCluster());
    }

    /** What stood above a barrier, such as a row policy's, does so again. The rules move down what may pass. */
    private PlanNode filter(PlanNode rows, List<Expression> conditions) {
        if (!query.hasBarrier()) {
            return FilterNode.of(rows, conditions);
        }
        List<Expression> guards = query.guards().stream().map(match::ofQuery).toList();
        List<Expression> below = new ArrayList<>();
        List<Expression> above = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            (guards.contains(match.remaining.get(i)) ? below : above).add(conditions.get(i));
        }
        return FilterNode.of(BarrierNode.hiding(FilterNode.of(rows, below)), above);
    }

    private String describe(Expression expression) {
        Map<Integer, String> names = new HashMap<>();
        for (JoinedRows.Part part : query.parts) {
            if (part.rows() instanceof ScanNode scan) {
                scan.columns.forEach(column ->
                        names.put(column.column().channel(), column.value().name()));
            }
        }
        return new ExpressionPrinter(IntStream.range(0, Columns.ids(expression).length())
                        .mapToObj(id -> names.getOrDefault(id, "a column"))
                        .toList())
                .print(expression);
    }
}
