package dev.asterism.planner.decorrelate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The direct way, for a subquery that meets the outer row only in conditions that can rise to its top. They become the
 * condition of the join, and each table is read once.
 */
final class CorrelationPullUp {
    private final BitSet outer;
    private final ColumnIds ids;

    /** A plan that does not read the outer row, and the conditions that remain to be applied to it. */
    private record Pulled(PlanNode plan, List<Expression> conditions) {}

    CorrelationPullUp(BitSet outer, ColumnIds ids) {
        this.outer = outer;
        this.ids = ids;
    }

    /** The join without its correlation, or null when it takes more than this. */
    @Nullable
    JoinNode apply(JoinNode join) {
        Pulled pulled = pull(join.right());
        return pulled == null ? null : rejoin(join, join.kind == JoinKind.MARK ? withoutUnknowns(pulled) : pulled);
    }

    /** As {@link #apply} for a join to an aggregate, which need give no row when it has no input. */
    @Nullable
    JoinNode applyToGroups(JoinNode join, AggregateNode aggregate) {
        Pulled pulled = pullThroughAggregate(aggregate);
        return pulled == null ? null : rejoin(join, pulled);
    }

    private static JoinNode rejoin(JoinNode join, Pulled right) {
        return join.with(join.left(), right.plan(), Columns.concat(right.conditions(), join.conditions));
    }

    /** A row for which a correlated condition is unknown is no candidate, and must not make the mark unknown. */
    private Pulled withoutUnknowns(Pulled pulled) {
        List<Expression> present = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : pulled.conditions()) {
            JoinCondition.Key key =
                    JoinCondition.key(condition, outer, pulled.plan().outputIds());
            if (key == null) {
                conditions.add(Terms.isTrue(condition));
            } else {
                conditions.add(new Comparison(Relation.NOT_DISTINCT, key.left(), key.right()));
                if (!key.nullsMatch()) {
                    present.add(Terms.notNull(key.right()));
                }
            }
        }
        return new Pulled(FilterNode.of(pulled.plan(), present), conditions);
    }

    private @Nullable Pulled pull(PlanNode plan) {
        if (!Plans.outerReferences(plan).intersects(outer)) {
            return new Pulled(plan, List.of());
        } else if (plan instanceof FilterNode filter) {
            Pulled input = pull(filter.input());
            return input == null ? null : sortOut(input, filter.conditions);
        } else if (plan instanceof JoinNode join && join.kind == JoinKind.INNER) {
            Pulled left = pull(join.left());
            Pulled right = pull(join.right());
            if (left == null || right == null) {
                return null;
            }
            PlanNode product = join.with(left.plan(), right.plan(), List.of());
            return sortOut(new Pulled(product, Columns.concat(left.conditions(), right.conditions())), join.conditions);
        } else if (plan instanceof AggregateNode aggregate) {
            return aggregate.hasGrandTotal() ? null : pullThroughAggregate(aggregate);
        }
        boolean rowByRow = plan instanceof ComputeNode
                || (plan instanceof JoinNode join
                        && join.kind != JoinKind.FULL
                        && !Plans.outerReferences(join.right()).intersects(outer));
        Pulled first = rowByRow && mayRunOnAllRows(plan) ? pull(plan.input()) : null;
        return first == null ? null : new Pulled(plan.withInput(first.plan()), first.conditions());
    }

    /** Conditions that read the outer row rise, and the others stay. */
    private Pulled sortOut(Pulled input, List<Expression> conditions) {
        List<Expression> rising = new ArrayList<>(input.conditions());
        List<Expression> staying = new ArrayList<>();
        for (Expression condition : conditions) {
            (Columns.readsAny(condition, outer) ? rising : staying).add(condition);
        }
        return new Pulled(FilterNode.of(input.plan(), staying), rising);
    }

    /** An equality with the outer row picks one group, once its inner side is a key. */
    private @Nullable Pulled pullThroughAggregate(AggregateNode aggregate) {
        Pulled input = mayRunOnAllRows(aggregate) ? pull(aggregate.input()) : null;
        if (input == null) {
            return null;
        }
        List<Definition<Expression>> keys = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : input.conditions()) {
            JoinCondition.Key key =
                    JoinCondition.key(condition, outer, input.plan().outputIds());
            if (key != null) {
                Definition<Expression> group = ids.define(key.right());
                keys.add(group);
                conditions.add(new JoinCondition.Key(key.left(), group.column(), key.nullsMatch()).condition());
            } else if (Columns.readsOnly(condition, outer)) {
                conditions.add(condition);
            } else {
                return null;
            }
        }
        return new Pulled(aggregate.with(input.plan(), aggregate.calls).groupedAlsoBy(keys), conditions);
    }

    /** Once the conditions have risen past it, a node also sees the rows that no outer row asks for. */
    private boolean mayRunOnAllRows(PlanNode node) {
        return node.expressions().stream().allMatch(each -> !Columns.readsAny(each, outer) && Terms.isHarmless(each));
    }
}
