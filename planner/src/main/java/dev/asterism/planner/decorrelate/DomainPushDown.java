package dev.asterism.planner.decorrelate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.GateNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.PlanVisitor;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.SourceNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.logical.WorkTableNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The general way, after Neumann and Kemper's "Unnesting Arbitrary Queries". The domain is the set of distinct values
 * that a subquery reads from the outer rows. It is joined in at the bottom of the subquery, and every node above then
 * does its work for each value of the domain apart.
 *
 * <p>Each result's fields are the columns that say which value of the domain a row belongs to.
 */
final class DomainPushDown implements PlanVisitor.Early<Projection> {
    /** The rows whose distinct keys are the domain. */
    private final Projection source;

    private final List<Column> references;
    private final BitSet referenceIds;
    private final ColumnIds ids;
    /** The recursions being rewritten, whose work tables gain the domain's columns. */
    private final Set<Integer> recursions = new HashSet<>();

    DomainPushDown(PlanNode outer, List<Column> references, ColumnIds ids) {
        this(new Projection(outer, DomainKeys.of(references)), references, ids);
    }

    private DomainPushDown(Projection source, List<Column> references, ColumnIds ids) {
        this.source = source.withPlan(new BarrierNode(source.plan()));
        this.references = references;
        this.referenceIds = Columns.ids(references);
        this.ids = ids;
    }

    Projection apply(PlanNode plan) {
        return isCorrelated(plan) ? plan.accept(this) : besideDomain(plan);
    }

    @Override
    public Projection visitSource(SourceNode<?> source) {
        return besideDomain(source);
    }

    @Override
    public Projection visit(ValuesNode values) {
        return besideDomain(values);
    }

    @Override
    public Projection visit(WorkTableNode table) {
        List<Column> values = newDomainColumns();
        return tagged(
                new WorkTableNode(table.getCluster(), table.tableId, Columns.concat(table.output(), values)), values);
    }

    @Override
    public Projection visit(FilterNode filter) {
        return rowByRow(filter);
    }

    @Override
    public Projection visit(ComputeNode compute) {
        return rowByRow(compute);
    }

    @Override
    public Projection visit(BarrierNode barrier) {
        return rowByRow(barrier);
    }

    @Override
    public Projection visit(GateNode gate) {
        if (!isCorrelated(gate.needers())) {
            Projection rows = apply(gate.input());
            return rows.withPlan(new GateNode(rows.plan(), gate.needers()));
        }
        // Behind the gate, the domain has only the values for which it opens.
        Projection needers = apply(gate.needers());
        Projection rows = new DomainPushDown(needers, references, ids).apply(gate.input());
        return rows.withPlan(new GateNode(rows.plan(), needers.plan()));
    }

    @Override
    public Projection visit(ExpandNode expand) {
        return rowByRow(expand);
    }

    @Override
    public Projection visit(AggregateNode written) {
        Projection rows = rowByRow(written);
        AggregateNode aggregate = (AggregateNode) rows.plan();
        return aggregate.hasGrandTotal() ? grandTotal(aggregate, rows.fields()) : groupBy(aggregate, rows.fields());
    }

    @Override
    public Projection visit(WindowNode written) {
        Projection rows = rowByRow(written);
        WindowNode window = (WindowNode) rows.plan();
        return rows.withPlan(new WindowNode(
                window.input(), Columns.concat(rows.fields(), window.partition), window.order, window.calls));
    }

    @Override
    public Projection visit(SortNode sort) {
        Projection rows = rowByRow(sort);
        return rows.withPlan(limit((SortNode) rows.plan(), rows.fields()));
    }

    @Override
    public Projection visit(UnionNode union) {
        List<Column> values = newDomainColumns();
        List<Projection> branches = union.branches().stream().map(this::branch).toList();
        return tagged(new UnionNode(branches, Columns.concat(union.output(), values)), values);
    }

    /** As {@link #apply} for an aggregate, which need give no row for a value of the domain that has no input. */
    Projection applyToGroups(AggregateNode aggregate) {
        Projection rows = rowByRow(aggregate);
        return groupBy((AggregateNode) rows.plan(), rows.fields());
    }

    private Projection besideDomain(PlanNode plan) {
        Projection domain = domain();
        return domain.withPlan(new JoinNode(JoinKind.INNER, plan, domain.plan(), List.of()));
    }

    /** The same node over its input's rows for every value of the domain, which it reads in the place of the outer row. */
    private Projection rowByRow(PlanNode node) {
        Projection input = apply(node.input());
        return input.withPlan(node.rebuild(List.of(input.plan()), binding(input)));
    }

    private boolean isCorrelated(PlanNode plan) {
        return Plans.outerReferences(plan).intersects(referenceIds)
                || Plans.anyNode(
                        plan, node -> node instanceof WorkTableNode table && recursions.contains(table.tableId));
    }

    private Projection domain() {
        Projection rows = ids.copy(source);
        return groupBy(new AggregateNode(rows.plan(), List.of(), List.of(), null), rows.fields());
    }

    @Override
    public Projection visit(JoinNode join) {
        boolean inner = join.kind == JoinKind.INNER;
        if (join.kind != JoinKind.FULL && !isCorrelated(join.right())) {
            Projection left = apply(join.left());
            return left.withPlan(join.rebuild(List.of(left.plan(), join.right()), binding(left)));
        }
        Projection right = apply(join.right());
        if (inner && !isCorrelated(join.left())) {
            return right.withPlan(join.rebuild(List.of(join.left(), right.plan()), binding(right)));
        }
        Projection left = apply(join.left());
        PlanNode both = join.with(
                left.plan(),
                right.plan(),
                Columns.concat(
                        Terms.notDistinct(left.fields(), right.fields()),
                        binding(left).read(join.conditions)));
        if (join.kind != JoinKind.FULL) {
            return left.withPlan(both);
        }
        List<Expression> either = IntStream.range(0, references.size())
                .<Expression>mapToObj(i -> new Coalesce(
                        List.of(left.fields().get(i), right.fields().get(i)),
                        left.fields().get(i).type()))
                .toList();
        return ids.materialize(new Projection(both, either), field -> true);
    }

    private Projection branch(Projection branch) {
        Projection pushed = apply(branch.plan());
        return new Projection(pushed.plan(), Columns.concat(binding(pushed).read(branch.fields()), pushed.fields()));
    }

    @Override
    public Projection visit(RecursionNode recursion) {
        List<Column> values = newDomainColumns();
        Projection seed = branch(recursion.seed());
        recursions.add(recursion.tableId);
        Projection step = branch(recursion.step());
        recursions.remove(recursion.tableId);
        List<Column> output = Columns.concat(recursion.output(), values);
        return tagged(new RecursionNode(recursion.tableId, seed, step, recursion.distinct, output), values);
    }

    private Projection groupBy(AggregateNode aggregate, List<Expression> values) {
        List<Definition<Expression>> keys = values.stream().map(ids::define).toList();
        return tagged(aggregate.groupedAlsoBy(keys), Definition.columns(keys));
    }

    /**
     * A value of the domain with no rows still has a grand total. A left join gives it a row of padding, which the calls
     * ignore; the groups that padding alone makes in other grouping sets are dropped.
     */
    private Projection grandTotal(AggregateNode aggregate, List<Expression> values) {
        Projection domain = domain();
        Projection rows = ids.materialize(
                new Projection(
                        aggregate.input(), Columns.concat(Definition.values(aggregate.keys), List.of(Terms.TRUE))),
                field -> true);
        Expression real = rows.fields().get(aggregate.keys.size());
        PlanNode padded =
                new JoinNode(JoinKind.LEFT, domain.plan(), rows.plan(), Terms.notDistinct(domain.fields(), values));
        List<Definition<Expression>> keys = IntStream.range(0, aggregate.keys.size())
                .mapToObj(i -> new Definition<>(
                        aggregate.keys.get(i).column(), rows.fields().get(i)))
                .toList();
        Column count = ids.create(DataType.BIGINT);
        List<Definition<AggregateCall>> calls = new ArrayList<>();
        aggregate.calls.forEach(call -> calls.add(new Definition<>(call.column(), onlyWhere(real, call.value()))));
        calls.add(new Definition<>(count, Terms.aggregate("count", DataType.BIGINT, real)));
        AggregateNode.GroupingSets grouping = aggregate.groupingSets;
        Projection groups = groupBy(new AggregateNode(padded, keys, calls, grouping), domain.fields());
        if (grouping == null) {
            return groups;
        }
        List<Expression> totals = IntStream.range(0, grouping.sets().size())
                .filter(set -> grouping.sets().get(set).isEmpty())
                .<Expression>mapToObj(Terms::bigint)
                .toList();
        Expression wanted = new Or(
                List.of(new Comparison(Relation.GREATER, count, Terms.bigint(0)), new In(grouping.position(), totals)));
        return groups.withPlan(new FilterNode(groups.plan(), List.of(wanted)));
    }

    private static AggregateCall onlyWhere(Expression condition, AggregateCall call) {
        Expression filter = Terms.and(Columns.concat(List.of(condition), Expressions.conjuncts(call.filter())));
        return new AggregateCall(call.function(), call.arguments(), call.distinct(), filter, call.order(), call.type());
    }

    /** A limit for each value of the domain is a filter on row numbers. An order alone means nothing here. */
    private PlanNode limit(SortNode sort, List<Expression> values) {
        if (!sort.dropsRows()) {
            return sort.input();
        }
        Column number = ids.create(DataType.BIGINT);
        List<Expression> conditions = new ArrayList<>();
        Expression position = number;
        Expression offset = sort.offset;
        if (offset != null) {
            Expression skipped = new Coalesce(List.of(offset, Terms.bigint(0)), DataType.BIGINT);
            conditions.add(new Comparison(Relation.GREATER, number, skipped));
            position = new Call("-", List.of(number, skipped), DataType.BIGINT);
        }
        Expression limit = sort.limit;
        if (limit != null) {
            Expression taken = new Coalesce(List.of(limit, Terms.bigint(Long.MAX_VALUE)), DataType.BIGINT);
            conditions.add(new Comparison(Relation.LESS_OR_EQUAL, position, taken));
        }
        return FilterNode.of(
                WindowNode.rowNumber(sort.input(), values, sort.order, number), Conditions.simplify(conditions));
    }

    /** Reads the domain's columns in the place of the outer row's. */
    private Substitution binding(Projection input) {
        Map<Integer, Expression> mapping = Columns.mapping(
                references,
                IntStream.range(0, references.size())
                        .mapToObj(i -> DomainKeys.value(
                                input.fields().get(i), references.get(i).type()))
                        .toList());
        return Substitution.reading(expression -> Columns.replace(expression, mapping));
    }

    private List<Column> newDomainColumns() {
        return ids.create(Expressions.types(DomainKeys.of(references)));
    }

    private static Projection tagged(PlanNode plan, List<Column> values) {
        return new Projection(plan, List.copyOf(values));
    }
}
