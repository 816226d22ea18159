package dev.asterism.planner.star;

import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows a chain of ordered joins down its probe sides. Where that ends in a table, the table is the fact, and the joins
 * that look like many-to-one from it become arms. The others run as ordinary joins above the star.
 */
public final class StarJoinRule extends Rule<PlanNode> {
    public StarJoinRule() {
        super(PlanNode.class, StarJoinRule::isLink);
    }

    @Override
    protected @Nullable PlanNode rewrite(PlanNode top, RulePlanner planner) {
        Planning planning = planner.planning();
        Deque<PlanNode> chain = new ArrayDeque<>();
        PlanNode fact = top;
        // A chain is judged once, from its top, which Calcite offers first.
        while (isLink(fact) && planning.isNew(fact)) {
            chain.push(fact);
            fact = fact.input();
        }
        if (!isTable(fact)) {
            return null;
        }
        StarBuilder star = new StarBuilder(fact, planning.estimator);
        List<PlanNode> outside = new ArrayList<>();
        for (PlanNode link : chain) {
            if (!star.add(link)) {
                outside.add(link);
            }
        }
        PlanNode result = star.build();
        for (PlanNode link : outside) {
            if (link instanceof JoinNode join) {
                planning.note("The join to %s %s on %s: %s"
                        .formatted(
                                Plans.name(join.right()),
                                star.hasArms() ? "stays outside the star" : "makes no star",
                                Plans.name(fact),
                                Objects.requireNonNullElse(star.obstacle(join), "it reads another join that does")));
            }
            result = link.withInput(result);
        }
        return star.hasArms() ? result : null;
    }

    /** Links act on each probe row alone, so they can change places as long as their columns are there. */
    private static boolean isLink(PlanNode plan) {
        boolean rowByRow = plan instanceof JoinNode join
                ? !join.kind.returnsBuildRows()
                : plan instanceof FilterNode filter && isLink(filter.input());
        return rowByRow && !plan.isVolatile();
    }

    private static boolean isTable(PlanNode plan) {
        return plan instanceof ScanNode
                || ((plan instanceof FilterNode || plan instanceof ComputeNode || plan instanceof UnionNode)
                        && plan.inputs().stream().allMatch(StarJoinRule::isTable));
    }
}
