package dev.asterism.planner.star;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.UnionNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Follows a chain of ordered joins down its probe sides. Where that ends in a table, the table is the fact, and the joins
 * that look like many-to-one from it become arms. The others run as ordinary joins above the star.
 */
public final class StarRule {
    private final Estimator estimator;
    private final Consumer<String> notes;

    /** Each join that stays outside a star is reported to {@code notes}. */
    public StarRule(Estimator estimator, Consumer<String> notes) {
        this.estimator = estimator;
        this.notes = notes;
    }

    public LogicalPlan apply(LogicalPlan plan) {
        Deque<LogicalPlan> chain = new ArrayDeque<>();
        LogicalPlan fact = plan;
        while (isLink(fact)) {
            chain.push(fact);
            fact = fact.inputs().get(0);
        }
        if (chain.isEmpty()) {
            return plan.mapInputs(this::apply);
        }
        StarBuilder star = new StarBuilder(apply(fact), estimator);
        List<LogicalPlan> outside = new ArrayList<>();
        for (LogicalPlan link : chain) {
            if (!isTable(fact) || !star.add(link)) {
                outside.add(link);
            }
        }
        LogicalPlan result = star.build(this::apply);
        for (LogicalPlan link : outside) {
            if (isTable(fact) && link instanceof JoinNode join) {
                notes.accept("The join to %s %s on %s: %s"
                        .formatted(
                                Plans.name(join.right()),
                                star.hasArms() ? "stays outside the star" : "makes no star",
                                Plans.name(fact),
                                Objects.requireNonNullElse(star.obstacle(join), "it reads another join that does")));
            }
            result = link instanceof JoinNode join
                    ? join.with(result, apply(join.right()), join.conditions())
                    : link.withInputs(List.of(result));
        }
        return result;
    }

    /** Links act on each probe row alone, so they can change places as long as their columns are there. */
    private static boolean isLink(LogicalPlan plan) {
        boolean rowByRow = plan instanceof JoinNode join
                ? switch (join.kind()) {
                    case INNER, LEFT, SEMI, ANTI, MARK, EXISTS -> true;
                    case RIGHT, FULL, RIGHT_SEMI, RIGHT_ANTI -> false;
                }
                : plan instanceof FilterNode filter && isLink(filter.input());
        return rowByRow && plan.expressions().stream().noneMatch(Evaluators::isVolatile);
    }

    private static boolean isTable(LogicalPlan plan) {
        return plan instanceof ScanNode
                || ((plan instanceof FilterNode || plan instanceof ComputeNode || plan instanceof UnionNode)
                        && plan.inputs().stream().allMatch(StarRule::isTable));
    }
}
