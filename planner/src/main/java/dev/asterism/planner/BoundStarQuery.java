package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Clusters;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.lookup.IndexLookupRule;
import dev.asterism.planner.lookup.LookupJoinRule;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.StarDefinition;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.jspecify.annotations.Nullable;

/**
 * Plans a query on a table or a star for a caller that has bound expressions and no SQL, such as Spark. The expressions
 * number the columns of all roles in order. The fact always streams, and no index or column statistics are read, so the plan
 * also suits any part of the fact's rows. One thread uses it, once.
 */
public final class BoundStarQuery {
    private static final OptimizerOptions OPTIONS = new OptimizerOptions(
            Set.of(IndexLookupRule.class.getSimpleName(), LookupJoinRule.class.getSimpleName()),
            true,
            false,
            List.of(),
            Hints.NONE,
            null);

    /**
     * A table's part in the star.
     *
     * @param columns those that the star shows, in the types in which they are read
     * @param parent its place among the roles; -1 for the fact
     * @param relation its keys to the parent; null for the fact
     * @param required whether a row of the parent that has no match is dropped
     */
    public record Role(
            StoredTable table,
            List<ColumnDefinition> columns,
            int parent,
            StarDefinition.@Nullable Relation relation,
            boolean required) {}

    private final ColumnIds ids = new ColumnIds();
    private final List<Role> roles;
    private final List<ScanNode> scans = new ArrayList<>();
    private final PlanNode rows;

    /** The rows that pass all the conditions. The fact is the first role. */
    public BoundStarQuery(List<Role> roles, List<Expression> conditions) {
        this.roles = roles;
        RelOptCluster cluster = Clusters.create();
        for (Role role : roles) {
            List<Definition<ColumnDefinition>> columns = role.columns().stream()
                    .map(column -> new Definition<>(ids.create(column.type()), column))
                    .toList();
            scans.add(new ScanNode(cluster, role.table(), columns));
        }
        this.rows = FilterNode.of(joined(0, Columns.ids(conditions)), Conditions.simplify(conditions));
    }

    /** The plan of some values of the rows. */
    public PhysicalPlan select(List<Expression> outputs, OptionalLong limit) {
        PlanNode limited = limit.isEmpty()
                ? rows
                : new SortNode(rows, List.of(), null, new Expression.Literal(limit.getAsLong(), DataType.BIGINT));
        return plan(new Projection(limited, outputs));
    }

    /** The plan of the groups of the rows, with no grouping sets. */
    public PhysicalPlan aggregate(Aggregation aggregation) {
        return plan(Projection.of(new AggregateNode(
                rows,
                aggregation.keys().stream().map(ids::define).toList(),
                aggregation.calls().stream()
                        .map(call -> new Definition<>(ids.create(call.type()), call))
                        .toList(),
                null)));
    }

    private PhysicalPlan plan(Projection result) {
        return Optimizer.optimize(new StatementPlan(result, new SharedPlans(), ids), OPTIONS)
                .plan();
    }

    /** A role with all below it, so that a snowflake is inside its arm. Roles that a condition reads are joined first. */
    private PlanNode joined(int role, BitSet tested) {
        List<Integer> children = IntStream.range(0, roles.size())
                .filter(child -> roles.get(child).parent() == role)
                .boxed()
                .sorted(Comparator.comparing(
                        child -> !scans.get(child).outputIds().intersects(tested)))
                .toList();
        PlanNode plan = scans.get(role);
        for (int child : children) {
            JoinKind kind = roles.get(child).required() ? JoinKind.INNER : JoinKind.LEFT;
            plan = new JoinNode(kind, plan, joined(child, tested), equalities(role, child));
        }
        return plan;
    }

    private List<Expression> equalities(int parent, int child) {
        StarDefinition.Relation relation =
                Objects.requireNonNull(roles.get(child).relation());
        List<Column> left = scans.get(parent).leading(relation.parentColumnIds());
        List<Column> right = scans.get(child).leading(relation.columnIds());
        return IntStream.range(0, relation.columnIds().size())
                .<Expression>mapToObj(key -> {
                    TypeKind leftKind =
                            storedKind(parent, relation.parentColumnIds().get(key));
                    TypeKind rightKind = storedKind(child, relation.columnIds().get(key));
                    return new Expression.Comparison(
                            Relation.EQUAL,
                            compared(left.get(key), leftKind, rightKind),
                            compared(right.get(key), rightKind, leftKind));
                })
                .toList();
    }

    private TypeKind storedKind(int role, int columnId) {
        return roles.get(role).table().definition().column(columnId).type().kind();
    }

    /** Beside a CHAR, a VARCHAR loses its trailing spaces, as it does in the star's view. */
    private static Expression compared(Column key, TypeKind own, TypeKind other) {
        return own == TypeKind.VARCHAR && other == TypeKind.CHAR
                ? new Expression.Cast(key, DataType.character(0), false)
                : key;
    }
}
