package dev.asterism.planner.bind;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.syntax.Problems;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.sql.SqlJoin;

/**
 * Turns {@code ASOF JOIN} into a range join. A window gives each right row the time of the next one with the same keys, and
 * a left row matches the one right row between whose two times its own lies.
 */
final class AsofJoin {
    private final PlanBuilder plans;
    private final FromItem left;
    private final FromItem right;
    private final SqlJoin join;

    private final List<Expression> conditions = new ArrayList<>();
    private final List<Expression> rightKeys = new ArrayList<>();
    private final List<Expression> rightFilters = new ArrayList<>();
    private final List<Comparison> inequalities = new ArrayList<>();

    AsofJoin(PlanBuilder plans, FromItem left, FromItem right, SqlJoin join) {
        this.plans = plans;
        this.left = left;
        this.right = right;
        this.join = join;
    }

    PlanNode plan(JoinKind kind, Expression condition) {
        Expressions.conjuncts(condition).forEach(this::sort);
        if (inequalities.size() != 1) {
            throw Problems.syntax("ASOF JOIN needs exactly one inequality between its two sides", join);
        }
        Comparison nearest = inequalities.get(0);
        Projection rows = plans.project(
                plans.filter(right.plan(), Terms.and(rightFilters)),
                Columns.concat(rightKeys, List.of(nearest.right())));
        Expression time = rows.fields().get(rightKeys.size());
        boolean looksAhead = nearest.relation() == Relation.LESS || nearest.relation() == Relation.LESS_OR_EQUAL;
        Column next = plans.ids.create(time.type());
        PlanNode periods = WindowNode.of(
                "lead",
                List.of(time),
                rows.plan(),
                rows.first(rightKeys.size()).fields(),
                List.of(new AggregateCall.Ordering(time, looksAhead, false)),
                next);

        Column end = plans.references.to(next, true);
        conditions.add(nearest);
        conditions.add(
                new Or(List.of(new Not(new Comparison(nearest.relation(), nearest.left(), end)), new IsNull(end))));
        return plans.join(kind, left.plan(), periods, Terms.and(conditions), false);
    }

    private void sort(Expression conjunct) {
        if (!reads(conjunct, left)) {
            rightFilters.add(conjunct);
            return;
        }
        if (!reads(conjunct, right)) {
            conditions.add(conjunct);
            return;
        }
        Comparison comparison = leftToRight(conjunct);
        if (comparison.relation() == Relation.EQUAL || comparison.relation() == Relation.NOT_DISTINCT) {
            conditions.add(comparison);
            rightKeys.add(comparison.right());
        } else {
            inequalities.add(comparison);
        }
    }

    private Comparison leftToRight(Expression conjunct) {
        if (conjunct instanceof Comparison written
                && written.relation() != Relation.NOT_EQUAL
                && isRepeatable(written)) {
            if (!reads(written.left(), right) && !reads(written.right(), left)) {
                return written;
            }
            if (!reads(written.left(), left) && !reads(written.right(), right)) {
                return new Comparison(written.relation().mirrored(), written.right(), written.left());
            }
        }
        throw Problems.unsupported(
                "a condition of ASOF JOIN that reads both sides and is no plain comparison of them", join);
    }

    private boolean isRepeatable(Expression condition) {
        return !plans.references.hasSubquery(condition) && !Evaluators.isVolatile(condition);
    }

    private boolean reads(Expression expression, FromItem side) {
        if (plans.references.deferred(expression) instanceof References.Subquery subquery) {
            BitSet outer = Columns.union(
                    Plans.outerReferences(subquery.rows().plan()),
                    Columns.ids(subquery.rows().fields()));
            if (outer.intersects(side.plan().outputIds())) {
                return true;
            }
        }
        return expression instanceof Column reference
                ? side.row().contains(reference)
                : expression.operands().stream().anyMatch(operand -> reads(operand, side));
    }
}
