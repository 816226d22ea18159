package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import java.util.BitSet;
import java.util.List;

/** A mark that cannot be unknown needs no search for NULLs, and one that only selects rows is a semi or an anti join. */
final class MarkJoinRule {
    private MarkJoinRule() {}

    static LogicalPlan apply(JoinNode join, List<Expression> above) {
        Column mark = join.mark();
        if (mark == null) {
            return join;
        }
        if (above.contains(mark)) {
            return selecting(JoinKind.SEMI, join, new Definition<>(mark, Terms.TRUE));
        }
        if (join.kind() == JoinKind.MARK && canBeUnknown(join)) {
            return join;
        }
        return above.contains(new Not(mark))
                ? selecting(JoinKind.ANTI, join, new Definition<>(mark, Terms.FALSE))
                : new JoinNode(
                        JoinKind.EXISTS, join.left(), join.right(), Conditions.simplify(join.conditions()), mark);
    }

    private static boolean canBeUnknown(JoinNode join) {
        BitSet notNull = Columns.union(Nulls.notNullColumns(join.left()), Nulls.notNullColumns(join.right()));
        return !join.conditions().stream().allMatch(condition -> Nulls.isNeverNull(condition, notNull));
    }

    private static LogicalPlan selecting(JoinKind kind, JoinNode join, Definition<Expression> mark) {
        return new ComputeNode(
                new JoinNode(kind, join.left(), join.right(), Conditions.simplify(join.conditions())), List.of(mark));
    }
}
