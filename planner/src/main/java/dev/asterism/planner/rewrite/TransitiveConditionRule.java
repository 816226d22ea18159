package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of one side of an equality holds for the other: {@code a = b AND a < 5} gives {@code b < 5}. */
public final class TransitiveConditionRule extends Rule<JoinNode> {
    public TransitiveConditionRule() {
        super(JoinNode.class, join -> FilteredJoin.narrowsRight(join) && !join.conditions.isEmpty());
    }

    @Override
    protected @Nullable PlanNode rewrite(JoinNode join, RulePlanner planner) {
        KnownBounds left = new KnownBounds(join.left());
        KnownBounds right = new KnownBounds(join.right());
        List<Expression> toLeft = new ArrayList<>();
        List<Expression> toRight = new ArrayList<>();
        for (Expression condition : join.conditions) {
            KnownBounds.Equality equality = KnownBounds.Equality.of(condition);
            if (equality != null) {
                toRight.addAll(carry(equality, left, right, join.right()));
                if (FilteredJoin.narrowsLeft(join)) {
                    toLeft.addAll(carry(equality, right, left, join.left()));
                }
            }
        }
        toLeft.removeIf(bound -> !planner.planning().isNew(bound));
        toRight.removeIf(bound -> !planner.planning().isNew(bound));
        return (toLeft.isEmpty() && toRight.isEmpty())
                ? null
                : join.with(FilterNode.of(join.left(), toLeft), FilterNode.of(join.right(), toRight), join.conditions);
    }

    /** The bounds that one side has on its column of an equality, and that the other side lacks on its own. */
    private static List<Expression> carry(
            KnownBounds.Equality equality, KnownBounds source, KnownBounds target, PlanNode targetPlan) {
        List<Expression> carried = new ArrayList<>();
        for (Column from : List.of(equality.first(), equality.second())) {
            Column to = from.equals(equality.first()) ? equality.second() : equality.first();
            Set<Expression> bounds = source.of(from, to);
            if (!bounds.isEmpty()) {
                bounds.removeAll(target.of(to, to));
            }
            if (!bounds.isEmpty() && targetPlan.outputIds().get(to.channel())) {
                carried.addAll(bounds);
            }
        }
        return carried;
    }
}
