package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Conditions;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A mark that cannot be unknown needs no search for NULLs, and one that only selects rows is a semi or an anti join. */
public final class MarkJoinRule extends Rule<PlanNode> {
    public MarkJoinRule() {
        super(
                PlanNode.class,
                node -> FilteredJoin.matches(node) && FilteredJoin.of(node).join().mark != null);
    }

    @Override
    protected @Nullable PlanNode rewrite(PlanNode node, RulePlanner planner) {
        FilteredJoin filtered = FilteredJoin.of(node);
        PlanNode simpler = simplify(filtered.join(), filtered.above());
        return simpler == null ? null : FilterNode.of(simpler, filtered.above());
    }

    private static @Nullable PlanNode simplify(JoinNode join, List<Expression> above) {
        Column mark = Objects.requireNonNull(join.mark);
        if (above.contains(mark)) {
            return selecting(JoinKind.SEMI, join, new Definition<>(mark, Terms.TRUE));
        }
        if (join.kind == JoinKind.MARK && canBeUnknown(join)) {
            return null;
        }
        if (above.contains(new Not(mark))) {
            return selecting(JoinKind.ANTI, join, new Definition<>(mark, Terms.FALSE));
        }
        return join.kind == JoinKind.EXISTS
                ? null
                : new JoinNode(JoinKind.EXISTS, join.left(), join.right(), Conditions.simplify(join.conditions), mark);
    }

    private static boolean canBeUnknown(JoinNode join) {
        BitSet notNull = Columns.union(Nulls.notNullColumns(join.left()), Nulls.notNullColumns(join.right()));
        return !join.conditions.stream().allMatch(condition -> Nulls.isNeverNull(condition, notNull));
    }

    private static PlanNode selecting(JoinKind kind, JoinNode join, Definition<Expression> mark) {
        return new ComputeNode(
                new JoinNode(kind, join.left(), join.right(), Conditions.simplify(join.conditions)), List.of(mark));
    }
}
