package dev.asterism.planner.lookup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has a join look the keys of one side up in a table on the other, where that is cheaper than hashing or a hint asks. */
public final class LookupJoinRule extends Rule<JoinNode> implements Rule.Required {
    public LookupJoinRule() {
        super(JoinNode.class, join -> mayBeTable(join.left()) || mayBeTable(join.right()));
    }

    /** Whether a side's rows are few depends on how the joins within it run. */
    @Override
    protected boolean worksUpwards() {
        return true;
    }

    @Override
    protected @Nullable PlanNode rewrite(JoinNode join, RulePlanner planner) {
        LookupChoices choices = new LookupChoices(planner.planning());
        switch (join.kind) {
            case INNER -> {
                choices.add(join);
                choices.add(join.swapped());
            }
            case LEFT, ANTI, EXISTS -> choices.add(join);
            case RIGHT, RIGHT_ANTI -> choices.add(join.swapped());
            case SEMI, RIGHT_SEMI -> {
                JoinNode semi = join.kind == JoinKind.SEMI ? join : join.swapped();
                choices.add(semi);
                addForDistinctKeys(semi, planner.planning().ids, choices);
            }
            case FULL, MARK -> {}
        }
        return choices.best();
    }

    private static boolean mayBeTable(PlanNode side) {
        return (side instanceof ComputeNode || side instanceof FilterNode)
                ? mayBeTable(side.input())
                : side instanceof LookupNode
                        || side instanceof AttachedScanNode
                        || side instanceof SystemScanNode
                        || new FilteredTable(side, List.of()).hasIndex();
    }

    /** A semi join on keys alone, as {@code id IN (SELECT ...)} makes, is an inner join to its right side's distinct keys. */
    private static void addForDistinctKeys(JoinNode semi, ColumnIds ids, LookupChoices choices) {
        JoinCondition condition = semi.split();
        if (!condition.residual().isEmpty() || condition.keys().isEmpty()) {
            return;
        }
        List<Definition<Expression>> groups = new ArrayList<>();
        List<Expression> equalities = new ArrayList<>();
        for (JoinCondition.Key key : condition.keys()) {
            Definition<Expression> group = ids.define(key.right());
            groups.add(group);
            equalities.add(new JoinCondition.Key(group.column(), key.left(), key.nullsMatch()).condition());
        }
        PlanNode distinct = new AggregateNode(semi.right(), groups, List.of(), null);
        choices.add(new JoinNode(JoinKind.INNER, distinct, semi.left(), equalities));
    }
}
