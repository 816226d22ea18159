package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.scalar.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Parts the conditions on and above a join among its left input, its right input, the join, and what stays above. */
final class JoinFilterPushDown {
    private final FilterPushDownRule rule;
    private final boolean infer;
    private final List<Expression> toLeft = new ArrayList<>();
    private final List<Expression> toRight = new ArrayList<>();
    private final List<Expression> onJoin = new ArrayList<>();
    private final List<Expression> above = new ArrayList<>();

    /** An instance serves one join. */
    JoinFilterPushDown(FilterPushDownRule rule, boolean infer) {
        this.rule = rule;
        this.infer = infer;
    }

    LogicalPlan apply(JoinNode written, List<Expression> conditions) {
        if (!infer) {
            return push(written, conditions);
        }
        LogicalPlan selecting = MarkJoinRule.apply(written, conditions);
        return selecting instanceof JoinNode join
                ? push(OuterJoinRule.apply(join, conditions), conditions)
                : rule.apply(selecting, conditions);
    }

    private LogicalPlan push(JoinNode join, List<Expression> conditions) {
        JoinKind kind = join.kind();
        BitSet left = join.left().outputIds();
        BitSet right = join.right().outputIds();
        // A side may lose the rows that match nothing, unless the join keeps them or tells unknown from false.
        boolean narrowsLeft = kind == JoinKind.INNER || kind == JoinKind.SEMI;
        boolean narrowsRight = kind != JoinKind.FULL && kind != JoinKind.MARK;
        BitSet none = new BitSet();
        List<Expression> own =
                kind == JoinKind.INNER ? FilterPushDownRule.merge(join.conditions(), conditions) : join.conditions();
        for (Expression condition : own) {
            place(condition, narrowsLeft ? left : none, narrowsRight ? right : none, onJoin);
        }
        if (kind != JoinKind.INNER) {
            for (Expression condition : conditions) {
                place(condition, kind == JoinKind.FULL ? none : left, none, above);
            }
        }
        List<JoinCondition.Key> keys =
                infer ? JoinCondition.of(onJoin, left, right).keys() : List.of();
        if (narrowsLeft) {
            List<JoinCondition.Key> reversed =
                    keys.stream().map(JoinCondition.Key::swapped).toList();
            toLeft.addAll(TransitiveConditions.across(reversed, FilterNode.of(join.right(), toRight)));
        }
        LogicalPlan newLeft = rule.apply(
                narrowed(join.left(), narrowsLeft), toLeft.stream().distinct().toList());
        if (narrowsRight) {
            toRight.addAll(TransitiveConditions.across(keys, newLeft));
        }
        LogicalPlan newRight = rule.apply(
                narrowed(join.right(), narrowsRight),
                toRight.stream().distinct().toList());
        return FilterNode.of(join.with(newLeft, newRight, onJoin), above);
    }

    private LogicalPlan narrowed(LogicalPlan side, boolean mayLoseRows) {
        return infer && mayLoseRows ? OuterJoinRule.applyBelow(side, onJoin) : side;
    }

    /** A side that must not be filtered is given as no columns. */
    private void place(Expression condition, BitSet left, BitSet right, List<Expression> otherwise) {
        if (Evaluators.isVolatile(condition)) {
            otherwise.add(condition);
        } else if (!left.isEmpty() && Columns.readsOnly(condition, left)) {
            toLeft.add(condition);
        } else if (!right.isEmpty() && Columns.readsOnly(condition, right)) {
            toRight.add(condition);
        } else {
            otherwise.add(condition);
            if (infer && condition instanceof Or) {
                addImplied(condition, left, toLeft);
                addImplied(condition, right, toRight);
            }
        }
    }

    private static void addImplied(Expression condition, BitSet side, List<Expression> target) {
        if (Columns.readsAny(condition, side)) {
            target.addAll(Conditions.split(Conditions.implied(condition, side)));
        }
    }
}
