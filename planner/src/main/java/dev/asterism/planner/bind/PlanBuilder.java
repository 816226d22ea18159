package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.decorrelate.DependentJoins;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Clusters;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptCluster;
import org.jspecify.annotations.Nullable;

/**
 * Builds the logical tree of one statement from bound expressions. What it builds has no subqueries left.
 *
 * <p>A projection leaves no node behind: its expressions are written out where they are used. Views and derived tables
 * therefore vanish, and the joins within them meet the joins around them.
 */
final class PlanBuilder {
    /** A query of {@code WITH} of more nodes than this is shared, so that a chain of them cannot double the plan at each link. */
    private static final int LARGEST_REPEATED_PLAN = 24;

    final ColumnIds ids = new ColumnIds();
    final References references = new References();
    final SharedPlans shared = new SharedPlans();
    private final boolean optionalRules;
    private @Nullable RelOptCluster cluster;

    PlanBuilder(boolean optionalRules) {
        this.optionalRules = optionalRules;
    }

    /** It is made with the first node, since an insert of plain values needs none. */
    RelOptCluster cluster() {
        if (cluster == null) {
            cluster = Clusters.create();
        }
        return cluster;
    }

    StatementPlan statement(Projection rows) {
        return new StatementPlan(rows, shared, ids);
    }

    /** One row with no fields. */
    FromItem oneRow() {
        return new FromItem(ValuesNode.unit(cluster()), List.of(), List.of(), List.of());
    }

    /** The rows of a source, as yet with no names. The function says where the column at a position is found. */
    <T> FromItem scan(
            List<ColumnDefinition> columns, IntFunction<T> place, Function<List<Definition<T>>, PlanNode> source) {
        List<Definition<T>> read = new ArrayList<>();
        List<Column> row = new ArrayList<>();
        for (ColumnDefinition column : columns) {
            Column id = ids.create(column.type());
            read.add(new Definition<>(id, place.apply(read.size())));
            row.add(references.to(id, column.nullable()));
        }
        return new FromItem(source.apply(read), row, List.of(), List.of());
    }

    /** Finishes an expression that has no subquery and no window, such as a check or a limit. */
    Expression finish(Expression bound) {
        if (references.hasSubquery(bound)) {
            throw AsterismException.unsupported("calling a function that has a query in this place");
        }
        return over().finish(bound);
    }

    /** Fields over a plan. One that is volatile or large is computed here, once. */
    Projection project(PlanNode input, List<Expression> bound) {
        if (bound.stream().anyMatch(field -> references.has(field, References.SetColumn.class))) {
            return new SetCalls(this).project(input, bound);
        }
        ClauseInput clause = over(input);
        List<Expression> fields = clause.finish(bound);
        return ids.materialize(new Projection(clause.plan(0), fields), field -> !Terms.isCopyable(field));
    }

    /** The same rows and names, with further fields at the end. */
    FromItem extend(FromItem from, List<Expression> bound) {
        Projection more = project(from.plan(), bound);
        List<Column> row = new ArrayList<>(from.row());
        for (int i = 0; i < bound.size(); i++) {
            row.add(references.to(more.fields().get(i), references.isNullable(bound.get(i))));
        }
        return from.over(more.plan(), row);
    }

    /** Applies the plain conjuncts first, so that subqueries are joined only to the rows that pass them. */
    PlanNode filter(PlanNode input, Expression condition) {
        List<Expression> plain = new ArrayList<>();
        List<Expression> withSubqueries = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            (references.hasSubquery(conjunct) ? withSubqueries : plain).add(conjunct);
        }
        ClauseInput clause = over(FilterNode.of(input, Conditions.split(Terms.and(over().finish(plain)))));
        withSubqueries.forEach(clause::filter);
        return clause.plan(0);
    }

    /** A side that an outer join pads. Its fields are computed below the join, or they would not become NULL. */
    FromItem padded(FromItem side) {
        BitSet own = side.plan().outputIds();
        Projection rows = ids.materialize(
                new Projection(side.plan(), references.values(side.row())),
                field -> !(field instanceof Column column && own.get(column.channel())));
        return side.over(
                rows.plan(),
                rows.fields().stream().map(field -> references.to(field, true)).toList());
    }

    /** An inner, left or full join. A lateral right side reads the left's row. */
    PlanNode join(JoinKind kind, PlanNode left, PlanNode right, Expression condition, boolean lateral) {
        if (kind == JoinKind.INNER) {
            return filter(lateral ? lateral(kind, left, right) : new JoinNode(kind, left, right, List.of()), condition);
        }
        if (kind == JoinKind.LEFT && (lateral || references.hasSubquery(condition))) {
            return lateral(kind, left, filter(right, condition));
        }
        ClauseInput clause = over(left, right);
        List<Expression> conditions = Conditions.split(clause.finish(condition));
        return new JoinNode(kind, clause.plan(0), clause.plan(1), conditions);
    }

    private PlanNode lateral(JoinKind kind, PlanNode left, PlanNode right) {
        if (right instanceof ExpandNode expand && ValuesNode.isUnit(expand.input())) {
            return new ExpandNode(left, expand.calls, expand.columns, kind == JoinKind.LEFT || expand.keepsEmpty);
        }
        DependentJoins joins = new DependentJoins(left, ids, shared, optionalRules);
        joins.join(kind, right, List.of(), null);
        return joins.plan();
    }

    /** Rows of bound expressions that read no field. Each column has one type throughout. */
    Projection rows(List<List<Expression>> rows) {
        List<Projection> each = rows.stream()
                .map(row -> project(ValuesNode.unit(cluster()), row))
                .toList();
        return each.size() == 1 ? each.get(0) : union(each);
    }

    /** {@code UNION ALL} of inputs that have the same types. */
    Projection union(List<Projection> inputs) {
        List<Column> output = ids.create(Expressions.types(inputs.get(0).fields()));
        List<Projection> branches = new ArrayList<>();
        for (Projection input : inputs) {
            if (input.plan() instanceof UnionNode nested && input.fields().equals(nested.output())) {
                branches.addAll(nested.branches());
            } else {
                branches.add(input);
            }
        }
        boolean constant = branches.stream()
                .allMatch(branch -> ValuesNode.isUnit(branch.plan())
                        && Columns.ids(branch.fields()).isEmpty());
        return Projection.of(
                constant
                        ? new ValuesNode(
                                cluster(),
                                output,
                                branches.stream().map(Projection::fields).toList())
                        : new UnionNode(branches, output));
    }

    /** {@code INTERSECT} as a semi join, or {@code EXCEPT} as an anti join. With {@code ALL}, the nth copy of a row meets the nth on the other side. */
    Projection match(JoinKind kind, Projection first, Projection second, boolean all) {
        Projection left = all ? numberCopies(first) : first;
        Projection right = all ? numberCopies(second) : second;
        return first.withPlan(
                new JoinNode(kind, left.plan(), right.plan(), Terms.notDistinct(left.fields(), right.fields())));
    }

    private Projection numberCopies(Projection rows) {
        Column number = ids.create(DataType.BIGINT);
        return new Projection(
                WindowNode.rowNumber(rows.plan(), rows.fields(), List.of(), number),
                Columns.concat(rows.fields(), List.of(number)));
    }

    /** The same rows, and no others, for what is above and can fail. */
    Projection barrier(Projection rows) {
        return rows.withPlan(new BarrierNode(rows.plan()));
    }

    Projection distinct(Projection rows) {
        return Projection.of(new AggregateNode(
                rows.plan(), rows.fields().stream().map(ids::define).toList(), List.of(), null));
    }

    /** Sorts by the fields at some positions. Under a limit, only those are computed for every row. */
    Projection sort(
            Projection input, Map<Integer, OrderItem> order, @Nullable Expression offset, @Nullable Expression limit) {
        if (order.isEmpty() && offset == null && limit == null) {
            return input;
        }
        List<Expression> keys = order.keySet().stream().map(input.fields()::get).toList();
        Projection rows = ids.materialize(
                input, field -> !(field instanceof Expression.Leaf) && (limit == null || keys.contains(field)));
        return rows.withPlan(new SortNode(rows.plan(), OrderItem.over(order, rows.fields()), offset, limit));
    }

    /** Scans and joins are better repeated than shared, since each use then reads only what it needs and orders its own joins. */
    boolean isWorthSharing(PlanNode plan) {
        return !optionalRules
                || Plans.size(plan) > LARGEST_REPEATED_PLAN
                || Plans.anyNode(
                        plan,
                        node -> node instanceof AggregateNode
                                || node instanceof WindowNode
                                || node instanceof SortNode
                                || node instanceof RecursionNode);
    }

    /** A scan of rows that are computed once, however often the scan is copied. */
    Projection share(Projection rows) {
        Projection stored = ids.materialize(rows, field -> !(field instanceof Column));
        List<Definition<Column>> columns = stored.fields().stream()
                .map(field -> new Definition<>(ids.create(field.type()), (Column) field))
                .toList();
        return Projection.of(new SharedScanNode(cluster(), shared.add(stored.plan()), columns));
    }

    private ClauseInput over(PlanNode... inputs) {
        List<DependentJoins> joins = new ArrayList<>(inputs.length);
        for (PlanNode input : inputs) {
            joins.add(new DependentJoins(input, ids, shared, optionalRules));
        }
        return new ClauseInput(references, ids, joins);
    }
}
