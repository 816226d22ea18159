package dev.asterism.planner.decorrelate;

import dev.asterism.executor.aggregate.AggregateCatalog;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FileScanNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.GateNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Joins subqueries, one after another, to the rows that they may refer to. */
public final class DependentJoins {
    private final ColumnIds ids;
    private final SharedPlans shared;
    private final boolean pullUp;
    private PlanNode outer;
    private PlanNode joined;

    /** Without {@code pullUp}, every correlated subquery takes the general way, through its domain. */
    public DependentJoins(PlanNode outer, ColumnIds ids, SharedPlans shared, boolean pullUp) {
        this.outer = outer;
        this.joined = outer;
        this.ids = ids;
        this.shared = shared;
        this.pullUp = pullUp;
    }

    /** The outer rows with all that has been joined. */
    public PlanNode plan() {
        return joined;
    }

    /** Puts a node that keeps the outer columns above what has been joined. */
    public void extend(UnaryOperator<PlanNode> node) {
        joined = node.apply(joined);
    }

    /** Joins as if the subquery ran for each outer row. The kind is one that goes by the left input's rows. */
    public void join(JoinKind kind, PlanNode subquery, List<Expression> conditions, @Nullable Column mark) {
        joined = join(new JoinNode(kind, joined, subquery, conditions, mark), List.of());
    }

    /**
     * Joins as if the subquery ran only for the outer rows that pass a guard's conditions. All rows stay, but what the
     * others get of the subquery means nothing. An inner join must be to one row.
     */
    public void joinWhere(
            List<Expression> guard,
            JoinKind kind,
            PlanNode subquery,
            List<Expression> conditions,
            @Nullable Column mark) {
        if (guard.isEmpty() || !canFail(subquery) || (Plans.isVolatile(joined) && !isSelfContained(joined))) {
            join(kind, subquery, conditions, mark);
            return;
        }
        BitSet added = joined.outputIds();
        added.andNot(outer.outputIds());
        if (Columns.ids(guard).intersects(added)) {
            outer = joined;
        }
        makeOuterRepeatable();
        joined = join(new JoinNode(kind, joined, subquery, conditions, mark), guard);
    }

    /** Whether running a subquery may raise an error, or never end, for some data. */
    public static boolean canFail(PlanNode subquery) {
        return Plans.anyNode(
                subquery,
                node -> node instanceof ExpandNode
                        || node instanceof RecursionNode
                        || node instanceof SharedScanNode
                        || node.expressions().stream().anyMatch(Terms::failsOnSomeRows));
    }

    private PlanNode join(JoinNode join, List<Expression> guard) {
        PlanNode subquery = join.right();
        BitSet references = Plans.outerReferences(subquery);
        references.and(outer.outputIds());
        boolean inner = join.kind == JoinKind.INNER;
        if (inner && !references.isEmpty() && subquery instanceof AggregateNode aggregate && aggregate.isScalar()) {
            return FilterNode.of(joinScalarAggregate(aggregate, references, guard), join.conditions);
        }
        JoinNode keeping =
                inner && !guard.isEmpty() ? new JoinNode(JoinKind.LEFT, joined, subquery, join.conditions) : join;
        if (references.isEmpty()) {
            return keeping.with(joined, gated(subquery, guard), join.conditions);
        }
        JoinNode direct = pullUp && guard.isEmpty() ? new CorrelationPullUp(references, ids).apply(join) : null;
        return direct != null ? direct : throughDomain(keeping, references, guard, domain -> domain.apply(subquery));
    }

    /** An outer row with no group still gets a row, in which counts are 0 and all else is NULL. */
    private PlanNode joinScalarAggregate(AggregateNode aggregate, BitSet references, List<Expression> guard) {
        List<Definition<AggregateCall>> calls = new ArrayList<>();
        List<Definition<Expression>> counts = new ArrayList<>();
        for (Definition<AggregateCall> call : aggregate.calls) {
            if (AggregateCatalog.isCount(call.value().function())) {
                Column count = ids.create(DataType.BIGINT);
                calls.add(new Definition<>(count, call.value()));
                counts.add(new Definition<>(
                        call.column(), new Coalesce(List.of(count, Terms.bigint(0)), DataType.BIGINT)));
            } else {
                calls.add(call);
            }
        }
        AggregateNode groups = aggregate.with(aggregate.input(), calls);
        JoinNode join = new JoinNode(JoinKind.LEFT, joined, groups, List.of());
        JoinNode direct =
                pullUp && guard.isEmpty() ? new CorrelationPullUp(references, ids).applyToGroups(join, groups) : null;
        return ComputeNode.of(
                direct != null
                        ? direct
                        : throughDomain(join, references, guard, domain -> domain.applyToGroups(groups)),
                counts);
    }

    private JoinNode throughDomain(
            JoinNode join, BitSet references, List<Expression> guard, Function<DomainPushDown, Projection> pushDown) {
        makeOuterRepeatable();
        List<Column> columns = outer.output().stream()
                .filter(column -> references.get(column.channel()))
                .toList();
        Projection pushed = pushDown.apply(new DomainPushDown(needers(guard), columns, ids));
        return join.with(
                joined,
                gated(pushed.plan(), guard),
                Columns.concat(Terms.notDistinct(DomainKeys.of(columns), pushed.fields()), join.conditions));
    }

    /** The outer rows that pass a guard, which sees no others. */
    private PlanNode needers(List<Expression> guard) {
        return guard.isEmpty() ? outer : FilterNode.of(new BarrierNode(outer), Conditions.simplify(guard));
    }

    private PlanNode gated(PlanNode subquery, List<Expression> guard) {
        return guard.isEmpty()
                ? subquery
                : new GateNode(
                        subquery,
                        ids.copy(new Projection(needers(guard), List.of())).plan());
    }

    private static boolean isSelfContained(PlanNode plan) {
        return Plans.outerReferences(plan).isEmpty() && !Plans.readsOuterWorkTable(plan);
    }

    /** A domain or a gate reads the outer rows a second time, and must find the same values. */
    private void makeOuterRepeatable() {
        // Rows that have a gate are shared too, or a chain of guards would double the plan at each link.
        boolean isVolatile = Plans.isVolatile(outer);
        if (!isVolatile && !Plans.anyNode(outer, node -> mayVary(node) || node instanceof GateNode)) {
            return;
        }
        if (!isSelfContained(outer)) {
            if (isVolatile) {
                throw AsterismException.unsupported(
                        "a correlated subquery over volatile rows within a correlated or recursive query");
            }
            return;
        }
        List<Column> output = outer.output();
        Projection copy = ids.copy(Projection.of(outer));
        PlanNode scan = new SharedScanNode(
                outer.getCluster(),
                shared.add(copy.plan()),
                IntStream.range(0, output.size())
                        .mapToObj(i -> new Definition<>(
                                output.get(i), (Column) copy.fields().get(i)))
                        .toList());
        joined = replaceOuter(joined, scan);
        outer = scan;
    }

    /** Ties and the order of floating-point sums are settled anew in each run of these. */
    private static boolean mayVary(PlanNode node) {
        return node instanceof SortNode
                || node instanceof WindowNode
                || node instanceof AggregateNode
                || node instanceof AttachedScanNode
                || node instanceof FileScanNode
                || node instanceof SystemScanNode;
    }

    private PlanNode replaceOuter(PlanNode plan, PlanNode replacement) {
        return plan.equals(outer) ? replacement : plan.withInput(replaceOuter(plan.input(), replacement));
    }
}
